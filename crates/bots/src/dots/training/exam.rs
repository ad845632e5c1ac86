//! What the benchmark asks the solver, to examine the network and the book.

use alloc::vec::Vec;

use dots_rules::{Edge, Position, Refusal};

use crate::Budget;
use crate::dots::coins::Coins;
use crate::dots::margin_to_draw;
use crate::dots::net::MOST_SQUARES;
use crate::dots::review::{Verdict, judged};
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

/// The [`verdicts`](crate::dots::verdicts) of each game. They share one budget, and what was solved.
pub fn verdicts_of_games<'a>(
    start: &Position,
    games: impl Iterator<Item = &'a [Edge]>,
    budget: Budget,
) -> Result<Vec<Vec<Verdict>>, Refusal> {
    let mut silent = |_| {};
    let mut search = Search::new(&Coins::new(start), Scope::Exact, budget, &mut silent);
    games.map(|edges| judged(&mut search, start, edges)).collect()
}
