//! No secret is repeated or handed on, with whatever slip and through whichever argument it comes.

use stellar_strkey::ed25519::PrivateKey;

use crate::stand_in::CONTRACT;
use crate::support::{Finished, feed, finish, program, spy};

const PHRASE: &str = "legal winner thank year wave sausage worth useful legal winner thank yellow";

fn key() -> String {
    PrivateKey(std::array::from_fn(|index| index as u8 * 7)).to_string().as_str().to_owned()
}

fn slips() -> Vec<String> {
    let key = key();
    vec![
        key[..55].to_owned(),
        key[1..].to_owned(),
        key[..24].to_owned(),
        format!("{key}A\n"),
        format!("G{}", &key[1..]),
        format!("{}0{}", &key[..30], &key[31..]),
        format!("{} {}", &key[..28], &key[28..]),
        format!("\"{}\"", key.to_lowercase()),
        key,
        "S".repeat(56),
        PHRASE.to_owned(),
        PHRASE.to_uppercase().replace(' ', ", "),
        PHRASE.replace("sausage", "sausge"),
        PHRASE.split(' ').take(10).collect::<Vec<_>>().join(" "),
    ]
}

#[track_caller]
fn assert_refused(finished: &Finished, secret: &str) {
    finished.assert_fails(1, "stellar keys add");
    assert!(!(finished.stdout.clone() + &finished.stderr).contains(&secret[6..18]));
}

#[test]
fn an_argument_is_refused_before_any_child_runs() {
    let places = [
        "resign friday --source",
        "autoplay friday --source",
        "show",
        "show friday",
        "show friday --network",
        "show friday --rpc-url",
        "new -s alice --opponent",
        "new -s alice --opponent bob --match-id",
        "delegate friday -s alice --expires-in",
        "move friday -s alice",
        "replay",
        "export friday --output",
        "arena",
    ];
    for secret in slips() {
        for place in places {
            let (finished, handed_on) = spy(program(place).arg(&secret));
            assert_refused(&finished, &secret);
            assert_eq!(handed_on, "", "{place}");
        }
    }
    assert_refused(&spy(&mut program(&format!("resign friday --source={PHRASE}"))).0, PHRASE);
}

#[test]
fn a_name_of_several_words_is_refused_too() {
    for words in [["word"; 12].join(" "), "legal winner thank year".to_owned()] {
        for place in ["resign friday --source", "autoplay friday --source", "show"] {
            let (finished, handed_on) = spy(program(place).arg(&words));
            assert_refused(&finished, &words);
            assert_eq!(handed_on, "");
        }
    }
}

#[test]
fn a_typed_line_or_a_variable_is_not_repeated() {
    for secret in slips() {
        assert_refused(&feed("play", &secret), &secret);
        let (finished, handed_on) = spy(program("resign friday").env("STELLAR_ACCOUNT", &secret));
        assert_refused(&finished, &secret);
        assert_eq!(handed_on, "");
    }
    finish(program("show friday").env("STELLAR_NETWORK", &key()[1..]), "")
        .assert_fails(1, "network (hidden)");
}

#[test]
fn an_invitation_gives_its_match_and_not_its_key() {
    let (_, handed_on) =
        spy(program("show").arg(format!("http://localhost/#/match/friday?invite={}", key())));
    assert_eq!(handed_on, format!("{CONTRACT}.get_state\n"));
}

#[test]
fn ordinary_text_is_no_secret() {
    for (option, text) in [
        ("--match-id", "the best game ever, at home with a good friend"),
        ("--match-id", "Spring cup final match, round one, table two"),
        ("--match-id", "SCHOOLCHAMPIONSHIP2025"),
        ("--match-id", "bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi"),
        ("--alias", "fridaynightchampionshipofthesecondfloor"),
        ("--alias", "FridayNightChampionshipOfTheWholeSecondFloor"),
        ("--network-passphrase", "Public Global Stellar Network ; September 2015"),
        ("--rpc-url", "http://localhost/abcdefghijklmnopqrstuvwxyz234567abcdefgh"),
        ("--config-dir", "/home/work/project/game/test/night/config"),
    ] {
        let new =
            format!("new -s alice --opponent nobody --wasm-hash {} {option}", "abcdef234567abcd".repeat(4));
        spy(program(&new).arg(text)).0.assert_fails(1, "no such identity");
    }
}
