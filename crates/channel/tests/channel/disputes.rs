//! The honest player against a random cheat, on the pure referee. The arena's tests play it on the host.

use testkit_channel::{PureChain, Setup, Shortcut, Violation, against_cheat, between_honest, on_pure_chains};

const GAMES: u64 = 600;

#[test]
fn the_honest_player_is_safe_on_every_path() {
    assert_eq!(on_pure_chains(0..GAMES, &[]).unwrap().missed(), []);
}

#[test]
fn the_honest_player_is_safe_on_released_code() {
    assert_eq!(on_pure_chains(0..GAMES / 3, Shortcut::RELEASED).err(), None);
}

/// On a board with room for a long run of captures.
#[test]
fn each_shortcut_breaks_it() {
    for (shortcut, harm) in [
        (Shortcut::RankByEdges, Violation::LostOnTime),
        (Shortcut::EndOnFullBoard, Violation::LostCommitment),
        (Shortcut::AcceptEqualRank, Violation::TwoLines),
        (Shortcut::AppendOnly, Violation::LostOnTime),
        (Shortcut::NoAnswerWindow, Violation::LostOnTime),
        (Shortcut::NoPostByStrangers, Violation::LostOnTime),
    ] {
        let is_harmed =
            |setup: Setup| against_cheat(&setup, &mut PureChain::new(&setup, Some(shortcut))) == Err(harm);
        assert!((0..GAMES).map(|seed| Setup::ranked(Some((4, 4)), seed)).any(is_harmed), "{shortcut:?}");
    }
}

#[test]
fn two_honest_players_send_three_transactions_after_the_deployment() {
    for setup in (0..40).map(Setup::random) {
        let sent = between_honest(&setup, &mut PureChain::new(&setup, None));
        assert_eq!(sent, ["open_channel", "open_channel", "finish_channel"], "{setup:?}");
    }
}
