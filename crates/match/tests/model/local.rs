use dots_match::Viewer::Referee;
use dots_match::{Action, Board, Ending, LocalMatch, Offer, OfferKind, Refusal, Seat, Terms, notation};

use crate::{dots, four};

/// With a minute a move, and all of these turns played at second 0.
fn played(empty: Board, turns: &[&str]) -> LocalMatch {
    let mut local = LocalMatch::new(empty, Terms::new(Some(60), false).unwrap(), 0);
    for turn in turns {
        let moves = notation::moves(turn, &board(&local)).unwrap();
        local.act(local.turn(), &Action::Play(moves), None, 0).unwrap();
    }
    local
}

fn board(local: &LocalMatch) -> Board {
    local.state(Referee, 0).unwrap().board
}

fn both(local: &mut LocalMatch, action: &Action) {
    Seat::BOTH.into_iter().for_each(|seat| local.act(seat, action, None, 0).unwrap());
}

#[test]
fn a_refused_run_plays_nothing() {
    let mut local = played(dots(&[]), &[]);
    let (before, run) =
        (local.state(Referee, 0).unwrap(), Action::Play(dots(&["A1r", "B1r"]).moves().collect()));
    assert_eq!(local.act(Seat::Zero, &run, None, 0).unwrap_err().code(), Some(Refusal::NotYourTurn.code()));
    assert_eq!(local.act(Seat::Zero, &run, Some(5), 0), Err(Refusal::StaleRevision.into()));
    assert_eq!(local.state(Referee, 0).unwrap(), before);
}

#[test]
fn the_same_offer_from_both_seats_is_agreed() {
    let mut local = played(four(&[]), &["d", "d"]);
    both(&mut local, &Action::Offer(OfferKind::Draw));
    assert_eq!(local.state(Referee, 0).unwrap().ending, Some(Ending::AgreedDraw));
    both(&mut local, &Action::Offer(OfferKind::Rematch));
    assert_eq!((local.state(Referee, 0).unwrap().turn(), board(&local).steps()), (Some(Seat::One), &[][..]));
}

#[test]
fn a_takeback_or_ones_own_offer_made_twice_stays_an_offer() {
    let mut local = played(four(&[]), &["d", "d"]);
    both(&mut local, &Action::Offer(OfferKind::Takeback));
    assert_eq!(
        local.state(Referee, 0).unwrap().offer(),
        Some(Offer { by: Seat::One, kind: OfferKind::Takeback })
    );
    for _ in 0..2 {
        local.act(Seat::Zero, &Action::Offer(OfferKind::Draw), None, 0).unwrap();
    }
    assert_eq!(
        local.state(Referee, 0).unwrap().offer(),
        Some(Offer { by: Seat::Zero, kind: OfferKind::Draw })
    );
}

#[test]
fn a_takeback_rewinds_to_before_the_askers_last_move() {
    let mut local = played(dots(&[]), &["A1r", "A2r", "A1d", "take C1r"]);
    local.act(Seat::Zero, &Action::Offer(OfferKind::Takeback), None, 0).unwrap();
    local.act(Seat::One, &Action::Accept(OfferKind::Takeback), None, 0).unwrap();
    assert_eq!(board(&local), dots(&["A1r", "A2r"]));
}

#[test]
fn only_a_game_with_a_reset_resets() {
    let mut local = played(four(&[]), &["d"]);
    both(&mut local, &Action::Reset);
    assert_eq!(board(&local), four(&[]));
    let refused = played(dots(&[]), &[]).act(Seat::Zero, &Action::Reset, None, 0);
    assert_eq!(refused.unwrap_err().to_string(), "Dots and Boxes has no reset.");
}

#[test]
fn a_packed_referee_keeps_the_clock_and_must_fit_its_board() {
    let local = played(four(&[]), &["a", "b"]);
    let mut reopened = LocalMatch::reopen(board(&local), &local.packed_referee()).unwrap();
    assert_eq!(reopened.act(Seat::One, &Action::ClaimTimeout, None, 60), Err(Refusal::TooEarly.into()));
    reopened.act(Seat::One, &Action::ClaimTimeout, None, 61).unwrap();
    assert_eq!(reopened.state(Referee, 61).unwrap().ending, Some(Ending::Timeout { winner: Seat::One }));
    let won = four(&["a", "b", "a", "b", "a", "b", "a"]);
    assert!(LocalMatch::reopen(won, &local.packed_referee()).is_none());
}
