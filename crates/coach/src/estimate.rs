//! The chances and the likely mistakes of the moves that the solver did not reach.
//!
//! They are worked out from the last move back, so that each has what is known of the next. A position is at
//! least as good for its mover as the one that they made of it. So a chance, like a value, only ever moves
//! against the mover, and no estimate denies a proof.

use dots_match::{Board, Budget, LosingMove, Move, Result, Review, Seat, State};

use crate::meter::{Meter, Stage};
use crate::prelude::*;
use crate::report::{Mistake, Report, chance_for, value_for};
use crate::tutor::{Outlook, tutor};

/// In percent, as all chances here.
pub const EVEN: u8 = 50;
/// A smaller drop may be the network's noise.
const CLEAR_SWING: u8 = 30;
/// One search gets the review's nodes divided by this.
const SEARCHES_PER_BUDGET: u64 = 64;

/// What is proved of a loss among the unreached moves. Who wins is often far easier to prove than by how much.
#[derive(Clone, Copy)]
pub enum Loss {
    Unknown,
    /// The loser still had a chance at the end.
    NotYet,
    /// This seat never had one.
    FromTheStart(Seat),
    /// The move at `index` gave up the last one.
    At {
        seat: Seat,
        index: usize,
        saving: Move,
    },
}

impl Loss {
    /// It asks what the engine's own search for a losing move does, so that the two agree.
    pub fn beyond(state: &State, report: &Report, budget: Budget) -> Result<Self> {
        let Some(seat) = state.ending.and_then(|ending| ending.winner()).map(Seat::other) else {
            return Ok(Self::Unknown);
        };
        let had_a_chance = report.values.iter().flatten().any(|value| value_for(seat, *value) >= 0);
        if had_a_chance || report.unreached == 0 {
            return Ok(Self::Unknown);
        }
        let is_lost = report.values[report.unreached].is_some() || state.board.ending().is_some();
        let budget = Budget::BROWSER.with_nodes(budget.nodes.min(Budget::BROWSER.nodes));
        Ok(match state.board.review(seat, budget)? {
            Review::Blames { mistake: LosingMove { index, better, .. } } => {
                Self::At { seat, index, saving: better }
            }
            Review::NoMistake if is_lost => Self::FromTheStart(seat),
            Review::NoMistake => Self::NotYet,
            Review::GaveUp => Self::Unknown,
        })
    }

    /// Seat 0's chance after so many moves, if the game was lost by then.
    fn chance(self, moves: usize) -> Option<u8> {
        match self {
            Self::FromTheStart(seat) => Some(chance_for(seat, 0)),
            Self::At { seat, index, .. } if moves > index => Some(chance_for(seat, 0)),
            _ => None,
        }
    }
}

/// Fills in the report's `chances`, `unjudged` and `estimated_mistakes`.
pub fn add(report: &mut Report, board: &Board, loss: Loss, budget: Budget, meter: &mut Meter) -> Result<()> {
    let (unreached, budget) = (report.unreached, budget.with_nodes(budget.nodes / SEARCHES_PER_BUDGET));
    (report.chances, report.unjudged) = (vec![None; report.values.len()], unreached);
    let proved = report.values[unreached].map(|value| EVEN * (value.signum() + 1) as u8);
    if proved.is_none() {
        let guessed = chance_of(&board.rewound(unreached)?, Seat::Zero, budget)?;
        report.chances[unreached] = loss.chance(unreached).or(guessed);
    }
    let Some(mut later) = proved.or(report.chances[unreached]) else { return Ok(()) };
    for (index, step) in board.steps()[..unreached].iter().enumerate().rev() {
        meter.show(Stage::Estimating, (unreached - index) as u64, unreached as u64);
        if let Some(lost) = loss.chance(index) {
            later = lost;
        } else {
            let after = chance_for(step.seat, later);
            let turn = Turn { board: board.rewound(index)?, played: step.made, after, budget };
            let Some((before, mistake)) = turn.judge(loss)? else { break };
            report.estimated_mistakes.extend(mistake);
            later = chance_for(step.seat, before);
        }
        (report.chances[index], report.unjudged) = (Some(later), index);
    }
    report.estimated_mistakes.reverse();
    Ok(())
}

fn chance_of(board: &Board, seat: Seat, budget: Budget) -> Result<Option<u8>> {
    let mover = board.standing().turn;
    Ok(tutor(board)?.guess(budget).map(|guess| chance_for(seat, chance_for(mover, guess.chance))))
}

/// A move, with the board before it and the mover's chance after it.
struct Turn {
    board: Board,
    played: Move,
    after: u8,
    budget: Budget,
}

impl Turn {
    /// The mover's chance before the move, and the mistake if it is one. None if the board is too large.
    fn judge(&self, loss: Loss) -> Result<Option<(u8, Option<Mistake>)>> {
        let guess = tutor(&self.board)?.guess(self.budget);
        if let Loss::At { index, saving, .. } = loss
            && index == self.board.steps().len()
        {
            let before = guess.map_or(EVEN, |guess| guess.chance.max(EVEN));
            let cost = "is proved to give up the last chance".into();
            return Ok(Some((before, Some(self.mistake(saving, before, cost, Outlook::NotLost)?))));
        }
        let Some(guess) = guess else { return Ok(None) };
        let before = guess.chance.max(self.after);
        let mistake = match guess.best {
            Some(better) if is_clear(before, self.after) && self.is_clearly_worse_than(better)? => {
                let cost = format!("cuts the estimated chance of winning from {before}% to {}%", self.after);
                Some(self.mistake(better, before, cost, Outlook::Chance(before))?)
            }
            _ => None,
        };
        Ok(Some((before, mistake)))
    }

    /// A drop may only mean that the later position is easier to read. So both moves get a second look, which
    /// is longer and has no hindsight.
    fn is_clearly_worse_than(&self, better: Move) -> Result<bool> {
        let (seat, longer) = (self.board.standing().turn, self.budget.with_nodes(2 * self.budget.nodes));
        let after = |next| chance_of(&self.board.after_turn(&[next])?, seat, longer);
        Ok(after(better)?.zip(after(self.played)?).is_some_and(|(better, played)| is_clear(better, played)))
    }

    fn mistake(&self, better: Move, before: u8, cost: String, outlook: Outlook) -> Result<Mistake> {
        let tutor = tutor(&self.board)?;
        Ok(Mistake {
            index: self.board.steps().len(),
            seat: self.board.standing().turn,
            played: self.played,
            better,
            before: before.into(),
            after: self.after.into(),
            fault: tutor.fault(self.played, better)?,
            cost,
            why: tutor.why(better, outlook)?,
        })
    }
}

/// A player who was already behind is not blamed for falling further.
fn is_clear(before: u8, after: u8) -> bool {
    before >= EVEN && before >= after + CLEAR_SWING
}
