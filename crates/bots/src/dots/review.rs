use alloc::vec::Vec;

use dots_rules::{Edge, Position, Refusal, Seat};

use super::coins::Coins;
use super::margin_to_draw;
use super::search::{Scope, Search};
use super::solver::is_too_large;
use crate::budget::{Budget, Spent};
use crate::progress::Progress;

/// Where a game was lost. Indexes count the given edges from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The loser's last chance: `better` would have kept at least a draw, and the edge at `index` did not.
    LostAt {
        /// The losing move.
        index: usize,
        /// What to draw instead.
        better: Edge,
    },
    /// No move is to blame: the loser never had a chance, or still had one when the game stopped.
    NoMistake,
    /// The budget ran out. The loser had no chance from the edge at `index` on; earlier ones are unchecked.
    LostBefore {
        /// The earliest move that was checked.
        index: usize,
    },
    /// The game stopped too early for the budget to judge its last position.
    Unknown,
}

/// Solves a game backwards, from the end of `edges` towards `start`, to find the move that lost it.
pub fn losing_move(start: &Position, edges: &[Edge], loser: Seat, budget: Budget) -> Result<Review, Refusal> {
    let (positions, end) = replayed(start, edges)?;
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

/// One edge of a game. Values are the mover's margin at the end of the game, with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// With a best edge.
    pub best: i32,
    /// With the edge that was drawn.
    pub played: i32,
    /// A best edge, if the one drawn was not.
    pub better: Option<Edge>,
}

/// Judges a game's edges from the last one back, until the budget is spent. So the verdicts, which come in
/// the game's order, are those of its last edges.
pub fn verdicts(start: &Position, edges: &[Edge], budget: Budget) -> Result<Vec<Verdict>, Refusal> {
    verdicts_with(start, edges, budget, &mut |_| {})
}

/// As [`verdicts`]. It tells `used` how many nodes it has used, about every million.
pub fn verdicts_with(
    start: &Position,
    edges: &[Edge],
    budget: Budget,
    used: &mut dyn FnMut(u64),
) -> Result<Vec<Verdict>, Refusal> {
    let mut report = |progress: Progress| used(progress.nodes);
    judged(&mut Search::new(&Coins::new(start), Scope::Exact, budget, &mut report), start, edges)
}

pub(super) fn judged(search: &mut Search, start: &Position, edges: &[Edge]) -> Result<Vec<Verdict>, Refusal> {
    let (positions, end) = replayed(start, edges)?;
    let least = -open_squares(&end) - margin_to_draw(&end);
    let mut later = improved(search, &end, least).ok().map(|verdict| (end.turn(), verdict.best));
    let judged = positions.iter().rev().map_while(|position| {
        let (seat, value) = later?;
        let played = if seat == position.turn() { value } else { -value };
        let verdict = improved(search, position, played).ok()?;
        later = Some((position.turn(), verdict.best));
        Some(verdict)
    });
    let mut verdicts: Vec<_> = judged.collect();
    verdicts.reverse();
    Ok(verdicts)
}

/// The best that the seat on turn can do, given that it can end with a margin of `played`.
fn improved(search: &mut Search, position: &Position, played: i32) -> Result<Verdict, Spent> {
    let mut verdict = Verdict { best: played, played, better: None };
    let mut most = open_squares(position) - margin_to_draw(position);
    // Margins go in steps of two. Most moves are best, which the first question settles.
    let mut target = played + 2;
    while verdict.best < most {
        match reaching(search, position, target + margin_to_draw(position))? {
            None => most = target - 2,
            better => verdict = Verdict { best: target, played, better },
        }
        target = most - (most - verdict.best) / 4 * 2;
    }
    Ok(verdict)
}

fn open_squares(position: &Position) -> i32 {
    (position.grid().square_count() - position.score(Seat::Zero) - position.score(Seat::One)) as i32
}

/// The position before each edge, and the one after the last.
fn replayed(start: &Position, edges: &[Edge]) -> Result<(Vec<Position>, Position), Refusal> {
    let (mut positions, mut end) = (Vec::new(), start.clone());
    for &edge in edges {
        positions.push(end.clone());
        end.play_edge(edge)?;
    }
    Ok((positions, end))
}
