//! A game's value at each move, and its mistakes.

use dots_match::{Board, Budget, Move, Result, Seat, State};
use serde::Serialize;

use crate::estimate::{self, Loss};
use crate::meter::{Meter, Stage};
use crate::prelude::*;
use crate::summary::{Summary, coverage};
use crate::tutor::{Outlook, Verdict, tutor};

/// A value is the game's result with perfect play from there: the margin in squares or, in a game without a
/// score, 1 for a win, 0 for a draw and -1 for a loss. Values are proved, and chances are estimates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    /// One sentence on what decided the game.
    pub summary: String,
    /// The place in `moves` of the mistake that `summary` names, if it names one.
    pub decisive: Option<usize>,
    /// In words: which moves are proved, which are estimated, and which are not judged.
    pub coverage: String,
    /// For seat 0, on the empty board and after each move. Null where the search did not reach.
    pub values: Vec<Option<i32>>,
    /// How many moves at the start of the game the search did not reach. They may hold more mistakes.
    pub unreached: usize,
    /// The proved ones, in the order played.
    pub mistakes: Vec<Mistake>,
    /// Where `values` is null: seat 0's estimated chance in percent, a draw counting as half a win. Only a
    /// proof makes it 0 or 100. Null where there is a value, and where the board is too large.
    pub chances: Vec<Option<u8>>,
    /// How many moves at the start of the game are not even estimated.
    pub unjudged: usize,
    /// Those among the unreached moves, in the order played. Their `before` and `after` are chances.
    pub estimated_mistakes: Vec<Mistake>,
}

/// A move that lowered the mover's value or, if it is estimated, their chance.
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
    /// What `better` does, as a hint of that move says it, and what the review knows to come of it.
    pub why: String,
}

/// What a review calls the players when it is given no names.
pub const PLAYERS: [&str; 2] = ["Player one", "Player two"];

/// [`review_match`], for a board alone.
pub fn review(board: &Board, budget: Budget) -> Result<Report> {
    review_match(&State::of(board.clone()), PLAYERS, budget, &mut |_| {})
}

/// Solves the game from its last move back as far as the budget reaches, and estimates the moves before that.
///
/// `progress` is told how much is done, in percent, from 0 up to 100.
pub fn review_match(
    state: &State,
    names: [&str; 2],
    budget: Budget,
    progress: &mut dyn FnMut(u8),
) -> Result<Report> {
    let board = &state.board;
    let mut meter = Meter::new(progress);
    let mut report = prove(board, budget, &mut meter)?;
    let loss = Loss::beyond(state, &report, budget)?;
    estimate::add(&mut report, board, loss, budget, &mut meter)?;
    (report.summary, report.decisive) = Summary { state, names, report: &report, loss }.write()?;
    report.coverage = coverage(&report);
    meter.finish();
    Ok(report)
}

fn prove(board: &Board, budget: Budget, meter: &mut Meter) -> Result<Report> {
    let moves: Vec<Move> = board.moves().collect();
    let mut used = |nodes| meter.show(Stage::Solving, nodes, budget.nodes);
    let verdicts = tutor(&board.rewound(0)?)?.verdicts(&moves, budget, &mut used)?;
    let unreached = moves.len() - verdicts.len();
    let mut report = Report { values: vec![None; moves.len() + 1], unreached, ..Report::default() };
    let mut before = board.rewound(unreached)?;
    for (index, verdict) in (unreached..).zip(verdicts) {
        meter.show(Stage::Explaining, (index - unreached) as u64, (moves.len() - unreached) as u64);
        let seat = before.standing().turn;
        report.values[index] = Some(value_for(seat, verdict.best));
        report.values[index + 1] = Some(value_for(seat, verdict.played));
        report.mistakes.extend(mistake(&before, moves[index], &verdict)?);
        before.play(seat, moves[index])?;
    }
    Ok(report)
}

/// What is wrong with a move of the seat on turn. None for a best move, or if the budget does not reach.
pub fn judge(board: &Board, next: Move, budget: Budget) -> Result<Option<Mistake>> {
    board.after_turn(&[next])?;
    let verdict = tutor(board)?.verdicts(&[next], budget, &mut |_| {})?.pop();
    verdict.map_or(Ok(None), |verdict| mistake(board, next, &verdict))
}

fn mistake(board: &Board, played: Move, verdict: &Verdict) -> Result<Option<Mistake>> {
    let (Some(better), tutor) = (verdict.better, tutor(board)?) else { return Ok(None) };
    Ok(Some(Mistake {
        index: board.steps().len(),
        seat: board.standing().turn,
        played,
        better,
        before: verdict.best,
        after: verdict.played,
        fault: tutor.fault(played, better)?,
        cost: format!("turns {} into {}", result(board, verdict.best), result(board, verdict.played)),
        why: tutor.why(better, Outlook::Value(verdict.best))?,
    }))
}

/// Turns seat 0's value into this seat's, and back.
pub fn value_for(seat: Seat, value: i32) -> i32 {
    if seat == Seat::Zero { value } else { -value }
}

/// A value in words, like `a win by 3`.
pub fn result(board: &Board, value: i32) -> String {
    let word = ["a loss", "a draw", "a win"][(value.signum() + 1) as usize];
    let has_margin = value != 0 && board.score().is_some();
    if has_margin { format!("{word} by {}", value.abs()) } else { word.into() }
}
