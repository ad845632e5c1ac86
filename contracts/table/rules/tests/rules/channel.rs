use dots_table_rules::OfferKind::{Draw, Rematch, Takeback};
use dots_table_rules::Refusal::*;
use dots_table_rules::{
    Ending, Finish, Line, NO_EXPIRY, Referee, Seat, Signer, Stage, Standing, Status, revision_after_post,
};

use crate::{ALICE, BOB, DEADLINE, START, after, clocked, ranked, unclocked};

pub const KEYS: [Signer; 2] = [Signer::Other([1; 33]), Signer::Other([2; 33])];
pub const STRANGER: Signer = Signer::Other([3; 33]);
pub const LATER: u64 = START + 500;
pub const WON: Option<Finish> = Some(Finish::Won(Seat::One));

pub fn with_keys(mut referee: Referee, seats: &[Seat]) -> Referee {
    for seat in seats {
        referee.open_channel(*seat, &KEYS[seat.index()], after(0), START).unwrap();
    }
    referee
}

pub fn open() -> Referee {
    with_keys(clocked(), &Seat::BOTH)
}

/// The boards of a game that `first_seat` starts: who is to move after each move, and last how it finishes.
fn boards(first_seat: Seat, turns: &[usize], finish: Option<Finish>) -> Vec<Standing> {
    let board = |(at, turn): (usize, &usize)| Standing {
        first_seat,
        turn: Seat::BOTH[*turn],
        move_count: at as u32 + 1,
        finish: finish.filter(|_| at + 1 == turns.len()),
    };
    turns.iter().enumerate().map(board).collect()
}

pub fn line(turns: &[usize], finish: Option<Finish>) -> Option<Line> {
    let mut line = Line::new(Seat::Zero);
    boards(Seat::Zero, turns, finish).into_iter().for_each(|board| line.push(board));
    Some(line)
}

#[test]
fn a_line_counts_whole_turns() {
    let counts = |line: Line| (line.turns, line.last_mover, line.last_turn_at, line.ends_turn());
    assert_eq!(line(&[], None).map(counts), Some((0, None, 0, true)));
    assert_eq!(line(&[1, 0], None).map(counts), Some((2, Some(Seat::One), 1, true)));
    assert_eq!(line(&[1, 1, 1], None).map(counts), Some((1, Some(Seat::One), 1, false)));
    assert_eq!(line(&[1, 1, 1, 0], None).map(counts), Some((2, Some(Seat::One), 1, true)));
    assert_eq!(line(&[1, 1, 1], WON).map(counts), Some((2, Some(Seat::One), 1, true)));
}

#[test]
fn moves_on_chain_are_counted_as_a_line_counts_them() {
    for (first_seat, turns) in [(Seat::Zero, [1, 0, 0, 1, 1, 1]), (Seat::One, [0, 1, 1, 0, 0, 0])] {
        let (mut referee, mut line) = (open(), Line::new(first_seat));
        for board in boards(first_seat, &turns, WON) {
            referee.moved(board, LATER);
            line.push(board);
            assert_eq!((referee.turns(), referee.stage()), (Some(line.turns), Stage::OnChain));
        }
        assert_eq!((referee.status(line.standing), referee.turns()), (Status::InProgress, Some(4)));
        referee.claim_timeout(line.standing, LATER + 301).unwrap();
        assert_eq!(referee.ending(), WON.map(Ending::Played));
    }
}

#[test]
fn each_seat_opens_once_with_a_key_of_its_own() {
    assert_eq!(unclocked().open_channel(Seat::Zero, &KEYS[0], after(0), START), Err(NoClock));
    assert_eq!(clocked().open_channel(Seat::Zero, &KEYS[0], after(1), START), Err(BoardNotEmpty));
    assert_eq!(ranked().open_channel(Seat::Zero, &KEYS[0], after(0), DEADLINE + 1), Err(TooLate));
    for seat in Seat::BOTH {
        let mut referee = with_keys(clocked(), &[seat]);
        assert_eq!((referee.stage(), referee.opened_at(), referee.turns()), (Stage::Waiting, None, None));
        assert_eq!(referee.channel_key(seat).copied().map(Signer::Other), Some(KEYS[seat.index()]));
        assert_eq!(referee.open_channel(seat, &STRANGER, after(0), START), Err(AlreadyOpened));
        for key in [ALICE, KEYS[seat.index()]] {
            assert_eq!(referee.open_channel(seat.other(), &key, after(0), START), Err(InvalidKey));
        }
        assert_eq!(referee.start_clock(&ALICE, START), Err(ChannelNotOpen));
        referee.offer(seat, Draw, after(0), START).unwrap();
        referee.ask_reset(seat, START).unwrap();
        assert_eq!(with_keys(referee, &[seat.other()]), open());
    }
    assert_eq!((open().deadline(), open().claim_timeout(after(0), LATER)), (None, Err(ClockStopped)));
}

#[test]
fn a_waiting_key_outlasts_a_first_move_but_not_a_change_of_delegate() {
    for seat in Seat::BOTH {
        let mut referee = with_keys(clocked(), &[seat]);
        referee.set_delegate(seat.other(), &STRANGER, LATER, START).unwrap();
        let (mut moved, mut changed) = (referee.clone(), referee.clone());
        moved.moved(after(1), START);
        changed.set_delegate(seat, &STRANGER, LATER, START).unwrap();
        assert_eq!(
            [&referee, &moved, &changed].map(Referee::stage),
            [Stage::Waiting, Stage::Closed, Stage::Closed]
        );

        let expiries = |referee: &Referee| {
            let unpacked = Referee::unpack(&referee.pack()).unwrap();
            [seat, seat.other()].map(|seat| unpacked.delegate(seat).map(|delegate| delegate.expires_at))
        };
        assert_eq!([&moved, &changed].map(expiries), [[Some(NO_EXPIRY), Some(LATER)], [Some(LATER); 2]]);
        assert_eq!(Seat::BOTH.map(|seat| moved.ask_reset(seat, START)), [Ok(false), Ok(true)]);
        assert_eq!(expiries(&moved), [None, Some(LATER)]);
    }
}

#[test]
fn only_a_party_starts_the_clock_and_only_once() {
    assert_eq!(open().start_clock(&STRANGER, LATER), Err(NotAPlayer));
    for party in [ALICE, BOB, KEYS[0], KEYS[1]] {
        let mut referee = open();
        referee.start_clock(&party, LATER).unwrap();
        assert_eq!(referee.start_clock(&party, LATER), Err(ClockRunning));
        referee.offer(Seat::One, Draw, after(0), LATER + 30).unwrap();
        assert_eq!((referee.deadline(), referee.revision()), (Some(LATER + 300), 0));
    }
}

#[test]
fn a_post_needs_more_turns_and_not_more_moves() {
    let (mut referee, long) = (open(), line(&[1, 1, 1, 1, 0], None));
    assert_eq!(referee.post_turns(&STRANGER, after(0), long, LATER), Err(NotAPlayer));
    assert_eq!(referee.post_turns(&ALICE, after(0), None, LATER), Err(InvalidLog));
    for short in [line(&[1], None), line(&[1, 0, 0], None)] {
        assert_eq!(referee.post_turns(&ALICE, after(0), short, LATER), Err(IncompleteLog));
    }
    assert_eq!(referee, open());
    let stored = referee.post_turns(&BOB, after(0), long, LATER).unwrap().standing;
    assert_eq!((referee.revision(), referee.turns(), referee.deadline()), (5, Some(2), Some(LATER + 300)));
    assert_eq!(referee.post_turns(&ALICE, stored, line(&[1, 1, 1, 1, 1, 0], None), LATER), Err(StaleLog));
    assert_eq!(referee.post_turns(&ALICE, stored, line(&[1, 0, 1], None), LATER + 301), Err(TooLate));
    referee.post_turns(&KEYS[0], stored, line(&[1, 0, 1], None), LATER + 300).unwrap();
    assert_eq!((referee.revision(), referee.turns(), referee.deadline()), (6, Some(3), Some(LATER + 360)));
    assert_eq!(revision_after_post(u32::MAX, 0, 9), u32::MAX);
}

#[test]
fn both_signatures_end_it_whatever_is_stored() {
    let mut referee = open();
    referee.post_turns(&ALICE, after(0), line(&[1, 0, 1, 0], None), LATER).unwrap();
    assert_eq!(referee.finish_channel(after(4), None, LATER), Err(InvalidLog));
    assert_eq!(referee.finish_channel(after(4), line(&[1, 0], None), LATER), Err(UnfinishedLog));
    referee.finish_channel(after(4), line(&[1, 1], WON), LATER).unwrap();
    assert_eq!(
        (referee.ending(), referee.revision(), referee.series().wins),
        (WON.map(Ending::Played), 5, [0, 1])
    );
    assert_eq!(referee.finish_channel(after(2), line(&[1, 1], WON), LATER), Err(GameOver));
}

#[test]
fn nothing_disowns_a_signature_until_the_round_is_over() {
    let mut referee = open();
    assert_eq!(referee.set_delegate(Seat::One, &STRANGER, LATER, START), Err(ChannelInUse));
    assert_eq!(referee.revoke_delegate(Seat::Zero), Err(ChannelInUse));
    assert_eq!(referee.offer(Seat::Zero, Takeback, after(2), START), Err(ChannelInUse));
    assert_eq!(referee.ask_reset(Seat::Zero, START), Err(ChannelInUse));
    referee.resign(Seat::Zero).unwrap();
    assert_eq!(referee.open_channel(Seat::Zero, &STRANGER, after(0), START), Err(GameOver));
    referee.clone().revoke_delegate(Seat::Zero).unwrap();
    referee.offer(Seat::Zero, Rematch, after(0), START).unwrap();
    assert_eq!(referee.stage(), Stage::Open);
    let _ = referee.accept(Seat::One, Rematch, after(0), None, START).unwrap();
    assert_eq!((referee.stage(), referee.pack()[0], referee.delegate(Seat::One)), (Stage::Closed, 1, None));
    assert_eq!((open().opened_at(), with_keys(referee, &Seat::BOTH).opened_at()), (Some(0), Some(1)));
}

#[test]
fn version_3_has_a_fixed_layout_and_damage_to_it_does_not_unpack() {
    let mut referee = clocked();
    assert_eq!(Seat::BOTH.map(|seat| referee.ask_reset(seat, START)), [Ok(false), Ok(true)]);
    let stages =
        [&[Seat::Zero][..], &[Seat::One], &Seat::BOTH].map(|seats| with_keys(referee.clone(), seats));
    assert_eq!(stages.each_ref().map(|referee| referee.pack()[5]), [0x15, 0x2a, 0x3f]);
    let mut referee = stages[2].clone();
    referee.post_turns(&ALICE, after(0), line(&[1, 0, 1], None), 0x0100).unwrap();
    referee.moved_with_captures(after(3), 9, 0x0102);
    let fields: [&[u8]; 8] = [
        &[3, 0, 0, 0, 0, 0x4f],
        &[0; 6],
        &[60, 0, 0, 0, 5, 0, 0, 0],
        &[2, 1, 0, 0, 0, 0, 0, 0],
        &[1; 33],
        &[1, 0, 0, 0, 3, 0, 0, 0],
        &[2; 33],
        &[42, 1, 0, 0, 1, 0, 0, 0],
    ];
    assert_eq!(referee.pack(), fields.concat()[..]);
    for (at, value) in [(0, 1), (0, 4), (5, 0x5f), (5, 0x47), (5, 0x4e), (5, 0x1b), (67, 1), (102, 45)] {
        let mut bytes = referee.pack();
        bytes[at] = value;
        assert_eq!(Referee::unpack(&bytes), None, "byte {at} as {value}");
    }
    for referee in stages.into_iter().chain([referee]) {
        assert_eq!(Referee::unpack(&referee.pack()), Some(referee));
    }
}
