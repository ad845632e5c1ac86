//! Connect Four: three bots, which differ in how far they look.

mod score;
mod search;

use alloc::vec::Vec;

use connect_four_rules::{CELLS, COLUMNS, Position};

use crate::Budget;
use crate::chance::shuffle;
use search::Search;

crate::level::levels! {
    /// Sees one move and its answer: it takes a win and blocks a loss.
    Easy = "easy",
    /// Sees four pieces ahead, and values threats and the centre.
    Medium = "medium",
    /// Looks as far as its budget allows.
    Hard = "hard",
}

/// A column for the seat on turn, within [`Budget::DEFAULT`]. None when the game is over.
pub fn choose(position: &Position, level: Level, seed: u64) -> Option<u32> {
    choose_with(position, level, seed, Budget::DEFAULT)
}

/// A column for the seat on turn. None when the game is over.
pub fn choose_with(position: &Position, level: Level, seed: u64, budget: Budget) -> Option<u32> {
    let mut columns: Vec<u32> = (0..COLUMNS).filter(|&column| position.has_room(column)).collect();
    if position.finish().is_some() {
        return None;
    }
    shuffle(&mut columns, seed, position.move_count());
    let (most_depth, guess): (u32, fn(&Position) -> i32) = match level {
        Level::Easy => (2, |_| 0),
        Level::Medium => (4, score::guess),
        Level::Hard => (CELLS - position.move_count(), score::guess),
    };
    let mut search = Search::new(budget, guess);
    for depth in 1..=most_depth {
        if search.bring_best_forward(position, &mut columns, depth).map_or(true, score::is_decided) {
            break;
        }
    }
    columns.first().copied()
}
