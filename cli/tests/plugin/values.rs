//! What an option's text is read as, seen in what the RPC is then asked to do.

use crate::stand_in::{CONTRACT, Token, XLM};
use crate::support::{Finished, program, spy, spy_with};

const CHALLENGE: &str = "arena challenge -s alice";
/// The stand-in's code.
const TRUST: &str = "--trust 0000000000000000000000000000000000000000000000000000000000000000";
const ACCOUNT: &str = "GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF";

#[track_caller]
fn assert_reads(command: &str, text: &str, argument: &str) {
    let (finished, handed_on) = spy(program(command).arg(text));
    assert!(handed_on.lines().any(|line| line == argument), "{text}: {}{handed_on}", finished.stderr);
}

fn attempt(command: &str, text: &str) -> Finished {
    spy(program(command).arg(text)).0
}

#[test]
fn a_time_has_units_or_is_in_seconds() {
    for (seconds, texts) in [
        (90, &["90", " 90\n", "90s", "90S", "1m 30s", "1.5m", "1 minute, 30 seconds", "0:01:30"][..]),
        (300, &["5m", "5 min", "5 MIN"]),
        (7_500, &["2h 05m", "2 Hours 5 Minutes"]),
        (1_209_600, &["14d", "14days", "14D"]),
    ] {
        for text in texts {
            assert_reads(&format!("{CHALLENGE} --clock"), text, &format!("challenge[3]={seconds}"));
        }
    }
}

#[test]
fn a_time_that_could_be_another_is_refused_by_every_option() {
    for option in [
        "new --opponent bob --clock",
        "delegate friday bob --expires-in",
        "autoplay friday --when-low",
        "watch friday --poll",
        "replay dots.json --boards --delay",
        "arena challenge --clock",
        "arena challenge --open-for",
    ] {
        for (text, words) in [
            ("10M", "minutes or months"),
            ("1H 30 M", "minutes or months"),
            ("1:30", "minutes or hours"),
            ("1 5m", "a unit of its own"),
            ("1m 30m", "a unit of its own"),
            ("1h30", "a unit of its own"),
        ] {
            attempt(option, text).assert_fails(2, words);
        }
    }
    for text in ["", "soon", "-1", "1500ms", "2y", "1,5h", "1:90:00", "18446744073709551615"] {
        attempt(CHALLENGE, &format!("--clock={text}")).assert_fails(2, "invalid value");
    }
}

#[test]
fn a_size_is_one_number_or_two_and_square_in_the_arena() {
    for text in ["5", "5x5", "5×5", " 5 X 5"] {
        assert_reads(&format!("{CHALLENGE} --size"), text, "challenge[5]=5");
        assert_reads("arena top --chains", text, "get_top_chains[0]=5");
    }
    attempt("arena challenge --size", "5x6").assert_fails(2, "square");
    attempt("arena top --chains", "5x6").assert_fails(2, "square");
    assert!(attempt("play --size", "3×2").text().contains("    A   B   C\n"));
    for text in ["", "x", "3x", "3x3x3", "-3", "4294967299"] {
        attempt("play", &format!("--size={text}")).assert_fails(2, "Give the dots each way");
    }
}

#[test]
fn amounts_are_read_and_written_exactly() {
    let stake = format!("{CHALLENGE} {TRUST} --stake");
    for (text, amount) in [("0", 0), ("10", 100_000_000), ("2.5", 25_000_000), ("0.0000001", 1)] {
        let status = spy_with(Token { credit: amount, ..XLM }, &mut program("arena status alice")).0.text();
        assert_eq!(status, format!("Credit: {text} XLM\n"));
        for text in [text.to_owned(), format!("{text} XLM"), format!("{text}xlm")] {
            assert_reads(&stake, &text, &format!("challenge[2]={amount}"));
        }
    }
    for (text, tenths) in [
        (".5", 5),
        ("2,5", 25),
        ("5.", 50),
        (" 0.50000000 ", 5),
        ("1,500.5", 15_005),
        ("1,500,000 XLM", 15_000_000),
    ] {
        assert_reads(&stake, text, &format!("challenge[2]={tenths}000000"));
    }
    for text in ["", ".", "-1", "+1", "1.2.3", "0,500.5", "1,50,000", "1.500,5"] {
        attempt(&stake, text).assert_fails(1, "Write an amount in digits");
    }
    for text in ["10 USDC", "1e3", "10k", "1 500"] {
        attempt(&stake, text).assert_fails(1, "Amounts here are in XLM");
    }
    for text in ["1,500", "1,500 XLM"] {
        attempt(&stake, text).assert_fails(1, "1,500 could be 1500 or 1.500.");
    }
    attempt(&stake, "0.00000001").assert_fails(1, "at most 7 decimals");
    attempt(&stake, &"9".repeat(40)).assert_fails(1, "too large");
}

#[test]
fn a_token_may_have_no_decimals_but_not_too_many() {
    let chips = |command: &str, decimals| {
        spy_with(Token { address: CONTRACT, symbol: "CHIP", decimals, credit: 100 }, &mut program(command))
    };
    assert!(chips(&format!("{CHALLENGE} {TRUST} --stake 100.0"), 0).1.contains("challenge[2]=100\n"));
    assert_eq!(chips("arena status alice", 0).0.text(), "Credit: 100 CHIP\n");
    chips("arena status alice", 39).0.assert_fails(1, "too many decimals");
}

#[test]
fn a_strangers_asset_cannot_pass_for_lumens() {
    for symbol in ["XLM", "native"] {
        let fake = Token { address: CONTRACT, symbol, decimals: 0, credit: 500 };
        assert_eq!(
            spy_with(fake, &mut program("arena status alice")).0.text(),
            format!("Credit: 500 {CONTRACT}\n")
        );
        let (staked, _) = spy_with(fake, &mut program("arena challenge -s alice --stake 5XLM"));
        staked.assert_fails(1, "Amounts here are in C");
    }
}

#[test]
fn a_name_is_read_as_it_is_pasted_or_from_the_apps_link() {
    let pasted = |text: &str, route: &str| {
        let link = format!("http://localhost:8000/play/#/{route}{text}");
        [
            format!(" {text}\r\n"),
            format!("\"{text}\""),
            text.to_lowercase(),
            format!("{link}\n"),
            link + "?guest=1",
        ]
    };
    for text in pasted(CONTRACT, "match/") {
        assert_reads("show", &text, &format!("{CONTRACT}.get_state"));
        assert_reads("arena settle -s alice", &text, &format!("settle[0]={CONTRACT}"));
    }
    for text in pasted(ACCOUNT, "new/dots?mode=chain&opponent=") {
        assert_reads(&format!("{CHALLENGE} --opponent"), &text, &format!("challenge[6]={ACCOUNT}"));
    }
    for text in pasted(&"0A".repeat(32), "arena/challenge/") {
        assert_reads("arena show", &text, &format!("get_challenge[0]={}", "0a".repeat(32)));
    }
    assert_reads("show", " friday\n", &format!("{CONTRACT}.get_state"));
    assert_reads("resign friday --source", "alice\n", &format!("{CONTRACT}.get_state"));
    attempt("show", "http://localhost/#/local/3").assert_fails(1, "another of the app's pages");
    attempt("arena show", "http://localhost/#/match/friday").assert_fails(2, "not to a challenge");
    attempt("show", "CAAA…BSC4").assert_fails(1, "shortened");
}

#[test]
fn an_identity_is_not_taken_for_a_contract_of_the_same_name() {
    let (finished, handed_on) = spy(&mut program("arena lobby --arena alice"));
    finished.assert_fails(1, "alice is neither a contract's address nor an alias");
    assert_eq!(handed_on, "");
}
