//! Monte Carlo tree search over graphs, for positions beyond the solver's reach.
//!
//! The network stands in for random playouts and proposes links. Equal graphs share a node. A node is handed
//! to the solver once its visits have cost about as much as a proof would, and proofs travel up the tree.
//! Only short links are tried: opening a long one early is seldom right, and is left to the solver.

use alloc::{vec, vec::Vec};

use fastrand::Rng;

use super::graph::Graph;
use super::link::Link;
use super::net::vector::{chance, exp};
use super::search::Search;
use crate::budget::Spent;
use crate::chance::mix;

const NONE: u32 = u32::MAX;
/// How much a branch's prior counts beside its chance.
const CURIOSITY: f32 = 1.0;
/// Added to the log-odds of a branch that has not been tried, so that the network's oversights get a look.
const OPTIMISM: f32 = 0.5;
/// A search may end once its favourite leads by this share of the visits that are still to come.
const SAFE_LEAD: f32 = 0.4;
/// Or once the share of its nodes that it has used is this many times the favourite's doubt, which is a
/// quarter at even chances.
const NODES_PER_DOUBT: f32 = 6.5;
/// It always uses this share.
const LEAST_USED: f32 = 0.05;
const VISITS_PER_LOOK: u32 = 16;
/// A graph with this few links at junctions is solved at once.
const SOLVED_LINKS: usize = 10;
/// What each part counts for in the budget's memory, the same on every machine, with room to grow.
const NODE_BYTES: usize = 80;
const FORK_BYTES: usize = 600;
const BRANCH_BYTES: usize = 24;

/// What one search may use. The seed varies the choice between like moves.
pub struct Effort {
    pub nodes: u64,
    pub bytes: usize,
    pub seed: u64,
    /// Whether only the favourite matters, and not its chance, so that the search may end once that is clear.
    pub stops_early: bool,
}

/// A graph and a target.
struct Node {
    key: u64,
    /// That the player on turn reaches the target. Only a proof makes it 0 or 1.
    chance: f32,
    visits: u32,
    /// The visits at which the solver takes over.
    ripe_at: u32,
    /// Its place among the forks, from the second visit on.
    fork: u32,
    /// The next node in its slot.
    next: u32,
}

/// A node's branches. Their links are those of this copy of the graph.
struct Fork {
    graph: Graph,
    target: i32,
    guess: f32,
    branches: Vec<Branch>,
}

#[derive(Clone, Copy)]
pub struct Branch {
    pub link: Link,
    /// For the link's opener, as of the last visit. Only a proof makes it 0 or 1.
    pub chance: f32,
    visits: u32,
    prior: f32,
    node: u32,
}

struct Tree<'a, 'b> {
    search: &'a mut Search<'b>,
    nodes: Vec<Node>,
    forks: Vec<Fork>,
    /// By a few bits of a key, the last node that has them.
    slots: Vec<u32>,
    bytes: usize,
}

fn is_proved(chance: f32) -> bool {
    chance == 0.0 || chance == 1.0
}

fn unproved(chance: f32) -> f32 {
    chance.clamp(0.001, 0.999)
}

/// Newton's method, as `core` has no square root.
fn root_of(square: f32) -> f32 {
    let rough = f32::from_bits((square.to_bits() + 1_f32.to_bits()) / 2);
    (rough + square / rough) / 2.0
}

/// The graph's short links, from the one with which the player on turn is likeliest to reach `target`.
pub fn explore(
    search: &mut Search,
    graph: &Graph,
    target: i32,
    effort: Effort,
) -> Result<Vec<Branch>, Spent> {
    let started = search.progress.nodes;
    let slots = vec![NONE; (effort.nodes.min(effort.bytes as u64) / 64).clamp(1, 1 << 20) as usize];
    let mut tree =
        Tree { search, nodes: Vec::new(), forks: Vec::new(), bytes: size_of_val(&slots[..]), slots };
    let fork = tree.fork(graph.clone(), target)?;
    let mut rng = Rng::with_seed(effort.seed);
    tree.forks[0].branches.iter_mut().for_each(|branch| branch.prior *= f32::from(rng.u8(75..125)) / 100.0);
    tree.nodes.push(Node { key: 0, chance: tree.forks[0].guess, visits: 1, ripe_at: NONE, fork, next: NONE });
    while tree.search.progress.nodes - started < effort.nodes
        && tree.bytes < effort.bytes
        && !is_proved(tree.nodes[0].chance)
        && tree.visit(0).is_ok()
    {
        let used = (tree.search.progress.nodes - started) as f32 / effort.nodes as f32;
        if effort.stops_early && tree.nodes[0].visits.is_multiple_of(VISITS_PER_LOOK) && tree.is_settled(used)
        {
            break;
        }
    }
    let mut branches = tree.forks.swap_remove(0).branches;
    let merit = |branch: &Branch| match branch.chance {
        0.0 => -1.0 / (1.0 + branch.visits as f32),
        1.0 => f32::MAX,
        chance => branch.visits as f32 + chance,
    };
    branches.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    Ok(branches)
}

impl Tree<'_, '_> {
    /// Whether more search would hardly change the move, or hardly matter, with this share of the nodes used.
    fn is_settled(&self, used: f32) -> bool {
        let (mut most, mut second_most, mut chance) = (0, 0, 0.0);
        for branch in self.forks[0].branches.iter().filter(|branch| branch.chance > 0.0) {
            second_most = second_most.max(branch.visits.min(most));
            if branch.visits > most {
                (most, chance) = (branch.visits, branch.chance);
            }
        }
        let to_come = self.nodes[0].visits as f32 * (1.0 - used) / used;
        (most - second_most) as f32 > SAFE_LEAD * to_come
            || used > LEAST_USED.max(NODES_PER_DOUBT * chance * (1.0 - chance))
    }

    /// Follows the most promising branch of a node that has a fork, and updates the node.
    fn visit(&mut self, at: usize) -> Result<(), Spent> {
        self.search.spend(1)?;
        let fork = self.nodes[at].fork as usize;
        let Some(chosen) = self.promising(at) else {
            self.nodes[at].chance = 0.0;
            return Ok(());
        };
        let Branch { link, visits, mut node, .. } = self.forks[fork].branches[chosen];
        let rest = |tree: &Self| tree.forks[fork].graph.after(link, tree.forks[fork].target);
        if node == NONE {
            let (graph, target) = rest(self);
            node = self.find_or_add(&graph, target)?;
        } else if let child = &self.nodes[node as usize]
            // A node that other paths have visited more has news already.
            && child.visits <= visits
            && !is_proved(child.chance)
        {
            if child.visits >= child.ripe_at {
                let (graph, target) = rest(self);
                self.nodes[node as usize].chance = self.prove(&graph, target)?;
            } else {
                if child.fork == NONE {
                    let (graph, target) = rest(self);
                    self.nodes[node as usize].fork = self.fork(graph, target)?;
                }
                self.visit(node as usize)?;
            }
        }

        let Fork { guess, branches, .. } = &mut self.forks[fork];
        let chance = 1.0 - self.nodes[node as usize].chance;
        branches[chosen] = Branch { chance, visits: visits + 1, node, ..branches[chosen] };
        let (mut total, mut weight) = (*guess, 1.0);
        for branch in branches {
            total += branch.chance * branch.visits as f32;
            weight += branch.visits as f32;
        }
        self.nodes[at].visits += 1;
        self.nodes[at].chance = if chance == 1.0 { 1.0 } else { unproved(total / weight) };
        Ok(())
    }

    /// The branch with the best sum of its chance and a bonus for being little tried. None if all are lost.
    fn promising(&self, at: usize) -> Option<usize> {
        let node = &self.nodes[at];
        let curiosity = CURIOSITY * root_of(node.visits as f32);
        let (mut chosen, mut most) = (None, 0.0);
        for (index, branch) in self.forks[node.fork as usize].branches.iter().enumerate() {
            let promise = branch.chance + curiosity * branch.prior / (1 + branch.visits) as f32;
            if promise > most && branch.chance > 0.0 {
                (chosen, most) = (Some(index), promise);
            }
        }
        chosen
    }

    fn find_or_add(&mut self, graph: &Graph, target: i32) -> Result<u32, Spent> {
        let key = mix(self.search.key(graph)?.wrapping_add(target as u64));
        let slot = (key % self.slots.len() as u64) as usize;
        let mut at = self.slots[slot];
        while let Some(node) = self.nodes.get(at as usize) {
            if node.key == key {
                return Ok(at);
            }
            at = node.next;
        }
        let unsolved_links = graph.tangled_links().saturating_sub(SOLVED_LINKS);
        let chance = match unsolved_links {
            0 => self.prove(graph, target)?,
            _ => unproved(chance(self.search.guess(graph, target)?)),
        };
        let ripe_at = 1 << (unsolved_links * 4 / 5).min(31);
        let next = core::mem::replace(&mut self.slots[slot], self.nodes.len() as u32);
        self.nodes.push(Node { key, chance, visits: 1, ripe_at, fork: NONE, next });
        self.bytes += NODE_BYTES;
        Ok(self.slots[slot])
    }

    fn prove(&mut self, graph: &Graph, target: i32) -> Result<f32, Spent> {
        Ok(f32::from(self.search.bound(graph, target)? >= target))
    }

    fn fork(&mut self, graph: Graph, target: i32) -> Result<u32, Spent> {
        let guess = self.search.guess(&graph, target)?;
        let net = self.search.weigh_links(&graph);
        let branch = |link| {
            let gain = net.gain(link);
            let chance = unproved(chance(guess + gain + OPTIMISM));
            Branch { link, chance, visits: 0, prior: exp(gain), node: NONE }
        };
        let mut branches: Vec<_> = graph.short_links().iter().copied().map(branch).collect();
        let total: f32 = branches.iter().map(|branch| branch.prior).sum();
        branches.iter_mut().for_each(|branch| branch.prior /= total);
        self.bytes += FORK_BYTES + BRANCH_BYTES * branches.len();
        self.forks.push(Fork { graph, target, guess: unproved(chance(guess)), branches });
        Ok(self.forks.len() as u32 - 1)
    }
}
