//! The board in strings-and-coins form: each open square is a coin, and each free edge a string that ties
//! it to its neighbour or to the ground. A coin is captured when its last string is cut.

use alloc::{vec, vec::Vec};

use dots_rules::Position;

use super::graph::Graph;
use super::link::{FIRST_JUNCTION, GROUND, Link, NOWHERE, Offer};

/// The strings that hold one coin.
#[derive(Clone, Copy, Default)]
struct Coin {
    strings: [u16; 4],
    count: u8,
}

#[derive(Clone)]
pub struct Coins {
    /// The two ends of each string, until it is cut.
    ends: Vec<Option<[u16; 2]>>,
    /// The entry at `GROUND` stays empty.
    coins: Vec<Coin>,
}

/// The cut that declines the last squares of a run, so that the opponent takes them and moves next.
#[derive(Clone, Copy)]
struct Handout {
    string: u16,
    squares: i32,
}

impl Coins {
    /// A string has its edge's number, and a coin its square's plus one.
    pub fn new(position: &Position) -> Self {
        let grid = position.grid();
        let mut coins = vec![Coin::default(); grid.square_count() as usize + 1];
        let mut strings = vec![None; grid.edge_count() as usize];
        for edge in position.free_edges() {
            let ends =
                grid.squares_beside(edge).map(|side| side.map_or(GROUND, |square| square.id() as u16 + 1));
            strings[edge.index()] = Some(ends);
            for end in ends.into_iter().filter(|&end| end != GROUND) {
                let coin = &mut coins[usize::from(end)];
                coin.strings[usize::from(coin.count)] = edge.index() as u16;
                coin.count += 1;
            }
        }
        Self { ends: strings, coins }
    }

    pub fn strings(&self) -> impl Iterator<Item = u16> {
        (0..).zip(&self.ends).filter_map(|(string, ends)| ends.map(|_| string))
    }

    /// Drawn or free.
    pub fn board_edges(&self) -> usize {
        self.ends.len()
    }

    pub fn open_squares(&self) -> i32 {
        self.coins.iter().map(|coin| i32::from(coin.count > 0)).sum()
    }

    pub fn captures(&self, string: u16) -> bool {
        self.has_end_held_by(string, 1)
    }

    /// Whether the cut leaves a coin on its last string.
    pub fn sacrifices(&self, string: u16) -> bool {
        self.has_end_held_by(string, 2)
    }

    /// Gives the number of coins captured.
    pub fn cut(&mut self, string: u16) -> i32 {
        let mut captured = 0;
        for end in self.ends[usize::from(string)].take().into_iter().flatten() {
            let coin = &mut self.coins[usize::from(end)];
            if let Some(at) = coin.strings[..coin.count.into()].iter().position(|&held| held == string) {
                coin.count -= 1;
                coin.strings[at] = coin.strings[usize::from(coin.count)];
                captured += i32::from(coin.count == 0);
            }
        }
        captured
    }

    /// What the player on turn can capture, and the graph that remains when all of it is gone.
    pub fn settle(&self) -> (Offer, Graph) {
        let (rest, _) = self.capture_all(&[]);
        let offer = Offer {
            squares: self.open_squares() - rest.open_squares(),
            handout: self.handout(&rest).map(|handout| handout.squares),
        };
        (offer, graph_of(&rest.openings()))
    }

    /// A few cuts, of which one is sure to be a best move.
    ///
    /// A run of captures is always played to its end, or to its last two squares (four, of a loop). So
    /// there is one sensible move until those remain, and then two: take them, or hand them out. With
    /// nothing to capture there is one for each link, cheapest first.
    pub fn sensible_moves(&self) -> Vec<u16> {
        let (rest, run) = self.capture_all(&[]);
        let Some(&capture) = run.first() else {
            let mut openings = self.openings();
            let graph = graph_of(&openings);
            openings.sort_unstable_by_key(|&(link, string)| (graph.price(link), string));
            return openings.into_iter().map(|(_, string)| string).collect();
        };
        let Some(handout) = self.handout(&rest) else { return vec![capture] };
        let spared: Vec<u16> = self
            .ends_of(handout.string)
            .filter(|&end| rest.held(end).is_empty())
            .filter_map(|end| self.held(end).iter().copied().find(|&string| string != handout.string))
            .collect();
        match self.capture_all(&spared).1.first() {
            Some(&harmless) => vec![harmless],
            None => vec![capture, handout.string],
        }
    }

    fn held(&self, coin: u16) -> &[u16] {
        let coin = &self.coins[usize::from(coin)];
        &coin.strings[..coin.count.into()]
    }

    fn ends_of(&self, string: u16) -> impl Iterator<Item = u16> + use<> {
        self.ends[usize::from(string)].into_iter().flatten()
    }

    fn has_end_held_by(&self, string: u16, count: usize) -> bool {
        self.ends_of(string).any(|end| self.held(end).len() == count)
    }

    /// The board after every capture that cuts no `spared` string, and those cuts in order.
    fn capture_all(&self, spared: &[u16]) -> (Self, Vec<u16>) {
        let (mut rest, mut run) = (self.clone(), Vec::new());
        for mut coin in 1..self.coins.len() as u16 {
            while let &[string] = rest.held(coin)
                && !spared.contains(&string)
            {
                coin = rest.across(string, coin);
                rest.cut(string);
                run.push(string);
            }
        }
        (rest, run)
    }

    fn across(&self, string: u16, coin: u16) -> u16 {
        self.ends_of(string).fold(coin, |other, end| other ^ end)
    }

    /// The cheapest way to decline, given the `rest` that capturing everything leaves.
    ///
    /// Any string of the run that does not capture yet will do. One that hangs from the ground or from
    /// the rest hands out two squares; one with capturable squares on both sides hands out four.
    fn handout(&self, rest: &Self) -> Option<Handout> {
        let in_run = |&string: &u16| rest.ends[usize::from(string)].is_none();
        let stays = |end: u16| end == GROUND || !rest.held(end).is_empty();
        self.strings()
            .filter(in_run)
            .filter(|&string| !self.captures(string))
            .map(|string| Handout { string, squares: if self.ends_of(string).any(stays) { 2 } else { 4 } })
            .min_by_key(|handout| handout.squares)
    }

    /// Every link of a board with nothing to capture, with the string that opens it best.
    pub fn openings(&self) -> Vec<(Link, u16)> {
        let mut junctions = vec![GROUND; self.coins.len()];
        let crowded = junctions.iter_mut().zip(&self.coins).filter(|(_, coin)| coin.count > 2);
        for (number, (junction, _)) in (FIRST_JUNCTION..).zip(crowded) {
            *junction = number;
        }
        let mut walked = vec![false; self.ends.len()];
        let mut links = Vec::new();
        for start in self.strings() {
            if core::mem::replace(&mut walked[usize::from(start)], true) {
                continue;
            }
            let (mut ends, mut squares, mut opening) = ([NOWHERE; 2], 0, start);
            for (side, mut coin) in self.ends_of(start).enumerate() {
                let mut string = start;
                while let &[a, b] = self.held(coin) {
                    squares += 1;
                    string ^= a ^ b;
                    if string == start {
                        break;
                    }
                    walked[usize::from(string)] = true;
                    coin = self.across(string, coin);
                    if self.held(coin).len() == 2 {
                        opening = string;
                    }
                }
                if self.held(coin).len() == 2 {
                    break;
                }
                ends[side] = junctions[usize::from(coin)];
            }
            links.push((Link::new(ends, squares), opening));
        }
        links
    }
}

fn graph_of(openings: &[(Link, u16)]) -> Graph {
    Graph::new(openings.iter().map(|&(link, _)| link))
}
