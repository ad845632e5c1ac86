//! A small graph neural network that guesses whether the player on turn reaches a margin, and by which link.
//!
//! Each junction has a vector, and so has the whole graph. In each round a junction hears from its
//! neighbours and from the whole, and the whole from the junctions. Like a key, a guess does not depend on
//! where the parts lie on the board. The `training` module learns the weights by self-play.

pub mod features;
pub mod rows;
pub mod vector;

use alloc::{vec, vec::Vec};

use self::rows::*;
use self::vector::*;
use super::graph::Graph;
use super::link::{FIRST_JUNCTION, GROUND, Link};

/// The network has seen no larger game.
pub const MOST_SQUARES: i32 = 49;
/// A stored weight is a signed byte, in steps of one over this.
pub const STEPS: f32 = 32.0;
/// How much each junction counts for the whole.
pub const SHARE: f32 = 0.25;

pub const FIRST: usize = FIRST_JUNCTION as usize;
pub const ENDS: usize = FIRST + MOST_SQUARES as usize;

static LEARNT: &[u8; ROWS * WIDTH] = include_bytes!("weights.bin");

/// The vectors before a round, or after the last.
#[derive(Clone)]
pub struct Layer {
    /// By end. Those that are no junction stay zero.
    pub junctions: [Vector; ENDS],
    pub whole: Vector,
    /// What each junction heard from its neighbours in the round, and the whole from the junctions.
    pub heard: [Vector; ENDS],
    pub whole_heard: Vector,
}

/// The weights, and what they made of the last graph.
pub struct Net {
    pub weights: Vec<Vector>,
    pub layers: Vec<Layer>,
    pub parity: usize,
    /// By end, what it brings to a link.
    link_ends: [Vector; ENDS],
}

impl Net {
    pub fn new() -> Self {
        let rows = LEARNT.as_chunks::<WIDTH>().0.iter();
        let layer = Layer { junctions: [ZERO; ENDS], whole: ZERO, heard: [ZERO; ENDS], whole_heard: ZERO };
        Self {
            weights: rows.map(|row| row.map(|byte| f32::from(byte.cast_signed()) / STEPS)).collect(),
            layers: vec![layer; ROUNDS + 1],
            parity: 0,
            link_ends: [ZERO; ENDS],
        }
    }

    /// The log-odds that the player on turn reaches `target`, which has the parity of the graph's squares.
    /// Those are at most `MOST_SQUARES`.
    pub fn guess(&mut self, graph: &Graph, target: i32) -> f32 {
        self.read(graph, target);
        for round in 0..ROUNDS {
            self.pass_messages(graph, round);
        }
        (0..2).map(|half| dot(self.verdict(half), &self.weights[VERDICT_OUT + 2 * self.parity + half])).sum()
    }

    /// Readies `gain` for the graph of the last guess.
    pub fn weigh_links(&mut self, graph: &Graph) {
        let (weights, last) = (&self.weights, &self.layers[ROUNDS]);
        let whole = plus_mapped(ZERO, &last.whole, &weights[LINK_FROM_WHOLE..]);
        self.link_ends[usize::from(GROUND)] = sum(whole, &weights[LINK_GROUND]);
        for end in FIRST..FIRST + graph.junctions().len() {
            self.link_ends[end] = plus_mapped(whole, &last.junctions[end], &weights[LINK_FROM_END..]);
        }
    }

    /// What opening a short link adds to the guess.
    pub fn gain(&self, link: Link) -> f32 {
        dot(self.link(link), &self.weights[LINK_OUT + self.parity])
    }

    pub fn link(&self, link: Link) -> Vector {
        let [a, b] = link.ends.map(|end| &self.link_ends[usize::from(end)]);
        rectified(sum(sum(self.weights[features::link_row(link)], a), b))
    }

    pub fn verdict(&self, half: usize) -> Vector {
        let bias = self.weights[VERDICT_BIAS + 2 * self.parity + half];
        rectified(plus_mapped(bias, &self.layers[ROUNDS].whole, &self.weights[VERDICT + half * WIDTH..]))
    }

    fn read(&mut self, graph: &Graph, target: i32) {
        let (weights, Layer { junctions, whole, .. }) = (&self.weights, &mut self.layers[0]);
        self.parity = features::parity(graph);
        *whole = ZERO;
        features::of_whole(graph, target, self.parity, |row, amount| {
            *whole = plus_scaled(*whole, amount, &weights[row]);
        });
        junctions[..FIRST + graph.junctions().len()].fill(ZERO);
        features::of_junctions(graph, |end, row, amount| {
            junctions[end] = plus_scaled(junctions[end], amount, &weights[row]);
        });
    }

    fn pass_messages(&mut self, graph: &Graph, round: usize) {
        let (weights, [old, new, ..]) = (&self.weights, &mut self.layers[round..]) else { return };
        let matrix = |block: usize| &weights[block + round * WIDTH..][..WIDTH];
        let gates = &weights[GATE + round * LENGTHS..][..LENGTHS];
        for (heard, junction) in old.heard[FIRST..].iter_mut().zip(graph.junctions()) {
            *heard = junction.0.iter().fold(ZERO, |heard, arm| {
                sum(
                    heard,
                    &product(gates[features::length(arm.squares)], &old.junctions[usize::from(arm.to)]),
                )
            });
        }
        let shared = plus_mapped(weights[BIAS + round], &old.whole, matrix(FROM_WHOLE));
        let mut changes = ZERO;
        for end in FIRST..FIRST + graph.junctions().len() {
            let own = plus_mapped(shared, &old.junctions[end], matrix(OWN));
            let change = rectified(sum(own, &plus_mapped(ZERO, &old.heard[end], matrix(FROM_NEIGHBOURS))));
            new.junctions[end] = sum(change, &old.junctions[end]);
            changes = plus_scaled(changes, SHARE, &change);
        }
        old.whole_heard = changes;
        let own = plus_mapped(weights[WHOLE_BIAS + round], &old.whole, matrix(WHOLE_OWN));
        new.whole = sum(rectified(plus_mapped(own, &changes, matrix(WHOLE_FROM_JUNCTIONS))), &old.whole);
    }
}
