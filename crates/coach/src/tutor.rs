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

/// How a position looks for the seat on turn, where nothing is proved.
pub struct Guess {
    /// From 1 to 99 percent. A draw counts as half a win.
    pub chance: u8,
    pub best: Option<Move>,
}

/// What is known to come of a move, for its mover.
#[derive(Clone, Copy)]
pub enum Outlook {
    Unknown,
    /// Proved, as in a [`Verdict`].
    Value(i32),
    /// Proved to draw at least.
    NotLost,
    /// Estimated, as in a [`Guess`].
    Chance(u8),
}

impl Outlook {
    /// Whether a search of the move's own may add to it. One could contradict an estimate.
    pub fn allows_search(self) -> bool {
        matches!(self, Self::Unknown | Self::Value(_))
    }

    pub fn words(self, has_margin: bool) -> String {
        let by = |value: i32| if has_margin { format!(" by {}", value.abs()) } else { String::new() };
        match self {
            Self::Unknown => "the end is too far off to search".into(),
            Self::Value(0) => "with best play it draws".into(),
            Self::Value(value @ 1..) => format!("with best play it wins{}", by(value)),
            Self::Value(value) => format!("against best play it loses{}", by(value)),
            Self::NotLost => "with best play it draws at least".into(),
            Self::Chance(chance) => format!("the network estimates its chance at {chance}%"),
        }
    }
}

/// It is implemented on a game's position, and is given only legal moves.
pub trait Tutor {
    /// For the last of `moves` from here, as far back as the budget reaches. It may tell `used` the nodes so far.
    fn verdicts(&self, moves: &[Move], budget: Budget, used: &mut dyn FnMut(u64)) -> Result<Vec<Verdict>>;
    /// None where the game has no network that knows the position.
    fn guess(&self, _: Budget) -> Option<Guess> {
        None
    }
    /// A sentence on what the move does. Where its own short search proves nothing, it says what is `known`.
    fn why(&self, next: Move, known: Outlook) -> Result<String>;
    /// The move's name, after "played".
    fn phrase(&self, next: Move) -> String {
        next.to_string()
    }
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
    tutor(board)?.why(next, Outlook::Unknown)
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
