//! How one of an arena's unsettled games stands for a player.

use serde::Serialize;
use serde_json::Value;

use crate::{MatchResult, Progress, Situation, State};

/// How an unsettled game stands for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outlook {
    /// Whose turn it is, or how it has ended.
    pub situation: Situation,
    /// In Unix seconds; none while no clock runs.
    pub deadline: Option<u64>,
    /// What a finished board that is not final gives the player, before its deadline or after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub provisional: Option<MatchResult>,
    /// What collecting settles it as, once it has ended or is overdue.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub result: Option<MatchResult>,
}

impl Outlook {
    /// Whether a match is overdue is its contract's word, since a device only estimates the ledger's time.
    pub(super) const READS: [&str; 2] = ["get_state", "claim_timeout"];

    /// From the match's answers to [`Self::READS`]. None unless it is a legal match of this player's.
    pub(super) fn of(player: &str, [state, claim]: [&Option<Value>; 2]) -> Option<Self> {
        let state = State::from_contract(state.as_ref()?)?;
        let seat = state.seat_of(player)?;
        let is_overdue = claim.is_some();
        Some(Self {
            situation: Progress::from(&state).situation(seat, is_overdue),
            deadline: state.deadline(),
            provisional: state.provisional().map(|ending| MatchResult::of(ending, seat)),
            result: (is_overdue || state.ending.is_some())
                .then(|| MatchResult::of(state.ending_on_time(), seat)),
        })
    }
}
