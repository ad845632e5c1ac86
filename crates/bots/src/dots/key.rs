//! A hash of a graph's shape, which does not depend on where its parts lie on the board.
//!
//! That covers the board's eight symmetries and far more, such as moved or bent components. Junctions
//! are coloured by their surroundings, round by round, until no two have the same colour. Each link is
//! then the product of three random-looking numbers, for its ends and its length, and the key is their
//! sum. That polynomial describes the graph in full, so two different graphs share a key only by an
//! accident of 64-bit arithmetic. Stopping at a tie would confuse some of them every time.

use alloc::boxed::Box;

use fastrand::Rng;

use super::graph::Graph;
use super::junction::Junction;
use super::link::{FIRST_JUNCTION, GROUND, NOWHERE, ROOM};
use crate::chance::mix;

const GROUND_COLOUR: u64 = 0x243f_6a88_85a3_08d3;
const LOOP_COLOUR: u64 = 0x1319_8a2e_0370_7345;
const CHAIN_COLOUR: u64 = 0x082e_fa98_ec4e_6c89;
/// What every junction looks like to its neighbours in the first round.
const FIRST_COLOUR: u64 = 0xa409_3822_299f_31d1;

const ROUGH_ROUNDS: usize = 2;
const FIRST: usize = FIRST_JUNCTION as usize;

/// The junctions that have the colour of an earlier one.
struct Ties {
    count: usize,
    /// The one with the lowest colour, which is the same junction in every copy of a shape.
    lowest: usize,
}

/// A colour for each end. A missing arm leads to zero.
type Colours = [u64; ROOM];

/// Scratch space for keys.
pub struct Colouring {
    /// A number for each length of link.
    lengths: [u64; ROOM],
    /// The first never changes. Rounds write the other two in turn.
    colours: [Colours; 3],
    /// By a few bits of a colour, the last round that had such a colour. A stale match only costs a scan.
    seen_in: [u8; ROOM],
    round: u8,
}

impl Colouring {
    pub fn new() -> Box<Self> {
        let mut rng = Rng::with_seed(0);
        let mut first = [FIRST_COLOUR; ROOM];
        first[usize::from(GROUND)] = GROUND_COLOUR;
        first[usize::from(NOWHERE)] = 0;
        let lengths = core::array::from_fn(|_| rng.u64(..) | 1);
        Box::new(Self { lengths, colours: [first; 3], seen_in: [0; ROOM], round: 0 })
    }

    pub fn key(&mut self, graph: &Graph) -> u64 {
        self.key_within(graph, usize::MAX)
    }

    /// Quicker on a large graph, but may confuse two that look alike from every junction.
    pub fn rough_key(&mut self, graph: &Graph) -> u64 {
        self.key_within(graph, ROUGH_ROUNDS)
    }

    fn key_within(&mut self, graph: &Graph, rounds: usize) -> u64 {
        let (mut current, mut last_count) = (0, usize::MAX);
        for round in 0..rounds {
            let previous = core::mem::replace(&mut current, 1 + round % 2);
            let Some(ties) = self.recolour(graph, previous, current) else { break };
            if ties.count >= last_count {
                // Another round did not tell them apart, so they are all but surely interchangeable.
                let colour = &mut self.colours[current][ties.lowest];
                *colour = mix(!*colour);
                if ties.count == 1 {
                    break;
                }
            }
            last_count = ties.count;
        }

        let (colours, mut key) = (&self.colours[current], 0_u64);
        for (junction, colour) in graph.junctions().iter().zip(&colours[FIRST..]) {
            key = key.wrapping_add(colour.wrapping_mul(self.surroundings(junction, colours)));
        }
        for link in graph.lone_links() {
            let colour = if link.is_loop() { LOOP_COLOUR } else { CHAIN_COLOUR };
            key = key.wrapping_add(colour.wrapping_mul(self.lengths[usize::from(link.squares)]));
        }
        key
    }

    fn surroundings(&self, junction: &Junction, colours: &Colours) -> u64 {
        junction.0.iter().fold(0, |sum, arm| {
            let length = self.lengths[usize::from(arm.squares) % ROOM];
            sum.wrapping_add(length.wrapping_mul(colours[usize::from(arm.to) % ROOM]))
        })
    }

    /// One round, from the colours at `previous` to those at `current`.
    fn recolour(&mut self, graph: &Graph, previous: usize, current: usize) -> Option<Ties> {
        self.round = self.round.wrapping_add(1);
        let mut ties = None::<Ties>;
        for (end, junction) in (FIRST..ROOM).zip(graph.junctions()) {
            let old = &self.colours[previous];
            let colour = mix(old[end].wrapping_add(self.surroundings(junction, old)));
            let new = &mut self.colours[current];
            new[end] = colour;
            let last_seen = core::mem::replace(&mut self.seen_in[colour as usize % ROOM], self.round);
            if last_seen == self.round && new[FIRST..end].contains(&colour) {
                let ties = ties.get_or_insert(Ties { count: 0, lowest: end });
                ties.count += 1;
                if colour < new[ties.lowest] {
                    ties.lowest = end;
                }
            }
        }
        ties
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::chance::shuffle;
    use crate::dots::link::Link;

    /// Cycles of junctions, each also tied to the ground, numbered in the seed's order.
    fn wheels(sizes: &[u16], seed: u64) -> Graph {
        let mut numbers: Vec<u16> = (FIRST_JUNCTION..FIRST_JUNCTION + sizes.iter().sum::<u16>()).collect();
        shuffle(&mut numbers, seed, 0);
        let mut links = Vec::new();
        for &size in sizes {
            let rim = numbers.split_off(numbers.len() - usize::from(size));
            for (&end, &next) in rim.iter().zip(rim.iter().cycle().skip(1)) {
                links.extend([Link::new([end, next], 0), Link::new([end, GROUND], 0)]);
            }
        }
        Graph::new(links.into_iter())
    }

    #[test]
    fn the_numbering_of_junctions_does_not_matter() {
        let mut colouring = Colouring::new();
        let key = colouring.key(&wheels(&[4, 4], 0));
        for seed in 1..50 {
            assert_eq!(colouring.key(&wheels(&[4, 4], seed)), key);
        }
    }

    #[test]
    fn graphs_that_look_alike_from_every_junction_have_different_keys() {
        let mut colouring = Colouring::new();
        let (one, two) = (wheels(&[8], 0), wheels(&[4, 4], 0));
        assert_ne!(colouring.key(&one), colouring.key(&two));
    }
}
