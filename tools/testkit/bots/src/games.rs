//! Games between Dots bots, for the tests and the benchmark.

use dots_bots::Budget;
use dots_bots::dots::{Level, choose_with};
use dots_rules::{Edge, Finish, Grid, Position, Seat};

/// Far below the default, which keeps many games quick and only makes a searching bot weaker.
pub const SMALL: Budget = Budget::DEFAULT.with_nodes(20_000);

/// Every level that a person might play like: all but `random`.
pub const LADDER: &[Level] = Level::ALL.split_at(1).1;

pub fn empty(width: u32, height: u32) -> Position {
    Position::new(Grid::new(width, height).expect("a legal size"), Seat::Zero)
}

/// Plays to the end, with a level for each seat.
pub fn play_out(start: &Position, levels: [Level; 2], seed: u64, budget: Budget) -> (Position, Vec<Edge>) {
    let (mut position, mut edges) = (start.clone(), Vec::new());
    while let Some(choice) = choose_with(&position, levels[position.turn().index()], seed, budget) {
        assert!(choice.nodes <= budget.nodes);
        position.play_edge(choice.edge).expect("a legal move");
        edges.push(choice.edge);
    }
    assert!(position.finish().is_some(), "the bot stopped before the end");
    (position, edges)
}

/// How many of `games` games `level` wins, with seats alternating and the game's number as its seed.
pub fn wins(start: &Position, level: Level, opponent: Level, games: u64, budget: Budget) -> usize {
    let is_won = |&game: &u64| {
        let seat = Seat::BOTH[game as usize % 2];
        let levels = Seat::BOTH.map(|at| if at == seat { level } else { opponent });
        play_out(start, levels, game, budget).0.finish() == Some(Finish::Won(seat))
    };
    (0..games).filter(is_won).count()
}
