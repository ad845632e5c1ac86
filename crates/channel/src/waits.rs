//! How long a seat waits for its opponent, whether or not it holds its record.

use dots_match::{Board, Ending, Seat, State};

/// What a transaction needs to land: three ledgers.
pub(crate) const LANDING_SECONDS: u64 = 15;
/// How long the opponent has to send what is theirs to send.
pub(crate) const COURTESY_SECONDS: u64 = 15;
/// How long they have to countersign a game that they have not won.
const COUNTERSIGN_SECONDS: u64 = 2;

pub(crate) fn has_waited(since: u64, seconds: u64, now: u64) -> bool {
    now > since.saturating_add(seconds)
}

/// Until a finished game is on chain, the opponent can post it without its last move and claim on time. Only a loser
/// has nothing to fear from that.
pub(crate) fn is_signature_overdue(ending: Ending, seat: Seat, since: u64, now: u64) -> bool {
    match ending.winner() == Some(seat.other()) {
        true => has_waited(since, COURTESY_SECONDS, now),
        false => now >= since.saturating_add(COUNTERSIGN_SECONDS),
    }
}

/// If the contract lacks only the opponent's turn, it is their clock that runs, and theirs to post it. Until both
/// have moved there, their silence would call the match off instead of losing it.
pub(crate) fn is_opponents_to_post(board: &Board, seat: Seat, chain: &State) -> bool {
    let line = board.line();
    board.ending().is_none()
        && line.standing.turn == seat
        && line.ends_turn()
        && line.turns == chain.board.line().turns + 1
        && chain.board.standing().both_have_moved()
}
