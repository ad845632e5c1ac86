//! What wins Dots, in the order in which each idea needs the one before.

use dots_match::games::Dots;
use dots_match::{Board, GameInfo, Result, Seat, notation};

use super::exercise::Exercise;
use super::idea::Kind;
use super::puzzles::compose;
use crate::prelude::*;

const CHAINS: &str = "A chain is a line of squares that have two sides each. Draw a third side anywhere in \
    it, and your opponent takes them all, but must then draw one more edge. No edge here is safe. Give away \
    the shorter chain, and the longer one comes to you.";
const DOUBLE_DEAL: &str = "Your opponent has opened a chain of three. Take it all, and you must open the chain \
    of six. So take one square, then draw the far end of the chain. That is a double-deal: your opponent gets \
    two squares and has to move, and you keep control.";
const LONG_CHAIN_RULE: &str = "A chain of three or more is long, and whoever must open the first one usually \
    loses. The first player wants the dots plus the long chains to be even; the second wants them odd. You \
    went first, and there are 12 dots. Will you make one long chain, or two?";
const SACRIFICE: &str = "When the count is against you, a safe edge only brings the loss nearer. Giving away \
    a square or two can break up a chain, or change who runs out of safe edges first. No safe edge wins \
    here. Find the sacrifice that does.";

/// The lessons of Dots, in the order to take them.
pub fn lessons() -> Result<Vec<Exercise>> {
    let (grid, sacrifice) = compose(Kind::Sacrifice, (4, 4), 0)?;
    Ok(vec![
        drawn("Chains", CHAINS, "4x3", "B1d A2r A3r B2r B3r C3r D2d D1d C1r")?,
        drawn(
            "The double-deal",
            DOUBLE_DEAL,
            "4x4",
            "A1r B1r C1r A2r B2r C2r A3r B3r A4r B4r C4r D2d D3d A1d",
        )?,
        drawn("The long-chain rule", LONG_CHAIN_RULE, "4x3", "A1r B1r C1r A3r B3r C3r A2r B2r")?,
        Exercise::new("The sacrifice".into(), SACRIFICE, grid, &sacrifice)?,
    ])
}

fn drawn(title: &str, text: &'static str, size: &str, moves: &str) -> Result<Exercise> {
    let grid = notation::size(size)?;
    let mut board = Board::new(GameInfo::of::<Dots>(), Some(grid), Seat::Zero)?;
    for name in moves.split(' ') {
        board = board.after_turn(&notation::moves(name, &board)?)?;
    }
    let edges: Vec<_> = board.own_steps::<Dots>().iter().flat_map(|step| step.made.on(grid)).collect();
    Exercise::new(title.into(), text, grid, &edges)
}
