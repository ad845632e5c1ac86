use alloc::vec::Vec;

use dots_rules::{Edge, Position, Refusal, Seat};

use super::coins::Coins;
use super::margin_to_draw;
use super::search::{Scope, Search};
use super::solver::is_too_large;
use crate::budget::{Budget, Spent};

/// Where a game was lost. Indexes count the given edges from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The loser's last chance: `better` would have kept at least a draw, and the edge at `index` did not.
    LostAt { index: usize, better: Edge },
    /// No move is to blame: the loser never had a chance, or still had one when the game stopped.
    NoMistake,
    /// The budget ran out. The loser had no chance from the edge at `index` on; earlier ones are unchecked.
    LostBefore { index: usize },
    /// The game stopped too early for the budget to judge its last position.
    Unknown,
}

/// Solves a game backwards, from the end of `edges` towards `start`, to find the move that lost it.
pub fn losing_move(start: &Position, edges: &[Edge], loser: Seat, budget: Budget) -> Result<Review, Refusal> {
    let mut positions = Vec::new();
    let mut end = start.clone();
    for &edge in edges {
        positions.push(end.clone());
        end.play_edge(edge)?;
    }

    let mut silent = |_| {};
    let mut search = Search::new(&Coins::new(start), Scope::Exact, budget, &mut silent);
    match is_lost(&mut search, &end, loser) {
        Ok(true) => {}
        Ok(false) => return Ok(Review::NoMistake),
        Err(Spent) => return Ok(Review::Unknown),
    }
    for (index, position) in positions.iter().enumerate().rev().filter(|(_, at)| at.turn() == loser) {
        match reaching(&mut search, position, margin_to_draw(position)) {
            Ok(None) => {}
            Ok(Some(better)) => return Ok(Review::LostAt { index, better }),
            Err(Spent) => return Ok(Review::LostBefore { index: index + 1 }),
        }
    }
    Ok(Review::NoMistake)
}

fn is_lost(search: &mut Search, position: &Position, seat: Seat) -> Result<bool, Spent> {
    Ok(if position.finish().is_some() {
        position.score(seat) < position.score(seat.other())
    } else if position.turn() == seat {
        reaching(search, position, margin_to_draw(position))?.is_none()
    } else {
        reaching(search, position, margin_to_draw(position) + 1)?.is_some()
    })
}

/// An edge with which the seat on turn reaches `margin`.
fn reaching(search: &mut Search, position: &Position, margin: i32) -> Result<Option<Edge>, Spent> {
    let coins = Coins::new(position);
    if is_too_large(&coins.settle().1) {
        return Err(Spent);
    }
    for string in coins.sensible_moves() {
        if search.after_cut(&coins, string, margin)? >= margin {
            return Ok(position.grid().edge_at(string.into()));
        }
    }
    Ok(None)
}
