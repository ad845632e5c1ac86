//! A position with nothing to capture, with every chain collapsed into one link.
//!
//! What remains of the board are its junctions (squares with three or four free edges) and the chains
//! between them. A whole turn is then one step: the player removes a link, and the opponent is offered its
//! squares and moves next. Cuts within a chain differ only where the middle one of two squares forbids a
//! double deal, and that one is never worse.

use alloc::{vec, vec::Vec};

use super::junction::{Arm, Junction};
use super::link::{FIRST_JUNCTION, LONG, Link, NOWHERE, Offer};

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Indexed by end. The entries below `FIRST_JUNCTION` absorb the writes meant for ends that are no
    /// junction, and mean nothing.
    ends: Vec<Junction>,
    lone_links: Vec<Link>,
    /// The squares in the links and at the junctions.
    pub squares: i32,
}

impl Graph {
    /// The links must number their junctions without gaps.
    pub fn new(links: impl Iterator<Item = Link> + Clone) -> Self {
        let last_end = links.clone().fold(NOWHERE, |last, link| last.max(link.ends[1]));
        let mut graph = Self {
            ends: vec![Junction::BARE; usize::from(last_end) + 1],
            lone_links: Vec::new(),
            squares: (last_end - NOWHERE).into(),
        };
        for link in links {
            graph.squares += i32::from(link.squares);
            graph.relink(link.ends.map(|end| (end, Arm::NONE)), link.squares);
        }
        graph
    }

    /// Becomes a copy of `other`, without allocating anew.
    pub fn copy_from(&mut self, other: &Self) {
        self.ends.clone_from(&other.ends);
        self.lone_links.clone_from(&other.lone_links);
        self.squares = other.squares;
    }

    /// In the order of their numbers, from `FIRST_JUNCTION`.
    pub fn junctions(&self) -> &[Junction] {
        &self.ends[FIRST_JUNCTION.into()..]
    }

    pub fn lone_links(&self) -> &[Link] {
        &self.lone_links
    }

    /// Every link once, but a ring twice.
    pub fn for_each_link(&self, mut visit: impl FnMut(Link)) {
        self.lone_links.iter().copied().for_each(&mut visit);
        for (end, junction) in (FIRST_JUNCTION..).zip(self.junctions()) {
            for Arm { to, squares } in junction.0 {
                if to <= end && to != NOWHERE {
                    visit(Link { ends: [to, end], squares });
                }
            }
        }
    }

    pub fn count_links(&self, is_counted: fn(Link) -> bool) -> usize {
        let mut count = 0;
        self.for_each_link(|link| count += usize::from(is_counted(link)));
        count
    }

    /// How many links touch a junction. Each about doubles an exact search.
    #[inline(never)]
    pub fn tangled_links(&self) -> usize {
        self.count_links(|link| !link.is_lone())
    }

    /// The links that leave their taker no double deal, each kind once.
    #[inline(never)]
    pub fn short_links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        self.for_each_link(|link| {
            if link.squares < LONG && !links.iter().rev().take(3).any(|&listed| listed == link) {
                links.push(link);
            }
        });
        links
    }

    /// The least possible margin that reaches `target`. A margin has the parity of the squares that are left.
    pub fn with_parity(&self, target: i32) -> i32 {
        target + ((target ^ self.squares) & 1)
    }

    /// What a short link leaves to its taker, and the margin there that keeps its opener from `target`.
    #[inline(never)]
    pub fn after(&self, link: Link, target: i32) -> (Self, i32) {
        let mut rest = self.clone();
        let given = rest.open(link).squares;
        let target = rest.with_parity(1 - target - given);
        (rest, target)
    }

    /// Orders links from the one that gives away least. A loop counts as a chain two squares shorter, as
    /// keeping control costs its taker two more.
    pub fn price(&self, link: Link) -> u16 {
        if link.is_loop() {
            return 2 * link.squares - 3;
        }
        2 * (link.squares + self.stem_of(link).map_or(0, |stem| 1 + stem.squares))
    }

    /// Whether a shorter link between the same ends is at least as good to open.
    ///
    /// Of two long chains, or two lone short ones, it is: the games that remain have the same moves, and
    /// differ only in who gets the surplus squares.
    pub fn is_dominated(&self, link: Link) -> bool {
        let [a, b] = link.ends;
        if link.is_lone() {
            let shorter = if link.squares < LONG { 1 } else { LONG }..link.squares;
            self.lone_links.iter().any(|rival| rival.ends == link.ends && shorter.contains(&rival.squares))
        } else {
            let is_rival = |arm: &Arm| arm.to == a && (LONG..link.squares).contains(&arm.squares);
            link.squares > LONG && self.ends[usize::from(b)].0.iter().any(is_rival)
        }
    }

    /// Opens a link, and removes all that can then be captured.
    #[inline(always)]
    pub fn open(&mut self, link: Link) -> Offer {
        let mut offer = link.offer();
        let stem = self.stem_of(link);
        self.remove(link);
        if let Some(stem) = stem {
            offer.squares += 1 + i32::from(stem.squares);
            self.remove(stem);
        }
        // The higher end goes first, so that the lower keeps its number.
        let [low, high] = stem.unwrap_or(link).ends;
        self.dissolve(high);
        if low != high {
            self.dissolve(low);
        }
        self.squares -= offer.squares;
        offer
    }

    /// The value to the player on turn if both always open the cheapest link, and double-deal exactly
    /// when that pays.
    pub fn estimate(&self) -> i32 {
        let mut rest = self.clone();
        let mut offers = Vec::new();
        while let Some(link) = rest.cheapest_link() {
            offers.push(rest.open(link));
        }
        offers.iter().rev().fold(0, |rest, offer| -offer.worth(rest))
    }

    fn cheapest_link(&self) -> Option<Link> {
        let (mut cheapest, mut least) = (None, u16::MAX);
        self.for_each_link(|link| {
            let price = self.price(link);
            if price < least {
                (cheapest, least) = (Some(link), price);
            }
        });
        cheapest
    }

    /// If the link is a ring with just one other link at its junction: that stem, which falls with it.
    fn stem_of(&self, ring: Link) -> Option<Link> {
        let [end, other] = ring.ends;
        if end != other || ring.is_lone() {
            return None;
        }
        let junction = self.ends[usize::from(end)];
        let stem = junction.0.into_iter().find(|arm| arm.to != end)?;
        (!junction.has_arms(4)).then_some(Link::new([stem.to, end], stem.squares))
    }

    #[inline(always)]
    fn remove(&mut self, link: Link) {
        let Link { ends: [a, b], squares } = link;
        if !link.is_lone() {
            self.ends[usize::from(a)].remove(Arm { to: b, squares });
            self.ends[usize::from(b)].remove(Arm { to: a, squares });
        } else if let Some(at) = self.lone_links.iter().position(|&lone| lone == link) {
            self.lone_links.swap_remove(at);
        }
    }

    /// Adds a link of `squares` squares, which are counted already, in place of an arm at each end.
    #[inline(always)]
    fn relink(&mut self, [(a, old_at_a), (b, old_at_b)]: [(u16, Arm); 2], squares: u16) {
        self.ends[usize::from(a)].replace(old_at_a, Arm { to: b, squares });
        self.ends[usize::from(b)].replace(old_at_b, Arm { to: a, squares });
        if a.max(b) < FIRST_JUNCTION {
            self.add_lone(Link { ends: [a, b], squares });
        }
    }

    /// Two equal short chains on their own cancel: either player can answer the one with the other.
    fn add_lone(&mut self, link: Link) {
        if link.squares < LONG && self.lone_links.contains(&link) {
            self.remove(link);
            self.squares -= 2 * i32::from(link.squares);
        } else {
            self.lone_links.push(link);
        }
    }

    /// Removes a junction that has fewer than three arms left, and joins any two into one link. The last
    /// junction takes over its number.
    #[inline(always)]
    fn dissolve(&mut self, end: u16) {
        let junction = self.ends[usize::from(end)];
        if (end < FIRST_JUNCTION) | junction.has_arms(3) {
            return;
        }
        let [head, tail, ..] = junction.0;
        if head.to == end {
            self.add_lone(Link::new([NOWHERE; 2], head.squares + 1));
        } else if junction.has_arms(2) {
            let far_ends = [head, tail].map(|arm| (arm.to, Arm { to: end, ..arm }));
            self.relink(far_ends, head.squares + 1 + tail.squares);
        }

        let last = self.ends.len() - 1;
        for arm in self.ends[last].0 {
            self.ends[usize::from(arm.to)].redirect(last as u16, end);
        }
        self.ends.swap_remove(end.into());
    }
}
