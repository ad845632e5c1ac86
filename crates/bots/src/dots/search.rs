//! Null-window alpha-beta over graphs.
//!
//! Every question is "does the player on turn reach this margin?". The answer is a bound: a value at or
//! above the target is the least that they get, and one below it is the most.

use alloc::{boxed::Box, vec::Vec};

use super::agenda::Agenda;
use super::coins::Coins;
use super::graph::Graph;
use super::key::Colouring;
use super::link::{Link, Offer};
use crate::budget::{Budget, Spent};
use crate::table::{Entry, Table};

const NODES_PER_REPORT: u64 = 1 << 20;
/// A graph counts as one node for each this many junctions and lone links, so that a budget takes a like
/// time on every board.
const PARTS_PER_NODE: usize = 8;
/// The same for reading a graph from a board.
const EDGES_PER_NODE: usize = 8;

/// How far a search has come. The value is known to lie within `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub nodes: u64,
    pub lower: i32,
    pub upper: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Every move, to the end of the game.
    Exact,
    /// Safe moves until none is left, and then `Graph::estimate`.
    SafeMoves,
}

pub struct Search<'a> {
    scope: Scope,
    node_limit: u64,
    pub progress: Progress,
    report: &'a mut dyn FnMut(Progress),
    next_report: u64,
    table: Table,
    colouring: Box<Colouring>,
    agenda: Agenda,
    spare_graphs: Vec<Graph>,
}

impl<'a> Search<'a> {
    pub fn new(coins: &Coins, scope: Scope, budget: Budget, report: &'a mut dyn FnMut(Progress)) -> Self {
        let squares = coins.open_squares();
        Self {
            scope,
            node_limit: budget.nodes,
            progress: Progress { nodes: 0, lower: -squares, upper: squares },
            report,
            next_report: NODES_PER_REPORT,
            table: Table::new(budget.table_bytes),
            colouring: Colouring::new(),
            agenda: Agenda::default(),
            spare_graphs: Vec::new(),
        }
    }

    /// Narrows `progress` to the position's value, starting at `target`, and brings a move that reaches
    /// its lower bound to the front. If the budget runs out, both hold what was proved until then.
    pub fn narrow(&mut self, coins: &Coins, moves: &mut [u16], target: i32) -> Result<(), Spent> {
        let mut target = target;
        while self.progress.lower < self.progress.upper {
            target = target.clamp(self.progress.lower + 1, self.progress.upper);
            let mut most = self.progress.lower;
            for at in 0..moves.len() {
                most = most.max(self.after_cut(coins, moves[at], target)?);
                if most >= target {
                    moves[..=at].rotate_right(1);
                    break;
                }
            }
            if most >= target {
                self.progress.lower = most;
            } else {
                self.progress.upper = most;
            }
        }
        Ok(())
    }

    /// Bounds the margin of the player who cuts `string`.
    pub fn after_cut(&mut self, coins: &Coins, string: u16, target: i32) -> Result<i32, Spent> {
        let mut coins = coins.clone();
        let captured = coins.cut(string);
        let (offer, rest) = coins.settle();
        self.spend(1 + coins.board_edges() / EDGES_PER_NODE)?;
        Ok(match captured {
            0 => -self.take(offer, &rest, 1 - target)?,
            _ => captured + self.take(offer, &rest, target - captured)?,
        })
    }

    /// Bounds the margin of the player who is offered squares, with `rest` to follow.
    fn take(&mut self, offer: Offer, rest: &Graph, target: i32) -> Result<i32, Spent> {
        let (Some(handout), Some(floor)) = (offer.handout, offer.floor(offer.squares + rest.squares)) else {
            return Ok(offer.squares + self.bound(rest, target - offer.squares)?);
        };
        if floor >= target {
            return Ok(floor);
        }
        let kept = offer.squares - 2 * handout;
        let declining = kept - self.bound(rest, kept - target + 1)?;
        if declining >= target {
            return Ok(declining);
        }
        Ok(declining.max(offer.squares + self.bound(rest, target - offer.squares)?))
    }

    /// Bounds the margin of the player who must open a link.
    fn bound(&mut self, graph: &Graph, target: i32) -> Result<i32, Spent> {
        // A margin has the parity of the squares that are left.
        let target = target + ((target ^ graph.squares) & 1);
        if target > graph.squares {
            return Ok(graph.squares);
        }
        if target <= -graph.squares {
            return Ok(-graph.squares);
        }
        let started = self.progress.nodes;
        let parts = graph.junctions().len() + graph.lone_links().len();
        let weight = (parts / PARTS_PER_NODE).max(1);
        self.spend(weight)?;

        let key = match self.scope {
            Scope::Exact => self.colouring.key(graph),
            Scope::SafeMoves => self.colouring.rough_key(graph),
        };
        let squares = graph.squares as i16;
        let unknown = Entry { key, lower: -squares, upper: squares, best: 0, work: 0 };
        let mut entry = self.table.get(key).unwrap_or(unknown);
        if i32::from(entry.lower) >= target {
            return Ok(entry.lower.into());
        }
        if i32::from(entry.upper) < target {
            return Ok(entry.upper.into());
        }

        let value;
        if self.scope == Scope::SafeMoves && graph.count_links(Link::is_safe) == 0 {
            self.spend(weight * parts / 2)?;
            value = graph.estimate();
            (entry.lower, entry.upper) = (value as i16, value as i16);
        } else {
            value = self.expand(graph, target)?;
            *(if value >= target { &mut entry.lower } else { &mut entry.upper }) = value as i16;
        }
        entry.work = entry.work.max((self.progress.nodes - started).ilog2() as u8);
        self.table.put(entry);
        Ok(value)
    }

    /// Tries the graph's links until one reaches `target`.
    fn expand(&mut self, graph: &Graph, target: i32) -> Result<i32, Spent> {
        let mut most = -graph.squares;
        let most_squares = if self.scope == Scope::Exact { u16::MAX } else { 0 };
        let mut page = self.agenda.open_page(graph, most_squares);
        let mut child = self.spare_graphs.pop().unwrap_or_default();
        while most < target
            && let Some(link) = self.agenda.take(&mut page)
        {
            if let Some(floor) = link.offer().floor(graph.squares).filter(|floor| -floor < target) {
                most = most.max(-floor);
            } else if !graph.is_dominated(link) {
                child.copy_from(graph);
                let offer = child.open(link);
                most = most.max(-self.take(offer, &child, 1 - target)?);
            }
        }
        self.spare_graphs.push(child);
        self.agenda.close_page(page);
        Ok(most)
    }

    fn spend(&mut self, nodes: usize) -> Result<(), Spent> {
        if self.node_limit - self.progress.nodes < nodes as u64 {
            return Err(Spent);
        }
        self.progress.nodes += nodes as u64;
        if self.progress.nodes >= self.next_report {
            self.next_report += NODES_PER_REPORT;
            (self.report)(self.progress);
        }
        Ok(())
    }
}
