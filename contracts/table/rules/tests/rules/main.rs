mod channel;
mod clock;
mod delegate;
mod dispute;
mod offer;
mod outcome;
mod packing;
mod pool;

use dots_table_rules::{Referee, Seat, Signer, Standing, Terms};

const START: u64 = 1_000;
const DEADLINE: u64 = START + 60;
const ALICE: Signer = Signer::Player(Seat::Zero);
const BOB: Signer = Signer::Player(Seat::One);

fn unclocked() -> Referee {
    Referee::new(Terms::CASUAL, START)
}

fn clocked() -> Referee {
    Referee::new(Terms::new(Some(60), false).unwrap(), START)
}

fn ranked() -> Referee {
    Referee::new(Terms::new(Some(60), true).unwrap(), START)
}

/// A board on which the seats have taken turns, seat 0 first.
fn after(move_count: u32) -> Standing {
    Standing { turn: Seat::BOTH[move_count as usize % 2], move_count, ..Standing::opening(Seat::Zero) }
}
