use dots_match::arena::{Agenda, CollectStep, Read};
use dots_match::{Argument, Error, MatchResult, Situation};
use serde_json::{Value, json};

use crate::contract::stored;

/// An arena in which GA has these challenges, oldest first, and these matches, newest first. A match's
/// record also says what its contract answers. Gives the agenda, and how many times the arena was asked.
fn read(challenges: &[Value], matches: &[Value]) -> (Agenda, usize) {
    read_with_live(challenges, matches, None)
}

/// The same, at the time 1,000, with GA's answer of `get_live_player`. Its games are records like the matches'.
fn read_with_live(challenges: &[Value], matches: &[Value], live: Option<&Value>) -> (Agenda, usize) {
    let games = live.and_then(|live| live["games"].as_array()).map_or(&[][..], Vec::as_slice);
    let count = |records: &[Value], stages: &[&str]| {
        records.iter().filter(|record| stages.contains(&record["stage"].as_str().unwrap())).count()
    };
    let mut asked = 0;
    let mut answer = |Read { target, call }: Read| {
        asked += usize::from(target.is_none());
        let challenge = target
            .and_then(|at| matches.iter().chain(games).find(|record| record["match_address"] == at.address));
        let given: Vec<_> = call.arguments.into_iter().map(|(_, value)| value).collect();
        match (call.function, challenge, &given[..]) {
            ("get_state", Some(record), []) => Some(record["state"].clone()),
            ("claim_timeout", Some(record), []) => (record["overdue"] == true).then_some(Value::Null),
            ("get_seating", Some(record), []) => Some(record["seating"].clone()),
            ("get_live_player", None, _) => live.cloned(),
            ("get_player", None, _) => Some(json!({
                "credit": "1", "challenges": challenges.len(), "matches": matches.len(),
                "open_challenges": count(challenges, &["Open", "Expired"]),
                "unsettled_matches": count(matches, &["Accepted"]),
            })),
            ("get_challenges", None, [_, Argument::U32(start), Argument::U32(limit @ ..=20)]) => {
                Some(challenges[*start as usize..][..*limit as usize].into())
            }
            ("get_matches", None, [_, before, _]) => {
                let is_it =
                    |record: &Value| Argument::address(record["match_address"].as_str().unwrap()) == *before;
                let start = matches.iter().position(is_it).map_or(0, |place| place + 1);
                Some(matches[start..].iter().take(20).cloned().collect())
            }
            other => panic!("{other:?}"),
        }
    };
    let agenda =
        Agenda::read("GA", 1_000, |reads| Ok::<_, Error>(reads.into_iter().map(&mut answer).collect()));
    (agenda.unwrap(), asked)
}

fn accepted(address: &str, stake: &str, state: Value, overdue: bool) -> Value {
    json!({
        "stage": "Accepted", "game": "ConnectFour", "match_address": address, "stake": stake,
        "state": state, "overdue": overdue,
    })
}

#[test]
fn each_situation_has_its_steps_and_its_share() {
    let matches = [
        accepted("mine", "7", stored("NotOver", None), false),
        accepted("late", "7", stored("NotOver", None), true),
        accepted("won", "10", stored("Timeout", Some("GA")), false),
        accepted("lost", "7", stored("Resigned", Some("GB")), false),
        accepted("drawn", "300", stored("Agreed", None), false),
        accepted("aborted", "4000", stored("NoShow", None), false),
    ];
    let challenges = [
        json!({"stage": "Expired", "id": "old", "stake": "50000"}),
        json!({"stage": "Open", "id": "new", "stake": "7"}),
    ];
    let (agenda, _) = read(&challenges, &matches);

    use {CollectStep::*, MatchResult::*, Situation::*};
    let situations: Vec<_> = agenda.matches.iter().map(|found| found.outlook.situation).collect();
    assert_eq!(situations, [YourTurn, Overdue, Over(Won), Over(Lost), Over(Drawn), Over(Aborted)]);
    let steps = [
        (Settle, "aborted"),
        (Settle, "drawn"),
        (Settle, "lost"),
        (Settle, "won"),
        (ClaimTimeout, "late"),
        (Settle, "late"),
        (Cancel, "old"),
    ];
    assert_eq!(agenda.steps, steps.map(|(step, subject)| (step, subject.to_owned())));
    assert_eq!((agenda.collectable.as_str(), &agenda.challenges[0]["id"]), ("54321", &json!("new")));
}

#[test]
fn an_overdue_match_is_owed_as_its_claim_will_end_it() {
    let cases = [
        (&[3, 4, 3][..], MatchResult::Won, "21"),
        (&[3, 4], MatchResult::Lost, "1"),
        (&[3], MatchResult::Aborted, "11"),
    ];
    for (moves, result, with_credit) in cases {
        let mut state = stored("NotOver", None);
        (state["moves"], state["move_count"]) = (json!(moves), json!(moves.len()));
        let (agenda, _) = read(&[], &[accepted("late", "10", state.clone(), true)]);
        assert_eq!(
            (agenda.matches[0].outlook.result, agenda.collectable.as_str()),
            (Some(result), with_credit)
        );
        let (agenda, _) = read(&[], &[accepted("in time", "10", state, false)]);
        assert_eq!((agenda.matches[0].outlook.result, agenda.collectable.as_str()), (None, "1"));
    }
}

#[test]
fn in_a_channel_nobody_is_on_turn_on_a_stale_or_a_finished_board() {
    let in_channel = |moves: &[u32], deadline: Option<u64>| {
        let mut state = stored("NotOver", None);
        state["table"]["seats"][0]["delegate_expires_at"] = json!(u64::MAX);
        (state["moves"], state["move_count"], state["deadline"]) =
            (json!(moves), json!(moves.len()), json!(deadline));
        state
    };
    let matches = [
        accepted("open", "7", in_channel(&[], None), false),
        accepted("ahead", "7", in_channel(&[0, 1, 0, 1, 0, 1, 0], Some(160)), false),
        accepted("behind", "7", in_channel(&[0, 1, 0, 1, 0, 1, 2, 1], Some(160)), true),
    ];
    let (agenda, _) = read(&[], &matches);

    use {CollectStep::*, MatchResult::*, Situation::*};
    let found: Vec<_> =
        agenda.matches.iter().map(|found| (found.outlook.situation, found.outlook.provisional)).collect();
    assert_eq!(found, [(OffChain, None), (Provisional, Some(Won)), (Overdue, Some(Lost))]);
    assert_eq!(agenda.steps, [ClaimTimeout, Settle].map(|step| (step, "behind".to_owned())));
}

#[test]
fn pages_are_read_only_until_the_counts_are_met() {
    let done = |index: usize| json!({"stage": "Settled", "match_address": index.to_string()});
    let (mut challenges, mut matches): (Vec<_>, Vec<_>) =
        (0..100).map(|index| (done(index), done(index))).unzip();
    assert_eq!(read(&challenges, &matches).1, 2);

    challenges[55] = json!({"stage": "Open"});
    matches[20] = accepted("20", "0", stored("NotOver", None), false);
    let (agenda, asked) = read(&challenges, &matches);
    assert_eq!((agenda.challenges.len(), agenda.matches.len(), asked), (1, 1, 2 + 3 + 2));
}

#[test]
fn an_answer_that_is_no_arenas_is_refused() {
    for answer in [None, Some(json!({})), Some(json!(7))] {
        assert!(Agenda::read("GA", 1_000, |_| Ok::<_, Error>(vec![answer.clone()])).is_err());
    }
}

/// Round 7, for 10 each, which GA began with the key `aa`.
fn live_game(address: &str, state: Value, overdue: bool) -> Value {
    let seats = (json!({"player": "GA", "key": "aa"}), json!({"player": "GB", "key": "bb"}));
    json!({
        "match_address": address, "round": 7, "state": state, "overdue": overdue, "seating": {"round": 7},
        "terms": {"game": "ConnectFour", "stake": "10", "one": seats.0, "two": seats.1},
    })
}

#[test]
fn a_live_games_payout_is_owed_only_beyond_the_budget_that_staked_it() {
    let games = [
        live_game("won", stored("Timeout", Some("GA")), false),
        live_game("drawn", stored("Agreed", None), false),
        live_game("late", stored("NotOver", None), true),
    ];
    for (key, budget, with_credit) in [("aa", "0", "1"), ("aa", "25", "26"), ("another", "0", "31")] {
        let live = json!({"key": key, "budget": budget, "limit": "30", "games": games});
        let (agenda, _) = read_with_live(&[], &[], Some(&live));
        assert_eq!(agenda.collectable, with_credit);

        use CollectStep::*;
        let steps = [(Settle, "won"), (Settle, "drawn"), (ClaimTimeout, "late"), (Settle, "late")];
        assert_eq!(agenda.steps, steps.map(|(step, subject)| (step, subject.to_owned())));
    }
}

#[test]
fn a_stopped_clock_is_started_after_the_hour_and_a_later_round_is_left_out() {
    let seated = |address, seating| {
        let mut game = live_game(address, stored("NotOver", None), false);
        (game["state"]["deadline"], game["seating"]) = (Value::Null, seating);
        game
    };
    let games = [
        seated("young", json!({"round": 7, "abandoned_at": "1001"})),
        seated("old", json!({"round": 7, "abandoned_at": "1000"})),
        seated("again", json!({"round": 9, "abandoned_at": "1000"})),
    ];
    let live = json!({"key": "aa", "budget": "0", "limit": "30", "games": games});
    let (agenda, _) = read_with_live(&[], &[], Some(&live));
    let found: Vec<_> = agenda.live_games.iter().map(|it| (it.outlook.situation, it.abandoned)).collect();
    assert_eq!(found, [(Situation::OffChain, false), (Situation::OffChain, true)]);
    assert_eq!(agenda.steps, [(CollectStep::StartClock, "old".to_owned())]);
}
