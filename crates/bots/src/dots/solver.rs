use alloc::vec::Vec;

use dots_rules::{Edge, Position};

use super::coins::Coins;
use super::graph::Graph;
use super::search::{Scope, Search};
use crate::budget::{Budget, Spent};
use crate::progress::{Progress, Unsolved};

/// The solver refuses a position with more chains than this, a safe edge counting as one.
pub const MAX_CHAINS: usize = 256;

/// A position's exact value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The squares that the seat on turn closes from here with perfect play, less the opponent's.
    pub value: i32,
    /// Every edge that keeps `value`, in the grid's order. Empty when the game is over.
    pub best: Vec<Edge>,
    /// How much of the budget it used.
    pub nodes: u64,
}

/// Finds a position's value and all its best edges. `report` is called about every million nodes.
pub fn solve(
    position: &Position,
    budget: Budget,
    mut report: impl FnMut(Progress),
) -> Result<Solution, Unsolved> {
    let coins = Coins::new(position);
    if is_too_large(&coins.settle().1) {
        return Err(Unsolved::TooLarge { most_chains: MAX_CHAINS });
    }
    let mut search = Search::new(&coins, Scope::Exact, budget, &mut report);
    let best = best_strings(&mut search, &coins).map_err(|Spent| Unsolved::OutOfBudget(search.progress))?;
    Ok(Solution {
        value: search.progress.lower,
        best: best.into_iter().filter_map(|string| position.grid().edge_at(string.into())).collect(),
        nodes: search.progress.nodes,
    })
}

pub(super) fn is_too_large(graph: &Graph) -> bool {
    graph.count_links(|_| true) > MAX_CHAINS
}

fn best_strings(search: &mut Search, coins: &Coins) -> Result<Vec<u16>, Spent> {
    // Values cluster around a tie, or a narrow loss for the seat that must move.
    // A tie is proved sooner once the win has been ruled out.
    let can_tie = coins.open_squares() % 2 == 0;
    search.find_value(coins, if can_tie { 1 } else { -1 })?;
    let value = search.progress.lower;
    let mut best = Vec::new();
    for string in coins.strings() {
        if search.after_cut(coins, string, value)? >= value {
            best.push(string);
        }
    }
    Ok(best)
}
