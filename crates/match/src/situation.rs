//! How a match stands for one of its players.

use arena_rules::Verdict;
use serde::{Deserialize, Serialize};

use crate::{Outcome, Reason, Seat, Stage, State};

/// How a match has ended for one player. `aborted`: time ran out before both had moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum MatchResult {
    /// The player won.
    Won,
    /// The opponent won.
    Lost,
    /// Neither did.
    Drawn,
    /// Time ran out before both had moved.
    Aborted,
}

impl MatchResult {
    /// For the player in this seat.
    pub fn of(outcome: impl Into<Outcome>, seat: Seat) -> Self {
        match outcome.into() {
            Outcome { reason: Reason::NoShow, .. } => Self::Aborted,
            Outcome { winner: None, .. } => Self::Drawn,
            Outcome { winner, .. } if winner == Some(seat) => Self::Won,
            Outcome { .. } => Self::Lost,
        }
    }

    /// What an arena pays the player, if each put in `stake`. This is also the amount that a winner is said to win.
    pub fn payout(self, stake: i128) -> i128 {
        let verdict = match self {
            Self::Won => Verdict::Win,
            Self::Lost => Verdict::Loss,
            Self::Drawn | Self::Aborted => Verdict::Draw,
        };
        verdict.share_of_pot(stake)
    }
}

/// `overdue`: the deadline has passed, and nobody has claimed it yet. `off-chain`: a channel is open, so the chain
/// does not know whose turn it is. `provisional`: the board is finished, but its result is not final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Situation {
    /// The player must move.
    YourTurn,
    /// The opponent must.
    TheirTurn,
    /// The deadline has passed, and nobody has claimed it yet.
    Overdue,
    /// A channel is open, and this client does not hold its signed turns.
    OffChain,
    /// The board is finished, but its result is not final.
    Provisional,
    /// The match has ended.
    #[serde(untagged)]
    Over(MatchResult),
}

/// The fields of a match on which its situation depends. A state has them, and so does a summary.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Progress {
    outcome: Option<Outcome>,
    #[cfg_attr(feature = "typescript", ts(type = "object | null"))]
    finish: Option<Finished>,
    turn: Seat,
    move_seconds: Option<u32>,
    deadline: Option<u64>,
    #[cfg_attr(feature = "typescript", ts(optional, inline))]
    channel: Option<ChannelProgress>,
}

/// Only whether the board is finished matters, and not who won.
#[derive(Deserialize)]
struct Finished {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ChannelProgress {
    stage: Stage,
    holds_log: bool,
}

impl From<&State> for Progress {
    fn from(state: &State) -> Self {
        Self {
            outcome: state.ending.map(Outcome::from),
            finish: state.board.ending().map(|_| Finished {}),
            turn: state.board.standing().turn,
            move_seconds: state.ruling.as_ref().and_then(|ruling| ruling.move_seconds),
            deadline: state.deadline(),
            channel: state.channel().map(|it| ChannelProgress { stage: it.stage, holds_log: it.holds_log }),
        }
    }
}

impl Progress {
    /// Whether the deadline has passed at `now`, the ledger's time. In an open channel nobody loses by the clock: the
    /// opponent only takes the match on chain.
    pub fn is_late(&self, now: u64) -> bool {
        self.deadline.is_some_and(|last| now > last)
            && self.channel.as_ref().is_none_or(|channel| channel.stage != Stage::Open)
    }

    /// For the player in this seat. `is_overdue` is the contract's word, or else [`Self::is_late`].
    pub fn situation(&self, seat: Seat, is_overdue: bool) -> Situation {
        let is_clock_stopped = self.move_seconds.is_some() && self.deadline.is_none();
        let holds_log = self.channel.as_ref().is_some_and(|channel| channel.holds_log);
        match self.outcome {
            Some(outcome) => Situation::Over(MatchResult::of(outcome, seat)),
            None if is_overdue => Situation::Overdue,
            None if is_clock_stopped && !holds_log => Situation::OffChain,
            None if self.finish.is_some() => Situation::Provisional,
            None if self.turn == seat => Situation::YourTurn,
            None => Situation::TheirTurn,
        }
    }
}
