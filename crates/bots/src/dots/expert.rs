//! The expert's move on a board that the network knows, when there is nothing to capture.
//!
//! The tree search ranks the moves, and the solver then checks them in that order if it can. An expert that
//! finds itself lost while the game is still hard to read sets a trap.

use alloc::vec::Vec;

use super::coins::Coins;
use super::graph::Graph;
use super::link::Link;
use super::search::Search;
use super::tree::{Branch, Effort, explore};
use crate::budget::{Budget, Spent};

/// A link at a junction about doubles an exact search, so each of these limits counts links beyond the
/// logarithm of the budget's nodes. Up to the first, the solver needs no ranking.
const RANKED_BEYOND: usize = 3;
/// Up to this the solver checks the ranking.
const CHECKED_UP_TO: usize = 13;
/// Beyond this the tree search sees less and less, and gets half the nodes for each `LINKS_PER_HALVING`.
const FULL_EFFORT_UP_TO: usize = 17;
const LINKS_PER_HALVING: usize = 7;
/// In the opening, a glance is all that is worth taking.
const MOST_HALVINGS: usize = 5;
/// Earlier than this, two players who settle for a draw would draw most games.
const DRAW_SOUGHT_UP_TO: usize = 18;

/// In log-odds: a margin is not worth aiming at if it looks this sure, or this hopeless.
const SURE: f32 = 4.0;
const HOPELESS: f32 = -3.0;
/// A win that looks less likely than this gives way to a draw.
const UNLIKELY: f32 = -1.0;

/// A move whose check was cut short is played if its chance is this near that of the refuted favourite.
const NEAR_CHANCE: f32 = 0.15;

/// A trap may lose by more than need be, so none is set in a game that is simpler than this.
const TRAP_FREE_EDGES: usize = 33;
const TRAP_LINKS: usize = 18;
/// A safe reply is taken to be this many times as likely as a sacrifice.
const SAFE_REPLY_WEIGHT: u32 = 3;
/// In percent: the most that a trap may leave of the opponent's chance, and what each link that it takes off
/// the board adds to that.
const WORST_TRAP: u32 = 60;
const PER_LINK_GONE: u32 = 2;

pub struct Expert<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub coins: &'a Coins,
    pub graph: &'a Graph,
    /// The least margin with which the player on turn ends level.
    pub draw: i32,
    pub budget: Budget,
    pub seed: u64,
}

impl Expert<'_, '_> {
    /// Brings the chosen move to the front, and says whether it is proved to be a best one.
    pub fn choose(&mut self, moves: &mut [u16]) -> bool {
        let beyond = self.links_beyond_reach();
        let halvings = match beyond {
            ..=CHECKED_UP_TO => (CHECKED_UP_TO - beyond).max(2),
            _ => beyond.saturating_sub(FULL_EFFORT_UP_TO).div_ceil(LINKS_PER_HALVING).min(MOST_HALVINGS),
        };
        let openings = self.coins.openings();
        let link_of = |string| openings.iter().find(|opening| opening.1 == string).map(|opening| opening.0);
        let mut chances = Vec::new();
        if beyond > RANKED_BEYOND {
            for branch in self.rank(self.budget.nodes >> halvings).unwrap_or_default() {
                let rest = &mut moves[chances.len()..];
                if let Some(at) = rest.iter().position(|&string| link_of(string) == Some(branch.link)) {
                    rest[..=at].rotate_right(1);
                    chances.push(branch.chance);
                }
            }
        }
        if beyond > CHECKED_UP_TO {
            return false;
        }
        match self.first_reaching(moves) {
            Ok(Some(at)) => moves[..=at].rotate_right(1),
            Ok(None) => {
                if let Some(at) = self.trap(moves.iter().map(|&string| link_of(string))) {
                    moves.swap(0, at);
                    return false;
                }
            }
            Err(at) => {
                if chances.get(at).is_some_and(|chance| chance + NEAR_CHANCE > chances[0]) {
                    moves.swap(0, at);
                }
                return false;
            }
        }
        self.search.narrow(self.coins, moves, self.draw + 1).is_ok()
    }

    fn links_beyond_reach(&self) -> usize {
        self.graph.tangled_links().saturating_sub(self.budget.reach())
    }

    fn rank(&mut self, nodes: u64) -> Result<Vec<Branch>, Spent> {
        let effort = Effort { nodes, bytes: self.budget.table_bytes / 2, seed: self.seed, stops_early: true };
        let target = self.aim()?;
        explore(self.search, self.graph, target, effort)
    }

    /// A win, or late in the game a draw if a win looks unlikely. In a game that looks decided every move would be as good as
    /// another, so the aim is then a margin that is still in doubt.
    fn aim(&mut self) -> Result<i32, Spent> {
        let mut target = self.graph.with_parity(self.draw + 1);
        while target < self.graph.squares && self.search.guess(self.graph, target)? > SURE {
            target += 2;
        }
        let may_settle = self.links_beyond_reach() <= DRAW_SOUGHT_UP_TO;
        let least = |target| if may_settle && target - 2 == self.draw { UNLIKELY } else { HOPELESS };
        while target - 2 > -self.graph.squares && self.search.guess(self.graph, target)? < least(target) {
            target -= 2;
        }
        Ok(target)
    }

    /// The first move that wins, or else the first that draws. The error is the move at which the budget ran
    /// out.
    fn first_reaching(&mut self, moves: &[u16]) -> Result<Option<usize>, usize> {
        for target in [self.draw + 1, self.draw] {
            for (at, &string) in moves.iter().enumerate() {
                if self.search.after_cut(self.coins, string, target).or(Err(at))? >= target {
                    return Ok(Some(at));
                }
            }
        }
        Ok(None)
    }

    /// Of the losing links, the one that the fewest replies punish, as far as the budget lasts.
    fn trap(&mut self, links: impl Iterator<Item = Option<Link>>) -> Option<usize> {
        if self.coins.strings().count() < TRAP_FREE_EDGES || self.graph.tangled_links() < TRAP_LINKS {
            return None;
        }
        let (mut trap, mut least) = (None, WORST_TRAP);
        let short_links = self.graph.short_links();
        for (at, link) in links.enumerate() {
            if let Some(link) = link.filter(|link| short_links.contains(link)) {
                let Ok(risk) = self.risk(link, least) else { break };
                if risk < least {
                    (trap, least) = (Some(at), risk);
                }
            }
        }
        trap
    }

    /// How likely the opponent is to keep the win after `link`, in percent. The count stops at `limit`.
    fn risk(&mut self, link: Link, limit: u32) -> Result<u32, Spent> {
        let (rest, target) = self.graph.after(link, self.draw);
        let replies = rest.short_links();
        let weight = |reply: &Link| if reply.is_safe() { SAFE_REPLY_WEIGHT } else { 1 };
        let total = replies.iter().map(weight).sum::<u32>();
        let gone = PER_LINK_GONE * (self.graph.tangled_links() - rest.tangled_links()) as u32;
        let mut winning = 0;
        for reply in &replies {
            let (end, target) = rest.after(*reply, target);
            if self.search.bound(&end, target)? < target {
                winning += weight(reply);
                if gone + 100 * winning / total >= limit {
                    break;
                }
            }
        }
        Ok((100 * winning).checked_div(total).map_or(limit, |share| gone + share))
    }
}
