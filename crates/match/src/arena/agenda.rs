//! What one player has going on in an arena, and the steps that take out all that is theirs.
//!
//! The arena's records stay in the JSON that [`State::from_contract`] describes.

use arena_rules::PAGE;
use serde::Serialize;
use serde_json::Value;

use crate::prelude::*;
use crate::{Argument, Call, Error, MatchResult, Progress, Refusal, Situation, State, json};

/// Whether a refusal of one of collecting's steps leaves nothing to do for now. Anyone may claim, settle or cancel,
/// so a step can find its work done, its deadline not quite passed, or the clock stopped by a channel.
pub fn is_overtaken(code: u32) -> bool {
    const CHALLENGE_CANCELLED: u32 = 413;
    const MATCH_UNFINISHED: u32 = 415;
    const ALREADY_SETTLED: u32 = 416;
    [Refusal::GameOver, Refusal::TooEarly, Refusal::ClockStopped].map(Refusal::code).contains(&code)
        || matches!(code, CHALLENGE_CANCELLED | MATCH_UNFINISHED | ALREADY_SETTLED)
}

/// A call to simulate.
#[derive(Serialize)]
pub struct Read {
    /// The arena's record of the match to ask. With none, the arena itself is asked.
    pub challenge: Option<Value>,
    /// What to ask.
    pub call: Call,
}

/// A transaction that collecting needs before it withdraws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgendaStep"))]
pub enum CollectStep {
    /// Ends an overdue match.
    ClaimTimeout,
    /// Credits an ended match's stakes.
    Settle,
    /// Credits an expired challenge's stake.
    Cancel,
}

/// A match whose stakes the arena still holds.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Unsettled {
    /// The arena's record of it.
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub challenge: Value,
    /// How it stands for the player.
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

/// All that one player has open in an arena.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgendaAnswer"))]
pub struct Agenda {
    /// The answer of `get_player`.
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub player: Value,
    /// Open or expired, newest first.
    #[cfg_attr(feature = "typescript", ts(type = "object[]"))]
    pub challenges: Vec<Value>,
    /// Newest first.
    pub matches: Vec<Unsettled>,
    /// In the token's smallest unit: credit, expired stakes, and the shares of matches that have ended or are overdue.
    pub collectable: String,
    /// In order, each with its match's address or its challenge's id. A withdrawal follows them.
    pub steps: Vec<(CollectStep, String)>,
}

impl Agenda {
    /// Reads back from the newest record, only until the player's counts are met. `ask` answers each read
    /// in order, with None where the contract refuses.
    pub fn read<E: From<Error>>(
        address: &str,
        mut ask: impl FnMut(Vec<Read>) -> Result<Vec<Option<Value>>, E>,
    ) -> Result<Self, E> {
        let about = |function, name| Call::new(function).with(name, Argument::address(address));
        let mut arena = |call| -> Result<Value, E> {
            Ok(ask(vec![Read { challenge: None, call }])?.pop().flatten().ok_or_else(unreadable)?)
        };
        let player = arena(about("get_player", "player"))?;
        let count = |name: &str| json::whole(&player[name]).ok_or_else(unreadable);

        let (mut challenges, mut end) = (Vec::new(), count("challenges")?);
        while end > 0 && challenges.len() < count("open_challenges")? as usize {
            let start = end.saturating_sub(PAGE);
            let call = about("get_challenges", "creator").with("start", Argument::U32(start));
            let page = arena(call.with("limit", Argument::U32(end - start)))?;
            challenges.extend(at_stage(&page, &["Open", "Expired"]).rev());
            end = start;
        }

        let (mut accepted, mut before, mut unread) = (Vec::new(), Argument::Void, count("matches")?);
        while unread > 0 && accepted.len() < count("unsettled_matches")? as usize {
            let page =
                arena(about("get_matches", "player").with("before", before).with("limit", Argument::Void))?;
            accepted.extend(at_stage(&page, &["Accepted"]));
            let Some(oldest) = json::text(&page[PAGE as usize - 1]["match_address"]) else { break };
            (before, unread) = (Argument::Address(oldest), unread.saturating_sub(PAGE));
        }

        // Whether a match is overdue is its contract's word, since a device only estimates the ledger's time.
        let reads = accepted.iter().flat_map(|challenge| {
            ["get_state", "claim_timeout"]
                .map(|name| Read { challenge: Some(challenge.clone()), call: Call::new(name) })
        });
        let answers = ask(reads.collect())?;
        let matches = accepted.into_iter().zip(answers.as_chunks().0).map(|(challenge, [state, claim])| {
            let state = State::from_contract(state.as_ref()?)?;
            let seat = state.seat_of(address)?;
            let is_overdue = claim.is_some();
            Some(Unsettled {
                challenge,
                situation: Progress::from(&state).situation(seat, is_overdue),
                deadline: state.deadline(),
                provisional: state.provisional().map(|ending| MatchResult::of(ending, seat)),
                result: (is_overdue || state.ending.is_some())
                    .then(|| MatchResult::of(state.ending_on_time(), seat)),
            })
        });
        let agenda =
            matches.collect::<Option<_>>().and_then(|matches| Self::plan(player, challenges, matches));
        Ok(agenda.ok_or_else(unreadable)?)
    }

    fn plan(player: Value, challenges: Vec<Value>, matches: Vec<Unsettled>) -> Option<Self> {
        let amount = |value: &Value| value.as_str()?.parse::<i128>().ok();
        let (mut owed, mut steps) = (amount(&player["credit"])?, Vec::new());
        // Oldest first, so that ratings change in the order of play.
        for Unsettled { challenge, situation, result, .. } in matches.iter().rev() {
            let Some(result) = result else { continue };
            owed = owed.saturating_add(result.payout(amount(&challenge["stake"])?));
            let address = json::text(&challenge["match_address"])?;
            if *situation == Situation::Overdue {
                steps.push((CollectStep::ClaimTimeout, address.clone()));
            }
            steps.push((CollectStep::Settle, address));
        }
        for expired in challenges.iter().filter(|challenge| challenge["stage"] == "Expired") {
            owed = owed.saturating_add(amount(&expired["stake"])?);
            steps.push((CollectStep::Cancel, json::text(&expired["id"])?));
        }
        Some(Self { player, challenges, matches, collectable: owed.to_string(), steps })
    }
}

fn at_stage(page: &Value, stages: &[&str]) -> impl DoubleEndedIterator<Item = Value> {
    let records = page.as_array().into_iter().flatten();
    records.filter(|record| stages.iter().any(|stage| record["stage"] == *stage)).cloned()
}

fn unreadable() -> Error {
    Error::bad_input("The arena, or one of its matches, does not answer as it should.")
}
