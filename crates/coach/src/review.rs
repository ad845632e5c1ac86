//! A game's value at each move, and its mistakes.

use dots_match::{Board, Budget, Move, Result, Seat};
use serde::Serialize;

use crate::prelude::*;
use crate::tutor::{Verdict, tutor};

/// A value is the game's result with perfect play from there: the margin in squares or, in a game without a
/// score, 1 for a win, 0 for a draw and -1 for a loss.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    /// For seat 0, on the empty board and after each move. Null where the search did not reach.
    pub values: Vec<Option<i32>>,
    /// How many moves at the start of the game the search did not reach. They may hold more mistakes.
    pub unreached: usize,
    /// In the order played.
    pub mistakes: Vec<Mistake>,
}

/// A move that lowered the mover's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in `moves`.
    pub index: usize,
    /// Who made it.
    pub seat: Seat,
    /// The move that they made.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub played: Move,
    /// A best move.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub better: Move,
    /// The mover's value before the move.
    pub before: i32,
    /// The mover's value after it.
    pub after: i32,
    /// Its kind, like `A double-deal missed`.
    pub fault: &'static str,
    /// What it cost, like `turns a win into a draw`.
    pub cost: String,
    /// What `better` does: the sentence that a hint of that move gives.
    pub why: String,
}

/// Solves the game from its last move back, as far as the budget reaches.
pub fn review(board: &Board, budget: Budget) -> Result<Report> {
    let moves: Vec<Move> = board.moves().collect();
    let verdicts = tutor(&board.rewound(0)?)?.verdicts(&moves, budget)?;
    let unreached = moves.len() - verdicts.len();
    let mut report = Report { values: vec![None; moves.len() + 1], unreached, mistakes: Vec::new() };
    let mut before = board.rewound(unreached)?;
    for (index, verdict) in (unreached..).zip(verdicts) {
        let seat = before.standing().turn;
        let sign = if seat == Seat::Zero { 1 } else { -1 };
        report.values[index] = Some(sign * verdict.best);
        report.values[index + 1] = Some(sign * verdict.played);
        report.mistakes.extend(mistake(&before, moves[index], &verdict)?);
        before.play(seat, moves[index])?;
    }
    Ok(report)
}

/// What is wrong with a move of the seat on turn. None for a best move, or if the budget does not reach.
pub fn judge(board: &Board, next: Move, budget: Budget) -> Result<Option<Mistake>> {
    board.after_turn(&[next])?;
    let verdict = tutor(board)?.verdicts(&[next], budget)?.pop();
    verdict.map_or(Ok(None), |verdict| mistake(board, next, &verdict))
}

fn mistake(board: &Board, played: Move, verdict: &Verdict) -> Result<Option<Mistake>> {
    let (Some(better), tutor) = (verdict.better, tutor(board)?) else { return Ok(None) };
    let result = |value: i32| {
        let word = ["a loss", "a draw", "a win"][(value.signum() + 1) as usize];
        let has_margin = value != 0 && board.score().is_some();
        if has_margin { format!("{word} by {}", value.abs()) } else { word.into() }
    };
    Ok(Some(Mistake {
        index: board.steps().len(),
        seat: board.standing().turn,
        played,
        better,
        before: verdict.best,
        after: verdict.played,
        fault: tutor.fault(played, better)?,
        cost: format!("turns {} into {}", result(verdict.best), result(verdict.played)),
        why: tutor.why(better)?,
    }))
}
