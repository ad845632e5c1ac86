//! Learns the network's weights by temporal-difference learning on its own games.

extern crate std;

mod exam;
mod gradient;
mod openings;
mod self_play;

use alloc::vec::Vec;

use dots_rules::{Grid, Position, Seat};
use fastrand::Rng;

pub use self::exam::{guess_and_truth, verdicts_of_games};
use self::gradient::Learner;
pub use self::openings::write_book;
use super::coins::Coins;
use super::graph::Graph;
use super::link::Link;
use super::net::rows::{BIAS, GATE};
use super::net::{Net, STEPS};
use super::search::{Scope, Search};
use crate::Budget;

const REMEMBERED_LESSONS: usize = 100_000;
const BATCH: usize = 384;
/// A step follows each this many new lessons.
const LESSONS_PER_STEP: usize = 120;
/// A game starts with at most this many edges that chance has not decided.
const MOST_UNTRIED: f32 = 84.0;
const REPORTS: u32 = 20;
const EXAM_POSITIONS: usize = 1_000;
const EXAM_LINKS: usize = 20;

/// A graph, with the chance that the player on turn reaches `target`: at all, and by some of its links.
struct Lesson {
    graph: Graph,
    target: i32,
    chance: f32,
    links: Vec<(Link, f32)>,
}

/// Where a run of training starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// With random weights, and the shortest games.
    Nothing,
    /// With the weights that this program was built with, and games of every length.
    BuiltIn,
}

/// Now and then, `report` gets the games so far, the share of some solved positions whose winner the
/// network names, and the weights as `weights.bin` holds them.
pub fn train(start: Start, games: u32, mut report: impl FnMut(u32, f32, &[u8])) {
    let mut rng = Rng::with_seed(start as u64);
    let mut silent = |_| {};
    let nothing = Coins::new(&Position::new(Grid::new(2, 2).expect("a legal size"), Seat::Zero));
    let budget = Budget { nodes: u64::MAX, table_bytes: 8 << 20 };
    let mut solver = Search::new(&nothing, Scope::Exact, budget, &mut silent);
    let exam: Vec<_> = (0..EXAM_POSITIONS).map(|_| question(&mut solver, &mut rng)).collect();

    let (mut net, first_rate, first_untried) = match start {
        Start::Nothing => (untrained(&mut rng), 0.005, 24.0),
        Start::BuiltIn => (Net::new(), 0.0025, MOST_UNTRIED),
    };
    let mut learner = Learner::new(&net);
    let (mut lessons, mut count) = (Vec::new(), 0);
    for game in 1..=games {
        let progress = game as f32 / games as f32;
        // Early positions teach nothing until the later ones are understood.
        let most = (first_untried + 80.0 * progress).min(MOST_UNTRIED);
        // Long games cost the most, so they come up the least.
        let untried = 14 + ((most - 14.0) * rng.f32().min(rng.f32())) as u32;
        for lesson in self_play::play(&mut net, &mut solver, &mut rng, untried) {
            match lessons.get_mut(count % REMEMBERED_LESSONS) {
                Some(oldest) => *oldest = lesson,
                None => lessons.push(lesson),
            }
            count += 1;
            if count % LESSONS_PER_STEP == 0 {
                for _ in 0..BATCH {
                    learner.study(&mut net, &lessons[rng.u32(..lessons.len() as u32) as usize]);
                }
                learner.step(&mut net, first_rate * (1.0 - progress));
            }
        }
        if (games - game).is_multiple_of(games.div_ceil(REPORTS)) {
            let right =
                exam.iter().filter(|(graph, target, wins)| (net.guess(graph, *target) > 0.0) == *wins);
            report(game, right.count() as f32 / exam.len() as f32, &stored(&net));
        }
    }
}

fn untrained(rng: &mut Rng) -> Net {
    let mut net = Net::new();
    for (row, weights) in net.weights.iter_mut().enumerate() {
        let (middle, spread) = match row {
            ..GATE => (0.0, 0.18),
            GATE..BIAS => (0.3, 0.5),
            _ => (0.0, 0.4),
        };
        weights.fill_with(|| middle + spread * (2.0 * rng.f32() - 1.0));
    }
    net
}

/// A graph from random safe play, the margin that wins it, and whether the player on turn reaches that.
fn question(solver: &mut Search, rng: &mut Rng) -> (Graph, i32, bool) {
    loop {
        let graph = self_play::opening(rng, 26);
        if (EXAM_LINKS - 3..=EXAM_LINKS).contains(&graph.tangled_links()) {
            let target = graph.with_parity(1);
            let wins = solver.bound(&graph, target).is_ok_and(|bound| bound >= target);
            return (graph, target, wins);
        }
    }
}

fn stored(net: &Net) -> Vec<u8> {
    net.weights.as_flattened().iter().map(|weight| ((weight * STEPS).round() as i8).cast_unsigned()).collect()
}
