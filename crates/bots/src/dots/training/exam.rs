//! The network's verdict on a position, beside the solver's.

use dots_rules::Position;

use crate::Budget;
use crate::dots::coins::Coins;
use crate::dots::margin_to_draw;
use crate::dots::net::MOST_SQUARES;
use crate::dots::search::{Scope, Search};

/// Whether the seat on turn wins: by the network alone, and in truth. None with a square on offer, on too
/// large a board, or if the budget is too small for the proof.
pub fn guess_and_truth(position: &Position, budget: Budget) -> Option<(bool, bool)> {
    let coins = Coins::new(position);
    let (offer, graph) = coins.settle();
    if offer.squares > 0 || graph.squares > MOST_SQUARES {
        return None;
    }
    let target = graph.with_parity(margin_to_draw(position) + 1);
    let mut silent = |_| {};
    let mut search = Search::new(&coins, Scope::Exact, budget, &mut silent);
    Some((search.guess(&graph, target).ok()? > 0.0, search.bound(&graph, target).ok()? >= target))
}
