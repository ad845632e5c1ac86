//! What a review finds: a game's value or chance at each move, and its mistakes.

use dots_match::{Board, Move, Seat};
use serde::Serialize;

use crate::prelude::*;

/// A value is the game's result with perfect play from there: the margin in squares or, in a game without a
/// score, 1 for a win, 0 for a draw and -1 for a loss. Values are proved, and chances are estimates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    /// One sentence on what decided the game.
    pub summary: String,
    /// The place in `moves` of the mistake that `summary` names, if it names one.
    pub decisive: Option<usize>,
    /// In words: which moves are proved, which are estimated, and which are not judged.
    pub coverage: String,
    /// For seat 0, on the empty board and after each move. Null where the search did not reach.
    pub values: Vec<Option<i32>>,
    /// How many moves at the start of the game the search did not reach. They may hold more mistakes.
    pub unreached: usize,
    /// The proved ones, in the order played.
    pub mistakes: Vec<Mistake>,
    /// Where `values` is null: seat 0's estimated chance in percent, a draw counting as half a win. Only a
    /// proof makes it 0 or 100. Null where there is a value, and where the board is too large.
    pub chances: Vec<Option<u8>>,
    /// How many moves at the start of the game are not even estimated.
    pub unjudged: usize,
    /// Those among the unreached moves, in the order played. Their `before` and `after` are chances.
    pub estimated_mistakes: Vec<Mistake>,
}

/// A move that lowered the mover's value or, if it is estimated, their chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in `moves`.
    pub index: usize,
    /// Who made it.
    pub seat: Seat,
    /// The move that they made.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub played: Move,
    /// A best move.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub better: Move,
    /// The mover's value before the move.
    pub before: i32,
    /// The mover's value after it.
    pub after: i32,
    /// Its kind, like `A double-deal missed`.
    pub fault: &'static str,
    /// What it cost, like `turns a win into a draw`.
    pub cost: String,
    /// What `better` does, as a hint of that move says it, and what the review knows to come of it.
    pub why: String,
}

/// Turns seat 0's value into this seat's, and back.
pub fn value_for(seat: Seat, value: i32) -> i32 {
    if seat == Seat::Zero { value } else { -value }
}

/// Turns seat 0's chance into this seat's, and back.
pub fn chance_for(seat: Seat, chance: u8) -> u8 {
    if seat == Seat::Zero { chance } else { 100 - chance }
}

/// A value in words, like `a win by 3`.
pub fn result(board: &Board, value: i32) -> String {
    let word = ["a loss", "a draw", "a win"][(value.signum() + 1) as usize];
    let has_margin = value != 0 && board.score().is_some();
    if has_margin { format!("{word} by {}", value.abs()) } else { word.into() }
}
