//! A match with a channel for instant play. The plugin speaks to no relay, so it never holds the signed turns.

use clap::Args;
use dots_match::{Action, Argument, Call, Refusal, Stage, State};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Match;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::outbox::CommandRun;
use crate::output;
use crate::rpc::Trouble;
use crate::view::duration;

/// A ledger may close between the two reads, but hardly between each of several pairs.
const MOST_READS: usize = 5;
const ANSWER_SECONDS: &str = "get_answer_seconds";

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = None)]
pub struct Insist {
    /// Act in an instant match although its signed turns are not here, which can lose it
    #[arg(long)]
    insist: bool,
}

impl Insist {
    pub fn permit(self, action: &Action, seen: &State) -> Result<()> {
        if self.insist || seen.ending.is_some() {
            return Ok(());
        }
        action.require_no_signed_turns(seen.stage()).map_err(|warning| {
            Error::Failed(format!("{warning} To act here anyway, and risk losing by it, add --insist."))
        })
    }

    pub fn permit_moves(self, seen: &State) -> Result<()> {
        self.permit(&Action::Play(Vec::new()), seen)
    }
}

/// A match's answers: its state and, if a seat has opened one, the channel of the same moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: Value,
    channel: Option<Value>,
}

impl Snapshot {
    pub fn read(contract: &Contract) -> Result<(Self, State)> {
        for _ in 0..MOST_READS {
            let mut snapshot =
                Self { state: contract.read(&Call::new("get_state"), "a match")?, channel: None };
            let state = snapshot.restore().ok_or_else(|| {
                Error::Failed(format!("The state of {} is not a legal match.", contract.address))
            })?;
            if !state.may_have_channel() {
                return Ok((snapshot, state));
            }
            // Code from before channels can have a delegate that never expires, too.
            snapshot.channel = contract.read_if_there(&Call::new("get_channel"), "a channel")?;
            let Some(channel) = &snapshot.channel else { return Ok((snapshot, state)) };
            if let Some(state) = state.with_channel(channel) {
                return Ok((snapshot, state));
            }
        }
        Err(Trouble::Behind.into())
    }

    pub fn restore(&self) -> Option<State> {
        self.channel.iter().try_fold(State::from_contract(&self.state)?, State::with_channel)
    }
}

/// For a command whose output has no place to say it.
pub fn warn_if_stale(state: &State) {
    if state.is_clock_stopped() {
        output::note(
            "warning: This match's turns are signed off chain, so the stored board is not the game.",
        );
    }
}

/// Adds what can be done to a claim's refusal.
pub(super) fn advise(trouble: Error) -> Error {
    match trouble {
        Error::Refused { code, message } if code == Refusal::ClockStopped.code() => {
            let advice = "Go on where you began the match. If you cannot, and your opponent is gone, \
                          `start-clock` makes a later claim possible.";
            Error::Refused { code, message: format!("{message} {advice}") }
        }
        other => other,
    }
}

impl Match<'_> {
    pub fn start_clock(&self, run: &CommandRun, seen: &State, Insist { insist }: Insist) -> Result<()> {
        // Told here, since code from before channels has no such function to refuse it.
        match seen.stage() {
            _ if seen.ending.is_some() => Err(Refusal::GameOver),
            Stage::Open => Ok(()),
            Stage::OnChain => Err(Refusal::ClockRunning),
            _ => Err(Refusal::ChannelNotOpen),
        }?;
        let risk = self.clock_risk(seen)?;
        if !insist {
            return Err(Error::Failed(format!("{risk} To start the clock anyway, add --insist.")));
        }
        let call = Call::new("start_clock").with("submitter", Argument::address(&run.signer.address));
        let check = || self.require_round_goes_on();
        let mut request = self.contract.request(&call)?;
        request.check = self.round().map(|_| &check as _);
        run.send(&request)?;
        output::note(risk);
        Ok(())
    }

    /// Code from before the answer window gives one move's time, and takes a post from the players alone.
    fn clock_risk(&self, seen: &State) -> Result<String> {
        let allowance = seen.ruling.as_ref().and_then(|ruling| ruling.move_seconds).unwrap_or_default();
        let (window, poster) = match self.contract.has_function(ANSWER_SECONDS)? {
            true => (self.contract.read(&Call::new(ANSWER_SECONDS), "a time")?, "anyone can post them"),
            false => (0, "your opponent can post them"),
        };
        Ok(format!(
            "The turns signed off chain are not here. Once the clock runs, {poster}, even an older game than the one \
             you played, and you must answer by the deadline or lose. If nobody posts or moves within {}, `claim` \
             aborts the match, whoever was ahead.",
            duration(allowance.max(window).into())
        ))
    }
}
