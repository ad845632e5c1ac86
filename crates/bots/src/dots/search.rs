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
use super::memo::{Bounds, Memo};
use super::net::Net;
use crate::budget::{Budget, Spent};
use crate::progress::Progress;

const NODES_PER_REPORT: u64 = 1 << 20;
/// A graph counts as one node for each this many junctions and lone links, so that a budget takes a like
/// time on every board.
const PARTS_PER_NODE: usize = 8;
/// The same for reading a graph from a board.
const EDGES_PER_NODE: usize = 8;
/// The network's guess counts as this many, and one for each junction.
const NODES_PER_GUESS: usize = 6;
/// Links are opened a few at a time, since their table entries take no longer to fetch than one does.
/// The first batch is half as large, as it mostly settles the matter.
const LARGEST_BATCH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Every move, to the end of the game.
    Exact,
    /// Safe moves until none is left, and then `Graph::estimate`.
    SafeMoves,
}

/// What opening a link leads to.
#[derive(Default)]
struct Child {
    offer: Offer,
    graph: Graph,
    key: u64,
}

fn parts(graph: &Graph) -> usize {
    graph.junctions().len() + graph.lone_links().len()
}

/// How many nodes a visit to the graph counts as.
fn weight(graph: &Graph) -> usize {
    (parts(graph) / PARTS_PER_NODE).max(1)
}

pub struct Search<'a> {
    scope: Scope,
    node_limit: u64,
    pub progress: Progress,
    report: &'a mut dyn FnMut(Progress),
    next_report: u64,
    memo: Memo,
    colouring: Box<Colouring>,
    agenda: Agenda,
    /// Unpacked when it is first asked.
    net: Option<Box<Net>>,
    spare_batches: Vec<Vec<Child>>,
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
            memo: Memo::new(budget),
            colouring: Colouring::new(),
            agenda: Agenda::default(),
            net: None,
            spare_batches: Vec::new(),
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

    /// As [`Self::narrow`], but it names no move, and so can try them in the search's own order.
    pub fn find_value(&mut self, coins: &Coins, mut target: i32) -> Result<(), Spent> {
        let (offer, rest) = coins.settle();
        while self.progress.lower < self.progress.upper {
            target = target.clamp(self.progress.lower + 1, self.progress.upper);
            let key = self.key(&rest)?;
            let bound = self.take(offer, &rest, key, target)?;
            *(if bound >= target { &mut self.progress.lower } else { &mut self.progress.upper }) = bound;
        }
        Ok(())
    }

    /// Bounds the margin of the player who cuts `string`.
    pub fn after_cut(&mut self, coins: &Coins, string: u16, target: i32) -> Result<i32, Spent> {
        let mut coins = coins.clone();
        let captured = coins.cut(string);
        let (offer, rest) = coins.settle();
        self.spend(1 + coins.board_edges() / EDGES_PER_NODE)?;
        let key = self.key(&rest)?;
        Ok(match captured {
            0 => -self.take(offer, &rest, key, 1 - target)?,
            _ => captured + self.take(offer, &rest, key, target - captured)?,
        })
    }

    /// Bounds the margin of the player who must open a link.
    pub fn bound(&mut self, graph: &Graph, target: i32) -> Result<i32, Spent> {
        let key = self.key(graph)?;
        self.bound_by_key(graph, key, target)
    }

    /// Bounds the margin of the player who is offered squares, with `rest` to follow.
    fn take(&mut self, offer: Offer, rest: &Graph, key: u64, target: i32) -> Result<i32, Spent> {
        let (Some(handout), Some(floor)) = (offer.handout, offer.floor(offer.squares + rest.squares)) else {
            return Ok(offer.squares + self.bound_by_key(rest, key, target - offer.squares)?);
        };
        if floor >= target {
            return Ok(floor);
        }
        let kept = offer.squares - 2 * handout;
        let declining = kept - self.bound_by_key(rest, key, kept - target + 1)?;
        if declining >= target {
            return Ok(declining);
        }
        Ok(declining.max(offer.squares + self.bound_by_key(rest, key, target - offer.squares)?))
    }

    fn bound_by_key(&mut self, graph: &Graph, key: u64, target: i32) -> Result<i32, Spent> {
        let target = graph.with_parity(target);
        let mut known = self.memo.get(key, graph.squares);
        if known.lower >= target {
            return Ok(known.lower);
        }
        if known.upper < target {
            return Ok(known.upper);
        }

        let started = self.progress.nodes;
        let value;
        if self.scope == Scope::SafeMoves && graph.count_links(Link::is_safe) == 0 {
            self.spend(weight(graph) * parts(graph) / 2)?;
            value = graph.estimate();
            (known.lower, known.upper) = (value, value);
        } else {
            value = self.expand(graph, target)?;
            *(if value >= target { &mut known.lower } else { &mut known.upper }) = value;
        }
        self.memo.put(key, graph.squares, known, self.progress.nodes - started);
        Ok(value)
    }

    /// Tries the graph's links until one reaches `target`.
    fn expand(&mut self, graph: &Graph, target: i32) -> Result<i32, Spent> {
        let mut most = -graph.squares;
        let most_squares = if self.scope == Scope::Exact { u16::MAX } else { 0 };
        let mut page = self.agenda.open_page(graph, most_squares);
        let mut batch = self.spare_batches.pop().unwrap_or_default();
        let largest = if self.memo.is_small() { 1 } else { (LARGEST_BATCH / weight(graph)).max(1) };
        batch.resize_with(largest.max(batch.len()), Child::default);
        let mut size = largest.div_ceil(2);
        while most < target {
            let mut count = 0;
            while count < size
                && let Some(link) = self.agenda.take(&mut page)
            {
                if let Some(floor) = link.offer().floor(graph.squares).filter(|floor| -floor < target) {
                    most = most.max(-floor);
                } else if !graph.is_dominated(link) {
                    let child = &mut batch[count];
                    child.graph.copy_from(graph);
                    child.offer = child.graph.open(link);
                    child.key = self.key(&child.graph)?;
                    count += 1;
                }
            }
            most = most.max(self.best_of(&batch[..count], target)?);
            if count < size {
                break;
            }
            size = largest;
        }
        self.spare_batches.push(batch);
        self.agenda.close_page(page);
        Ok(most)
    }

    /// Bounds the margin by the best of some links. None is searched if the table knows one to be enough.
    fn best_of(&mut self, children: &[Child], target: i32) -> Result<i32, Spent> {
        let mut most = i32::MIN;
        if children.len() > 1 {
            self.memo.warm(children.iter().map(|child| child.key));
            for Child { offer, graph, key } in children {
                let Bounds { lower, upper } = self.memo.get(*key, graph.squares);
                most = most.max(-offer.worth(lower).max(offer.worth(upper)));
            }
        }
        for Child { offer, graph, key } in children {
            if most < target {
                most = most.max(-self.take(*offer, graph, *key, 1 - target)?);
            }
        }
        Ok(most)
    }

    /// Counts as a visit to the graph.
    #[inline(never)]
    pub fn key(&mut self, graph: &Graph) -> Result<u64, Spent> {
        self.spend(weight(graph))?;
        Ok(match self.scope {
            Scope::Exact => self.colouring.key(graph),
            Scope::SafeMoves => self.colouring.rough_key(graph),
        })
    }

    /// See [`Net::guess`].
    #[inline(never)]
    pub fn guess(&mut self, graph: &Graph, target: i32) -> Result<f32, Spent> {
        self.spend(NODES_PER_GUESS + graph.junctions().len())?;
        Ok(self.net().guess(graph, target))
    }

    /// The network, ready to judge the links of the graph of the last guess.
    pub fn weigh_links(&mut self, graph: &Graph) -> &Net {
        self.net().weigh_links(graph);
        self.net()
    }

    #[inline(never)]
    fn net(&mut self) -> &mut Net {
        self.net.get_or_insert_with(|| Box::new(Net::new()))
    }

    pub fn spend(&mut self, nodes: usize) -> Result<(), Spent> {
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
