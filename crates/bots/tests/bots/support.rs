//! Positions to test on.

use dots_bots::dots::{Level, choose};
use dots_rules::{Dot, Position};
use testkit_bots::games::empty;

pub fn after(mut position: Position, moves: impl IntoIterator<Item = (Dot, Dot)>) -> Position {
    for (from, to) in moves {
        position.play(position.turn(), from, to).unwrap();
    }
    position
}

/// Lets one level play both seats until `free` edges are left.
pub fn played_down_to(mut position: Position, free: usize, level: Level, seed: u64) -> Position {
    while position.free_edges().count() > free {
        position.play_edge(choose(&position, level, seed).unwrap()).unwrap();
    }
    position
}

/// A board drawn with `+` for dots, and `-` and `|` for edges.
pub fn drawn(rows: &[&str]) -> Position {
    let start = empty(rows[0].len().div_ceil(2) as u32, rows.len().div_ceil(2) as u32);
    let moves = (0..).zip(rows).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .filter(|(_, mark)| "-|".contains(*mark))
            .map(move |(x, _): (u32, _)| ((x / 2, y / 2), (x.div_ceil(2), u32::div_ceil(y, 2))))
    });
    after(start, moves)
}

/// Boards of many shapes with up to 18 free edges: quiet ones, ones in the middle of a run, and random
/// ones with several chains open at once.
pub fn small_positions(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (width, height) = [(4, 4), (5, 4), (5, 5), (6, 3), (9, 2), (3, 7), (6, 5)][rng.usize(..7)];
        let free = rng.usize(8..=18);
        let level = [Level::Random, Level::Greedy, Level::Greedy, Level::Chain][rng.usize(..4)];
        let careless_moves = rng.usize(..3);
        let position = played_down_to(empty(width, height), free + careless_moves, level, seed);
        played_down_to(position, free, Level::Random, seed)
    })
}
