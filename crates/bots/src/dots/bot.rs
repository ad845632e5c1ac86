use alloc::vec::Vec;

use dots_rules::{Edge, Position};

use super::book;
use super::coins::Coins;
use super::expert::Expert;
use super::graph::Graph;
use super::link::Link;
use super::margin_to_draw;
use super::net::MOST_SQUARES;
use super::search::{Scope, Search};
use super::skill::{Level, Skill};
use super::solver::is_too_large;
use crate::Budget;
use crate::chance::{mix, shuffle, stream};

/// The most nodes for one count by a level that has a [`Skill`].
const COUNTING_NODES: u64 = 100_000;
/// Several times what any proof just past the book has taken.
const PERFECT_NODES: u64 = 60_000_000;
/// On a board too large for the network, an expert that cannot be exact weighs only the cheapest sacrifices.
const EXPERT_SACRIFICES: usize = 24;
/// A link about doubles a search. The expert starts none that has more links than the logarithm of its
/// nodes and this many, as it would all but surely be cut short: one limit for an exact search, which counts
/// the links at junctions, and one for a search of the safe moves.
const TANGLED_LINKS_BEYOND_REACH: usize = 10;
const SAFE_LINKS_BEYOND_REACH: usize = 4;

/// A bot's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The edge to draw.
    pub edge: Edge,
    /// Whether the edge is proved to be a best one. The weaker levels never say so.
    pub exact: bool,
    /// How much of the budget it used.
    pub nodes: u64,
}

/// One edge for the seat on turn, within [`Budget::DEFAULT`]. None when the game is over.
pub fn choose(position: &Position, level: Level, seed: u64) -> Option<Edge> {
    choose_with(position, level, seed, Budget::DEFAULT).map(|choice| choice.edge)
}

/// One edge for the seat on turn. None when the game is over.
pub fn choose_with(position: &Position, level: Level, seed: u64, budget: Budget) -> Option<Choice> {
    let mut bot = Bot { position, coins: Coins::new(position), seed, budget, nodes: 0, exact: false };
    let string = match level {
        Level::Random => bot.shuffled(bot.coins.strings().collect()).first().copied(),
        Level::Greedy => bot.greedy(),
        Level::Expert => bot.expert(),
        _ => bot.counting(Skill::of(level, seed)),
    }?;
    Some(Choice { edge: position.grid().edge_at(string.into())?, exact: bot.exact, nodes: bot.nodes })
}

/// What [`choose_with`] plays until the turn passes or the game ends: any captures, then one more edge.
pub fn choose_turn(position: &Position, level: Level, seed: u64, budget: Budget) -> Vec<Edge> {
    let seat = position.turn();
    let mut position = position.clone();
    let mut edges = Vec::new();
    while position.turn() == seat
        && let Some(Choice { edge, .. }) = choose_with(&position, level, seed, budget)
        && position.play_edge(edge).is_ok()
    {
        edges.push(edge);
    }
    edges
}

struct Bot<'a> {
    position: &'a Position,
    coins: Coins,
    seed: u64,
    budget: Budget,
    nodes: u64,
    exact: bool,
}

impl Bot<'_> {
    fn greedy(&self) -> Option<u16> {
        let strings = self.shuffled(self.coins.strings().collect());
        let capture = strings.iter().find(|&&string| self.coins.captures(string));
        let safe = || strings.iter().find(|&&string| !self.coins.sacrifices(string));
        capture.or_else(safe).or(strings.first()).copied()
    }

    fn counting(&mut self, skill: Skill) -> Option<u16> {
        let (mut moves, safe) = self.sensible_moves();
        let is_capturing = self.coins.captures(*moves.first()?);
        if moves.len() == 1 || is_capturing && !skill.double_deals {
            return Some(moves[0]);
        }
        let graph = self.coins.settle().1;
        if graph.tangled_links() < skill.links_ahead && !is_too_large(&graph) {
            let mut counted = moves.clone();
            if self.search(Scope::Exact, &mut counted, COUNTING_NODES.min(self.budget.nodes / 2)).1 {
                return Some(counted[0]);
            }
        }
        if !is_capturing {
            if skill.network_nodes > 0 && graph.squares <= MOST_SQUARES && self.nodes == 0 {
                self.budget.nodes = self.budget.nodes.min(skill.network_nodes);
                self.choose_by_network(&graph, &mut moves);
                return Some(moves[0]);
            }
            if safe == 0 && skill.miscount > 0 {
                return self.shortest_by_eye(&graph, skill.miscount);
            }
            moves.truncate(safe.max(1));
        }
        if moves.len() > 1 && graph.count_links(Link::is_safe) <= skill.safe_edges_ahead {
            self.search(Scope::SafeMoves, &mut moves, COUNTING_NODES.min(self.budget.nodes - self.nodes));
        }
        Some(moves[0])
    }

    /// Opens the link that looks cheapest, when each may look up to `miscount` squares longer than it is.
    fn shortest_by_eye(&self, graph: &Graph, miscount: u16) -> Option<u16> {
        let mut rng = stream(self.seed, self.position.move_count());
        let seen = |(link, string)| (graph.price(link) + 2 * rng.u16(..=miscount), string);
        self.coins.openings().into_iter().map(seen).min().map(|(_, string)| string)
    }

    fn expert(&mut self) -> Option<u16> {
        let (mut moves, safe) = self.sensible_moves();
        if moves.len() <= 1 {
            self.exact = true;
            return moves.pop();
        }
        let (offer, graph) = self.coins.settle();
        if let Some(best) = self.perfect(&graph, &moves) {
            self.exact = true;
            return Some(best);
        }
        if offer.squares == 0 && graph.squares <= MOST_SQUARES {
            self.choose_by_network(&graph, &mut moves);
            return Some(moves[0]);
        }
        let reach = self.budget.reach();
        if !is_too_large(&graph) && graph.tangled_links() <= reach + TANGLED_LINKS_BEYOND_REACH {
            let mut proved = moves.clone();
            let (lower, complete) = self.search(Scope::Exact, &mut proved, self.budget.nodes / 8 * 7);
            self.exact = complete;
            if complete || lower > margin_to_draw(self.position) {
                return Some(proved[0]);
            }
        }
        if graph.count_links(Link::is_safe) <= reach + SAFE_LINKS_BEYOND_REACH {
            moves.truncate(safe + EXPERT_SACRIFICES);
            self.search(Scope::SafeMoves, &mut moves, self.budget.nodes.saturating_sub(self.nodes));
        }
        Some(moves[0])
    }

    /// A best move on the book's board. None in an opening that the expert would not have played, and past the
    /// book with less than the default budget.
    fn perfect(&mut self, graph: &Graph, moves: &[u16]) -> Option<u16> {
        let grid = self.position.grid();
        if [grid.width(), grid.height()] != [book::DOTS; 2] {
            return None;
        }
        if graph.tangled_links() >= book::FEWEST_LINKS {
            return book::best_move(&self.coins, graph, moves);
        }
        if self.budget.nodes < Budget::DEFAULT.nodes {
            return None;
        }
        let mut moves = moves.to_vec();
        self.search(Scope::Exact, &mut moves, self.budget.nodes.max(PERFECT_NODES)).1.then_some(moves[0])
    }

    fn choose_by_network(&mut self, graph: &Graph, moves: &mut [u16]) {
        let Self { position, ref coins, budget, .. } = *self;
        let mut silent = |_| {};
        // The tree takes the other half of the memory.
        let halved = Budget { table_bytes: budget.table_bytes / 2, ..budget };
        let search = &mut Search::new(coins, Scope::Exact, halved, &mut silent);
        let seed = mix(self.seed) ^ u64::from(position.move_count());
        self.exact =
            Expert { search, coins, graph, draw: margin_to_draw(position), budget, seed }.choose(moves);
        self.nodes = search.progress.nodes;
    }

    /// Brings the best move found to the front. Gives the margin that it reaches, and whether the search
    /// was complete. A win is sought first, in case the nodes do not last.
    fn search(&mut self, scope: Scope, moves: &mut [u16], nodes: u64) -> (i32, bool) {
        let mut silent = |_| {};
        let mut search = Search::new(&self.coins, scope, self.budget.with_nodes(nodes), &mut silent);
        let complete = search.narrow(&self.coins, moves, margin_to_draw(self.position) + 1).is_ok();
        self.nodes += search.progress.nodes;
        (search.progress.lower, complete)
    }

    /// The sensible moves, and how many at their front are safe edges. Those are in the seed's order.
    fn sensible_moves(&self) -> (Vec<u16>, usize) {
        let mut moves = self.coins.sensible_moves();
        let is_safe = |&&string: &&u16| !self.coins.captures(string) && !self.coins.sacrifices(string);
        let safe = moves.iter().take_while(is_safe).count();
        shuffle(&mut moves[..safe], self.seed, self.position.move_count());
        (moves, safe)
    }

    fn shuffled(&self, mut strings: Vec<u16>) -> Vec<u16> {
        shuffle(&mut strings, self.seed, self.position.move_count());
        strings
    }
}
