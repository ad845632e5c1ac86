//! The time that a channel gives once its clock runs.

use dots_table_rules::OfferKind::{Draw, Rematch};
use dots_table_rules::Refusal::*;
use dots_table_rules::{Referee, Seat, Standing, Terms};

use crate::channel::{KEYS, LATER, STRANGER, WON, line, open, with_keys};
use crate::{ALICE, BOB, START, after, clocked, ranked};

const WINDOW_END: u64 = LATER + 300;

fn running(mut referee: Referee) -> Referee {
    referee.start_clock(&BOB, LATER).unwrap();
    referee
}

/// As the next call finds it.
fn stored(referee: &Referee) -> Referee {
    Referee::unpack(&referee.pack()).unwrap()
}

/// A move by `seat` that keeps the turn, on a board of three squares. Gives the deadline.
fn capture(referee: &mut Referee, seat: Seat, now: u64) -> u64 {
    referee.moved_with_captures(Standing { turn: seat, ..after(9) }, 3, now);
    *referee = stored(referee);
    referee.deadline().unwrap()
}

#[test]
fn every_step_out_of_open_gives_the_window_or_an_allowance_if_that_is_longer() {
    let steps: [fn(&mut Referee); 4] = [
        |referee| referee.start_clock(&KEYS[0], LATER).unwrap(),
        |referee| referee.moved(after(1), LATER),
        |referee| referee.offer(Seat::One, Draw, after(0), LATER).unwrap(),
        |referee| _ = referee.post_turns(&BOB, after(0), line(&[1, 0], None), LATER).unwrap(),
    ];
    for (step, seconds) in steps.into_iter().flat_map(|step| [30, 300, 301, 70_000].map(|it| (step, it))) {
        let mut referee =
            with_keys(Referee::new(Terms::new(Some(seconds), true).unwrap(), START), &Seat::BOTH);
        step(&mut referee);
        let (mut referee, deadline) = (stored(&referee), LATER + u64::from(seconds.max(300)));
        assert_eq!(referee.claim_timeout(after(2), deadline), Err(TooEarly));
        referee.claim_timeout(after(2), deadline + 1).unwrap();
    }
}

#[test]
fn nothing_shortens_or_renews_the_window() {
    let mut referee = running(open());
    referee.offer(Seat::One, Draw, after(0), LATER + 1).unwrap();
    referee.moved(after(1), LATER + 2);
    assert_eq!(referee.deadline(), Some(WINDOW_END));
    let turns = [1, 0, 1, 0, 1, 0];
    for (moves, at, deadline) in [(2, 3, 300), (3, 240, 300), (4, 241, 301), (5, 301, 361), (6, 302, 362)] {
        referee = stored(&referee);
        referee.post_turns(&BOB, after(2), line(&turns[..moves], None), LATER + at).unwrap();
        assert_eq!(referee.deadline(), Some(LATER + deadline), "at {at}");
    }
}

#[test]
fn a_new_round_has_neither_the_window_nor_the_captures_of_the_last() {
    let mut referee = running(open());
    capture(&mut referee, Seat::Zero, LATER);
    referee.resign(Seat::Zero).unwrap();
    referee.offer(Seat::Zero, Rematch, after(9), LATER).unwrap();
    let _ = referee.accept(Seat::One, Rematch, after(9), None, LATER).unwrap();
    assert_eq!(referee.deadline(), Some(LATER + 60));
    let referee = running(with_keys(referee, &Seat::BOTH));
    assert_eq!(referee.pack()[102..], [44, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_stranger_may_post_only_once_the_clock_runs() {
    let post =
        |mut referee: Referee| referee.post_turns(&STRANGER, after(0), line(&[1, 0], None), LATER).map(drop);
    assert_eq!([post(open()), post(running(open()))], [Err(NotAPlayer), Ok(())]);
}

#[test]
fn a_late_log_is_forgiven_exactly_where_a_late_move_is() {
    for (terms, moves, answer) in [
        (clocked(), 0, Ok(())),
        (clocked(), 1, Ok(())),
        (clocked(), 2, Err(TooLate)),
        (ranked(), 0, Err(TooLate)),
    ] {
        let (referee, board, late) = (running(with_keys(terms, &Seat::BOTH)), after(moves), WINDOW_END + 1);
        assert_eq!(referee.admit(&[ALICE, BOB][board.turn.index()], board, None, late).map(drop), answer);
        assert_eq!(referee.clone().finish_channel(board, line(&[1, 0, 1], WON), late).map(drop), answer);
        let mut posted = referee.clone();
        assert_eq!(posted.post_turns(&STRANGER, board, line(&[1, 0, 1], None), late).map(drop), answer);
        assert_eq!(posted.deadline(), Some(if answer.is_ok() { late + 60 } else { WINDOW_END }));
    }
}

#[test]
fn a_seats_captures_restart_the_clock_once_for_each_square() {
    let (mut referee, at) = (running(open()), |seconds: u64| WINDOW_END + seconds);
    let deadlines = [0, 10, 20, 30, 40].map(|seconds| capture(&mut referee, Seat::Zero, at(seconds)));
    assert_eq!((deadlines, referee.revision()), ([60, 70, 80, 80, 80].map(at), 5));

    // The turn's last move gives the opponent a whole allowance, and their captures are their own.
    referee.moved_with_captures(after(9), 3, at(80));
    assert_eq!(referee.deadline(), Some(at(140)));
    let deadlines = [90, 100, 110, 120].map(|seconds| capture(&mut referee, Seat::One, at(seconds)));
    assert_eq!(deadlines, [150, 160, 170, 170].map(at));

    referee.post_turns(&BOB, after(9), line(&[1, 0], None), at(130)).unwrap();
    assert_eq!(capture(&mut referee, Seat::Zero, at(140)), at(190));
}

#[test]
fn without_a_channel_every_capture_restarts_the_clock() {
    let mut referee = clocked();
    for now in START..START + 9 {
        assert_eq!(capture(&mut referee, Seat::Zero, now), now + 60);
    }
}
