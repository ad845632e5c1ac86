use dots_match::arena::{CodeLifetime, PairRecord, RatedMatch, Renewal, Settlement, rating_changes};
use dots_match::{Ending, GameInfo, MatchResult, Progress, Seat, Situation, Token};
use serde_json::{Value, json};

const XLM: i128 = 10_000_000;

#[test]
fn amounts_are_read_as_people_type_them() {
    let tenths = [
        ("10", 100),
        (" 2.50 xlm ", 25),
        ("2,5", 25),
        ("2,5XLM", 25),
        (",5", 5),
        ("0,500", 5),
        ("5.", 50),
        ("1.500", 15),
        ("1234,500", 12_345),
        ("1,500.5", 15_005),
        ("1,500,000 XLM", 15_000_000),
    ];
    for (text, tenths) in tenths {
        assert_eq!(Token::lumens().parse(text), Ok(tenths * XLM / 10), "{text}");
    }
}

#[test]
fn an_amount_that_could_mean_two_things_is_refused() {
    let refusals = [
        (&["1,500", "1,500 XLM"][..], "1,500 could be 1500 or 1.500."),
        (
            &["", ".", ",", "-1", "XLM", "1.2.3", "1,50,000", "0,500.5", "1.500,5", "٥"],
            "Write an amount in digits",
        ),
        (&["5 USD", "1e3", "1 500"], "Amounts here are in XLM"),
        (&["0.00000001", "0,00000001"], "XLM has at most 7 decimals"),
        (&["99999999999999999999999999999999"], "That amount is too large"),
    ];
    for (texts, refusal) in refusals {
        for text in texts {
            let said = Token::lumens().parse(text).unwrap_err().to_string();
            assert!(said.starts_with(refusal), "{text}: {said}");
        }
    }
}

#[test]
fn amounts_are_written_exactly_and_read_back() {
    let written = [12_345_000_001, 100_000 * XLM, -1, 0].map(|amount| Token::lumens().format(amount));
    assert_eq!(written, ["1,234.5000001 XLM", "100,000 XLM", "-0.0000001 XLM", "0 XLM"]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let token = Token::new("1INCH", random.u32(..=38)).unwrap();
        let amount = random.i128(0..) >> random.u32(..128);
        assert_eq!(token.parse(&token.number(amount)), Ok(amount));
        // A whole amount with one comma is refused, and never read as another.
        let again = token.parse(&token.format(amount));
        assert!(again.map_or_else(|error| error.to_string().contains("could be"), |read| read == amount));
    }
}

#[test]
fn a_token_goes_by_its_address_unless_its_symbol_is_plain_and_its_own() {
    let name = |symbol| Token::issued("CADDRESS", symbol, 0).unwrap().format(1);
    assert_eq!([name("USDC"), name("1INCH")], ["1 USDC", "1 1INCH"]);
    for symbol in ["XLM", "xlm", "native", "ХLM", "XLM ", "", "500", "THIRTEENCHARS", "\u{1b}[2J"] {
        assert_eq!(name(symbol), "1 CADDRESS", "{symbol}");
    }
    assert!(Token::issued("CADDRESS", "USDC", 39).is_err());
}

#[test]
fn a_holder_of_signed_turns_knows_the_turn_and_is_never_overdue_in_an_open_channel() {
    let at_100 = |deadline: Value, stage: &str, holds_log: bool| {
        let channel = json!({"stage": stage, "holdsLog": holds_log});
        let fields = json!({"turn": 1, "moveSeconds": 60, "deadline": deadline, "channel": channel});
        let progress: Progress = serde_json::from_value(fields).unwrap();
        progress.situation(Seat::One, progress.is_late(100))
    };
    assert_eq!(at_100(Value::Null, "open", false), Situation::OffChain);
    assert_eq!(at_100(json!(99), "open", true), Situation::YourTurn);
    assert_eq!(at_100(json!(100), "on-chain", true), Situation::YourTurn);
    assert_eq!(at_100(json!(99), "on-chain", true), Situation::Overdue);
    assert_eq!(json!([Situation::Over(MatchResult::Won), Situation::YourTurn]), json!(["won", "your-turn"]));
}

#[test]
fn a_rating_change_is_told_only_where_the_rating_before_it_is_certain() {
    let settled = |event: &str, elo, stretch| RatedMatch {
        rated: true,
        outcome: None,
        settlement: Some(Settlement { event_id: event.into(), elo, stretch }),
    };
    let matches = [
        settled("6", 1515, Some(1)),
        settled("5", 1499, Some(1)),
        RatedMatch { outcome: Some(Ending::Aborted.into()), ..settled("4", 1531, Some(1)) },
        settled("2", 1531, None),
        settled("1", 1516, None),
    ];
    let changes = |count| rating_changes(&matches, count).iter().map(|it| it.elo_change).collect::<Vec<_>>();
    assert_eq!(changes(4), [Some(16), Some(-32), None, Some(15), Some(16)]);
    assert_eq!(changes(5), [Some(16), None, None, None, None]);
    let aborted = rating_changes(&matches, 4)[2];
    assert_eq!((aborted.rated, aborted.elo), (false, None));
}

#[test]
fn a_pair_is_unrated_for_a_day() {
    let entry = [&[1][..], &1_000_u64.to_le_bytes()].concat();
    assert_eq!(PairRecord::unrated_until(&entry, 87_399), Ok(Some(87_400)));
    assert_eq!(PairRecord::unrated_until(&entry, 87_400), Ok(None));
    assert!(PairRecord::unrated_until(&entry[1..], 0).is_err());
    assert_eq!(PairRecord::key(&[0; 33], &[1; 33]), PairRecord::key(&[1; 33], &[0; 33]));
}

#[test]
fn code_is_extended_as_far_as_the_network_allows_and_priced_by_time() {
    let dots = GameInfo::named("dots").unwrap();
    let needed = CodeLifetime::needed(dots, None, 300, 0).unwrap();
    assert_eq!(Some(needed), CodeLifetime::needed(dots, Some(6), 300, 0));
    assert_eq!(CodeLifetime::needed(dots, Some(33), 300, 0), None);
    let least = needed.least_ledgers;
    assert_eq!([needed.extend_to(least), needed.extend_to(u32::MAX)], [Ok(least), Ok(least + 720)]);
    assert!(needed.extend_to(least - 1).is_err());

    let plan = |left, ledgers| {
        let renewal = Renewal::new(left, ledgers, 101);
        (renewal.restores, renewal.extends, renewal.price(1_000))
    };
    assert_eq!([plan(50, 300), plan(0, 100)], [(false, true, 1_000), (true, false, 1_000)]);
    assert_eq!(plan(0, 300), (true, true, 3_000));
    assert!(!plan(300, 300).1);
}
