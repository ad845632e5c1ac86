//! The saved record. A sample is never edited.

use dots_channel::live::{CasualPlayer, CasualRecord, Preset};
use dots_match::{Action, Ending, OfferKind};

use crate::room::{Room, blitz, secret};

/// The host has played a and c, and offered a draw.
const VERSION_1: &str = include_str!("../../samples/casual-record-v1.json");

#[test]
fn a_version_1_record_goes_on_with_its_game() {
    let mut room = Room::new(&blitz(), &["a", "b"]);
    room.players[0] = CasualPlayer::resume(&secret(0), CasualRecord::from_text(VERSION_1).unwrap()).unwrap();
    room.exchange();
    room.act(1, Action::Accept(OfferKind::Draw)).unwrap();
    room.exchange();
    assert_eq!((room.endings(), room.view(1).board.steps().len()), ([Some(Ending::AgreedDraw); 2], 3));
}

#[test]
fn a_record_that_is_damaged_later_or_anothers_is_refused() {
    let resume = |player, text: &str| CasualPlayer::resume(&secret(player), CasualRecord::from_text(text)?);
    for text in [
        VERSION_1.replace("\"version\":1", "\"version\":2"),
        VERSION_1.replace("\"game\":\"", "\"game\":\"ff"),
        VERSION_1.replace("\"guest\":\"", "\"guest\":\"ff"),
        VERSION_1.to_owned() + &" ".repeat(32 << 10),
    ] {
        assert!(resume(0, &text).is_err());
    }
    assert!(resume(2, VERSION_1).is_err());
    let elsewhere = Room::new(&Preset { game_seconds: Some(61), ..blitz() }, &[]);
    assert!(resume(0, VERSION_1).unwrap().adopt(elsewhere.players[0].record().clone()).is_err());
}
