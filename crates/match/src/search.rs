//! What a game's bots and solver take and give.

use dots_bots::Unsolved;
use serde::Serialize;

use crate::prelude::*;
use crate::{Budget, Seat};

/// The exact value, or else how far the budget reached.
pub type Solved<Move> = Result<Solution<Move>, Unsolved>;

/// The same level, seed, budget and position give the same move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bot {
    /// One of its game's levels.
    pub level: &'static str,
    /// It decides between moves that look equally good.
    pub seed: u64,
    /// The most that one move may use.
    pub budget: Budget,
}

/// A position's exact value.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(concrete(Move = ())))]
pub struct Solution<Move> {
    /// Under perfect play, the open squares that the seat on turn takes, minus the opponent's. In a game
    /// without a score: 1 if it wins, 0 for a draw and -1 if it loses.
    pub value: i32,
    /// Every move that keeps that value.
    pub best: Vec<Move>,
}

/// The move at which the loser's last chance went.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(concrete(Move = ())))]
pub struct LosingMove<Move> {
    /// Its place in `moves`.
    pub index: usize,
    /// Who made it.
    pub seat: Seat,
    /// A move that would have won or drawn instead.
    pub better: Move,
}

/// What the search for a losing move found.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(concrete(Move = ())))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Review<Move> {
    /// One move lost the game.
    Blames {
        /// That move.
        mistake: LosingMove<Move>,
    },
    /// The loser never had a chance, or still had one when the game stopped.
    NoMistake,
    /// The budget ran out first.
    GaveUp,
}
