//! The expert as an opponent for another program, on 5x5 boxes.
//!
//! Each line in is a seed and the numbers of the edges played so far. Each line out is the number of the
//! expert's edge and the seconds that it took.

use std::error::Error;

use dots_bots::dots::{Level, choose};
use testkit_bots::games::empty;

use crate::meter::timed;

pub fn serve() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        let seed = words.next().ok_or("a line starts with a seed")?.parse()?;
        let mut position = empty(6, 6);
        for word in words {
            position.play_edge(position.grid().edge_at(word.parse()?).ok_or("no such edge")?)?;
        }
        let (edge, seconds) = timed(|| choose(&position, Level::Expert, seed));
        println!("{} {seconds}", edge.ok_or("the game is over")?.index());
    }
    Ok(())
}
