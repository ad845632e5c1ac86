//! A log, counted in turns.

use crate::{Seat, Standing};

/// What a channel needs to know of a log, gathered as its moves are replayed.
///
/// A turn is one seat's run of moves, which ends when the other is to move or the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The board after the last move.
    pub standing: Standing,
    /// The completed turns: the log's rank.
    pub turns: u32,
    /// None on an empty board.
    pub last_mover: Option<Seat>,
    /// The moves before the last mover's run.
    pub last_turn_at: u32,
}

impl Line {
    /// The line of an empty log.
    pub const fn new(first_seat: Seat) -> Self {
        Self { standing: Standing::opening(first_seat), turns: 0, last_mover: None, last_turn_at: 0 }
    }

    /// Adds the move that led to `after`.
    pub fn push(&mut self, after: Standing) {
        if self.ends_turn() {
            self.last_turn_at = self.standing.move_count;
        }
        self.last_mover = Some(self.standing.turn);
        self.standing = after;
        self.turns += u32::from(self.ends_turn());
    }

    /// The moves up to the end of this seat's last turn, which its latest signature covers.
    pub fn moves_signed_by(&self, seat: Seat) -> u32 {
        if self.last_mover == Some(seat) { self.standing.move_count } else { self.last_turn_at }
    }

    /// False in the middle of a run of captures.
    pub fn ends_turn(&self) -> bool {
        self.standing.finish.is_some() || self.last_mover != Some(self.standing.turn)
    }
}
