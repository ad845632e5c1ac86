//! What is left to do in a pooled match once nothing can be won in it. Until its round is ended and settled, the arena
//! holds both stakes, and one of the few games that each player may have.

use dots_match::{Seat, Stage, State};
use dots_table_rules::ABANDONED_SECONDS;
use serde::Serialize;

use crate::due_call::gains_on_time;
use crate::waits::{COURTESY_SECONDS, has_waited};

/// How long an opponent who has won on time is left to claim it. A resignation of theirs may also be on its way.
const WINNERS_SECONDS: u64 = 60;
/// Longer than any client waits before it claims what it has won.
const UNCLAIMED_SECONDS: u64 = 10 * 60;

/// A call that anyone may send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClosingStep {
    /// The match's `start_clock`, for an abandoned game whose signed turns are not here.
    StartClock,
    /// The match's `claim_timeout`.
    Claim,
    /// The arena's `settle`.
    Settle,
}

/// One seat's share of that work. The seats take it in turn, so that it is paid for once.
#[derive(Clone, Copy, Debug)]
pub struct Closing {
    seat: Seat,
    /// The game began no later than this.
    began_by: u64,
    ended_at: Option<u64>,
}

impl Closing {
    /// For a game whose terms expired at `expires_at`.
    pub fn new(seat: Seat, expires_at: u64) -> Self {
        Self { seat, began_by: expires_at, ended_at: None }
    }

    /// What is due in a round that the arena has not settled. `holds_log` says that a player is defending the seat.
    pub fn next(&mut self, chain: &State, holds_log: bool, now: u64) -> Option<ClosingStep> {
        let winner = chain.ending_on_time().winner();
        let goes_first = winner.unwrap_or(Seat::Zero) == self.seat;
        if chain.ending.is_some() {
            let is_due = has_waited(*self.ended_at.get_or_insert(now), COURTESY_SECONDS, now);
            return (goes_first || is_due).then_some(ClosingStep::Settle);
        }
        if chain.stage() == Stage::Open {
            let is_abandoned = !holds_log && has_waited(self.began_by, ABANDONED_SECONDS, now);
            return is_abandoned.then_some(ClosingStep::StartClock);
        }
        let wait = match winner {
            // Its player claims that, unless the opponent was waiting for an agreed draw.
            _ if gains_on_time(chain, self.seat) => UNCLAIMED_SECONDS,
            Some(_) => WINNERS_SECONDS,
            None if goes_first => 0,
            None => COURTESY_SECONDS,
        };
        has_waited(chain.deadline()?, wait, now).then_some(ClosingStep::Claim)
    }
}
