//! Dots and Boxes: a ladder of bots, an exact solver, and a review of lost games.
//!
//! A position is read into `coins`, which knows runs of captures; between runs it collapses into a `graph`
//! of chains, over which the `search` runs. It knows a graph by its `key`, and takes moves from an `agenda`.
//! It remembers results in a `memo`. Beyond its reach, the `expert` grows a `tree` that a `net` guides, or
//! opens from a `book`. The weaker levels each have a `skill`.

mod agenda;
mod book;
mod bot;
mod coins;
mod estimate;
mod expert;
mod graph;
mod junction;
mod key;
mod link;
mod memo;
mod net;
mod review;
mod search;
mod skill;
mod solver;
#[cfg(feature = "training")]
mod training;
mod tree;

pub use bot::{Choice, choose, choose_turn, choose_with};
pub use estimate::{Estimate, estimate};
pub use review::{Review, Verdict, losing_move, verdicts, verdicts_with};
pub use skill::Level;
pub use solver::{MAX_CHAINS, Solution, solve};
#[cfg(feature = "training")]
pub use training::{Start, guess_and_truth, train, verdicts_of_games, write_book};

use dots_rules::Position;

/// The least margin, over the squares still open, with which the seat on turn ends level.
fn margin_to_draw(position: &Position) -> i32 {
    position.score(position.turn().other()) as i32 - position.score(position.turn()) as i32
}
