//! A review's steps: the proofs, then the estimates, then the words.

use dots_match::{Board, Budget, Move, Result, State};

use crate::estimate::{self, Loss};
use crate::meter::{Meter, Stage};
use crate::prelude::*;
use crate::report::{Mistake, Report, result, value_for};
use crate::summary::{Summary, coverage};
use crate::tutor::{Outlook, Verdict, tutor};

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
