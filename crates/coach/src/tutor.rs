//! What the coach needs to know of a game.

use dots_match::{Board, Budget, Error, Game, Move, Result};

use crate::prelude::*;

/// What one sentence may cost. It is the same everywhere, so that a hint and a review say the same.
pub const EXPLAINING: Budget = Budget::BROWSER.with_nodes(300_000);

/// One move. The values are the game's result for the mover: the margin in squares, or else 1, 0 or -1.
pub struct Verdict {
    pub best: i32,
    pub played: i32,
    pub better: Option<Move>,
}

/// It is implemented on a game's position, and is given only legal moves.
pub trait Tutor {
    /// For the last of `moves` from here, as far back as the budget reaches.
    fn verdicts(&self, moves: &[Move], budget: Budget) -> Result<Vec<Verdict>>;
    /// A sentence on what the move does.
    fn why(&self, next: Move) -> Result<String>;
    /// The name of the mistake.
    fn fault(&self, played: Move, better: Move) -> Result<&'static str>;
}

/// Gives None for another game's board.
pub type Finder = fn(&Board) -> Option<&dyn Tutor>;

pub fn of<G: Game + Tutor>(board: &Board) -> Option<&dyn Tutor> {
    Some(board.downcast::<G>()?)
}

pub fn tutor(board: &Board) -> Result<&dyn Tutor> {
    crate::TUTORS
        .iter()
        .find_map(|find| find(board))
        .ok_or_else(|| Error::bad_input("This game has no coach."))
}

/// One sentence on what a move does for the seat on turn. It is true of a bad move too.
pub fn explain(board: &Board, next: Move) -> Result<String> {
    board.after_turn(&[next])?;
    tutor(board)?.why(next)
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
