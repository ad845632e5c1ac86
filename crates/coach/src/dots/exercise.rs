use dots_match::games::dots::{Dots, Ends};
use dots_match::{Board, GameInfo, Grid, Result, Seat};
use dots_rules::Edge;

use crate::prelude::*;

/// A position in which seat 0 is on turn and can win, by one idea only.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// Its heading.
    pub title: String,
    /// What to know, and what to do.
    pub text: &'static str,
    /// The position to play from.
    pub board: Board,
}

impl Exercise {
    pub(super) fn new(title: String, text: &'static str, grid: Grid, edges: &[Edge]) -> Result<Self> {
        let started_by = |seat| {
            Board::new(GameInfo::of::<Dots>(), Some(grid), seat)?
                .then(edges.iter().map(|edge| Ends::of(grid, *edge)))
        };
        // If seat 0's start leaves seat 1 on turn, then seat 1's start leaves seat 0.
        Ok(Self { title, text, board: started_by(started_by(Seat::Zero)?.standing().turn)? })
    }
}
