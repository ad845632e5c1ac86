//! The network's view of a position that the solver cannot reach.

use dots_rules::{Edge, Position};

use super::coins::Coins;
use super::graph::Graph;
use super::link::{Link, Offer};
use super::margin_to_draw;
use super::net::MOST_SQUARES;
use super::net::vector::chance;
use super::search::{Scope, Search};
use super::tree::{Effort, explore};
use crate::budget::Budget;

/// With more links at junctions than this, a tree search adds less and less to the network's own guess. It
/// then gets half the nodes for each `LINKS_PER_HALVING`.
const FULL_EFFORT_UP_TO: usize = 40;
const LINKS_PER_HALVING: usize = 4;
/// Enough for a few guesses on the largest board that the network knows.
const FEWEST_NODES: u64 = 1_000;

/// How a position looks for the seat on turn. None of it is proved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Its chance of winning the game, from 0 to 1. A draw counts as half a win.
    pub chance: f32,
    /// The edge that looks best. None when the game is over.
    pub edge: Option<Edge>,
}

/// None if more squares are open than the network knows.
///
/// The budget is that of one tree search, which may overrun it once over to finish a proof. Where a draw is
/// possible there are two searches, and where a double-deal is, twice as many.
pub fn estimate(position: &Position, budget: Budget) -> Option<Estimate> {
    let coins = Coins::new(position);
    let (offer, graph) = coins.settle();
    if graph.squares > MOST_SQUARES {
        return None;
    }
    let reaching = |target| match offer.squares {
        0 => by_opening(&coins, &graph, target, budget),
        _ => by_taking(&coins, offer, &graph, target, budget),
    };
    let level = margin_to_draw(position);
    let win = reaching(level + 1);
    let draw = if (level + coins.open_squares()) % 2 == 0 { reaching(level) } else { win };
    let aim = if win.chance < 0.5 { draw } else { win };
    let string = aim.string.or_else(|| coins.sensible_moves().first().copied());
    Some(Estimate {
        chance: (win.chance + draw.chance.max(win.chance)) / 2.0,
        edge: string.and_then(|string| position.grid().edge_at(string.into())),
    })
}

/// How likely the seat on turn is to reach a margin, and by which cut if one stands out.
#[derive(Clone, Copy)]
struct Attempt {
    chance: f32,
    string: Option<u16>,
}

fn by_opening(coins: &Coins, graph: &Graph, target: i32, budget: Budget) -> Attempt {
    let (chance, link) = likeliest_link(coins, graph, target, budget);
    let opening = coins.openings().into_iter().find(|opening| Some(opening.0) == link);
    Attempt { chance, string: opening.map(|(_, string)| string) }
}

/// The better of taking all that is on offer, and a double-deal.
fn by_taking(coins: &Coins, offer: Offer, rest: &Graph, target: i32, budget: Budget) -> Attempt {
    let taking = likeliest_link(coins, rest, target - offer.squares, budget).0;
    let declining = offer.handout.map_or(0.0, |handout| {
        let kept = offer.squares - 2 * handout;
        1.0 - likeliest_link(coins, rest, kept - target + 1, budget).0
    });
    let moves = coins.sensible_moves();
    let string = if declining > taking { moves.last() } else { moves.first() };
    Attempt { chance: taking.max(declining), string: string.copied() }
}

/// The chance that whoever must open a link reaches `target`, and the short link that gives it.
fn likeliest_link(coins: &Coins, graph: &Graph, target: i32, budget: Budget) -> (f32, Option<Link>) {
    let target = graph.with_parity(target);
    if target > graph.squares || target <= -graph.squares {
        return (f32::from(target <= -graph.squares), None);
    }
    let halvings = graph.tangled_links().saturating_sub(FULL_EFFORT_UP_TO).div_ceil(LINKS_PER_HALVING);
    let nodes = budget.nodes.unbounded_shr(halvings as u32).max(FEWEST_NODES);
    let (bytes, mut silent) = (budget.table_bytes / 2, |_| {});
    let limit = Budget { nodes: nodes.saturating_mul(2), table_bytes: bytes };
    let search = &mut Search::new(coins, Scope::Exact, limit, &mut silent);
    let guess = search.guess(graph, target).map_or(0.5, chance);
    let branches = explore(search, graph, target, Effort { nodes, bytes, seed: 0, stops_early: false })
        .unwrap_or_default();
    match branches.first() {
        Some(best) if best.chance > 0.0 => (best.chance, Some(best.link)),
        // The tree opens no long chain, so that is left to the solver.
        best => {
            let unproved = best.map_or(guess, |lost| lost.chance);
            (search.bound(graph, target).map_or(unproved, |bound| f32::from(bound >= target)), None)
        }
    }
}
