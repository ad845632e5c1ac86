//! The expert as an opponent for another program.
//!
//! Each line in is the board's width and height in dots, the budget's nodes, a seed, and the numbers of the
//! edges played so far. Each line out is the number of the expert's edge and the CPU seconds that it took.

use std::error::Error;

use dots_bots::Budget;
use dots_bots::dots::{Level, choose_with};
use dots_rules::{Grid, Position, Seat};

use crate::meter::timed;

pub fn serve() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let numbers: Vec<u32> = line?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let [width, height, nodes, seed, ref edges @ ..] = numbers[..] else {
            return Err("a line starts with a width, a height, the nodes and a seed".into());
        };
        let mut position = Position::new(Grid::new(width, height)?, Seat::Zero);
        for &edge in edges {
            position.play_edge(position.grid().edge_at(edge as usize).ok_or("no such edge")?)?;
        }
        let budget = Budget::DEFAULT.with_nodes(nodes.into());
        let (choice, seconds) = timed(|| choose_with(&position, Level::Expert, seed.into(), budget));
        println!("{} {seconds}", choice.ok_or("the game is over")?.edge.index());
    }
    Ok(())
}
