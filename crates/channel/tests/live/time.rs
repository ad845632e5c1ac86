//! Flags, claims, and relays that come and go.

use dots_channel::live::Preset;
use dots_match::Seat::{One, Zero};
use dots_match::{Action, Ending, Refusal};

use crate::room::{Room, blitz};

const HOST_WINS: Option<Ending> = Some(Ending::Timeout { winner: Zero });
const GUEST_WINS: Option<Ending> = Some(Ending::Timeout { winner: One });

/// Both have moved, and the host is on turn.
fn started() -> Room {
    Room::new(&blitz(), &["a", "b"])
}

#[test]
fn a_player_whose_time_is_up_says_so() {
    let mut room = started();
    room.wait(60_000, &[0, 1]);
    assert_eq!(room.endings(), [None; 2]);
    room.wait(1, &[]);
    assert_eq!(room.play(0, "c"), Err(Refusal::TooLate.into()));
    room.wait(0, &[0, 1]);
    room.exchange();
    assert_eq!((room.endings(), room.left(1)), ([GUEST_WINS; 2], [0, 60_000]));
}

#[test]
fn an_opponent_who_vanishes_loses_after_a_grace_and_agrees_on_their_return() {
    for (preset, allowance_ms) in
        [(blitz(), 60_000), (Preset { move_seconds: Some(30), game_seconds: None, ..blitz() }, 30_000)]
    {
        let mut room = Room::new(&preset, &["a", "b"]);
        room.wait(allowance_ms + 5000, &[1]);
        assert_eq!(room.act(1, Action::ClaimTimeout), Err(Refusal::TooEarly.into()));
        room.wait(1, &[1]);
        room.reload(0);
        room.exchange();
        assert_eq!(room.endings(), [GUEST_WINS; 2]);
    }
}

#[test]
fn without_a_clock_nobody_loses_by_waiting() {
    let mut room = Room::new(&Preset { game_seconds: None, ..blitz() }, &["a", "b"]);
    room.wait(u32::MAX.into(), &[0, 1]);
    assert_eq!(room.act(1, Action::ClaimTimeout), Err(Refusal::NoClock.into()));
    assert_eq!(room.play(0, "c"), Ok(()));
}

#[test]
fn a_first_move_that_does_not_come_calls_the_game_off() {
    let mut room = Room::new(&blitz(), &["a"]);
    room.wait(35_001, &[0, 1]);
    assert_eq!(room.endings(), [Some(Ending::Aborted), None]);
    room.play(1, "b").unwrap();
    room.exchange();
    assert_eq!(room.endings(), [Some(Ending::Aborted); 2]);
}

#[test]
fn with_no_relay_the_game_waits_even_through_a_reload() {
    let mut room = started();
    room.wait(10_000, &[0, 1]);
    (0..2).for_each(|seat| room.players[seat].relay(false, room.now));
    room.wait(600_000, &[0, 1]);
    room.reload(0);
    assert_eq!((room.endings(), room.view(0).deadline()), ([None; 2], None));
    room.play(0, "c").unwrap();
    room.wait(600_000, &[0, 1]);
    (0..2).for_each(|seat| room.players[seat].relay(true, room.now));
    room.wait(1000, &[0, 1]);
    room.exchange();
    assert_eq!([room.left(0), room.left(1)], [[50_000, 60_000]; 2]);
}

#[test]
fn a_player_who_alone_was_cut_off_is_charged_for_it_and_agrees() {
    let mut room = started();
    room.players[0].relay(false, room.now);
    room.wait(20_000, &[0, 1]);
    room.players[0].relay(true, room.now);
    room.play(0, "c").unwrap();
    room.exchange();
    room.play(1, "d").unwrap();
    room.exchange();
    assert_eq!([room.left(0), room.left(1)], [[42_000, 60_000]; 2]);
}

#[test]
fn after_a_sleep_the_opponent_gets_their_time_again_before_a_claim() {
    let mut room = started();
    room.players[1].absent();
    room.wait(600_000, &[1]);
    room.players[1].relay(true, room.now);
    room.wait(65_000, &[1]);
    assert_eq!(room.endings()[1], None);
    room.wait(1, &[1]);
    assert_eq!(room.endings()[1], GUEST_WINS);
}

#[test]
fn a_claim_is_not_believed_before_it_could_be_true_nor_after_the_end() {
    let mut room = started();
    let mut future = room.clone();
    future.wait(100_000, &[1]);
    room.wait(20_000, &[0]);
    room.players[0].hear(&future.said(1), room.now);
    room.wait(39_000, &[0]);
    assert_eq!(room.endings()[0], None);

    // The guest has less time, so their silence loses first.
    let mut room = Room::new(&blitz(), &["a", "b", "c"]);
    room.wait(40_000, &[]);
    room.play(1, "d").unwrap();
    room.exchange();
    let mut future = room.clone();
    future.wait(100_000, &[1]);
    room.play(0, "e").unwrap();
    room.players[0].hear(&future.said(1), room.now);
    (0..200).for_each(|_| room.wait(1000, &[0]));
    assert_eq!(room.endings()[0], HOST_WINS);
}
