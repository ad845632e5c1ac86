//! What one player has going on in an arena, and the steps that take out all that is theirs.
//!
//! The arena's records stay in the JSON that [`State::from_contract`] describes.

use serde::Serialize;
use serde_json::Value;

use crate::prelude::*;
use crate::{Argument, Call, Ending, Error, Refusal, Seat, State, json};

/// The most challenges or matches in one answer of the arena's.
const PAGE: u32 = 20;

/// Anyone may claim, settle or cancel, so a step can find its work done or its deadline not quite passed:
/// GameOver, TooEarly, ChallengeCancelled, MatchUnfinished and AlreadySettled.
pub const OVERTAKEN: [u32; 5] = [100, 110, 413, 415, 416];

/// Whether a refusal leaves nothing to do for now: one of [`OVERTAKEN`], or a claim while a channel stops the clock.
pub fn is_overtaken(code: u32) -> bool {
    OVERTAKEN.contains(&code) || code == Refusal::ClockStopped.code()
}

/// A call to simulate.
#[derive(Serialize)]
pub struct Read {
    /// The arena's record of the match to ask. With none, the arena itself is asked.
    pub challenge: Option<Value>,
    /// What to ask.
    pub call: Call,
}

/// `overdue`: the deadline has passed, and nobody has claimed it yet. `off-chain`: a channel is open, so the chain
/// does not know whose turn it is. `provisional`: the board is finished, but its result is not final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Situation {
    /// The player must move.
    YourTurn,
    /// The opponent must.
    TheirTurn,
    /// The deadline has passed, and nobody has claimed it yet.
    Overdue,
    /// The player won.
    Won,
    /// The opponent won.
    Lost,
    /// Neither did.
    Drawn,
    /// Time ran out before both had moved.
    Aborted,
    /// A channel is open.
    OffChain,
    /// The board is finished, but its result is not final.
    Provisional,
}

/// One transaction of collecting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum CollectStep {
    /// Ends an overdue match.
    ClaimTimeout,
    /// Credits an ended match's stakes.
    Settle,
    /// Credits an expired challenge's stake.
    Cancel,
    /// Pays out the credit.
    Withdraw,
}

/// A match whose stakes the arena still holds.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Unsettled {
    /// The arena's record of it.
    pub challenge: Value,
    /// How it stands for the player.
    pub situation: Situation,
    /// In Unix seconds; none while no clock runs.
    pub deadline: Option<u64>,
    /// What a finished board that is not final gives the player, before its deadline or after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provisional: Option<Situation>,
}

/// All that one player has open in an arena.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Agenda {
    /// The answer of `get_player`.
    pub player: Value,
    /// Open or expired, newest first.
    pub challenges: Vec<Value>,
    /// Newest first.
    pub matches: Vec<Unsettled>,
    /// In the token's smallest unit: credit, expired stakes and the shares of ended matches.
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
            Some(Unsettled {
                challenge,
                situation: situation(&state, address, claim.is_some()),
                deadline: state.deadline(),
                provisional: provisional(&state, address),
            })
        });
        let agenda =
            matches.collect::<Option<_>>().and_then(|matches| Self::plan(player, challenges, matches));
        Ok(agenda.ok_or_else(unreadable)?)
    }

    fn plan(player: Value, challenges: Vec<Value>, matches: Vec<Unsettled>) -> Option<Self> {
        let amount = |value: &Value| value.as_str()?.parse::<i128>().ok();
        let (mut owed, mut steps) = (amount(&player["credit"])?, Vec::new());
        for Unsettled { challenge, situation, .. } in &matches {
            let (stakes, needed): (usize, &[_]) = match situation {
                Situation::YourTurn | Situation::TheirTurn | Situation::OffChain | Situation::Provisional => {
                    continue;
                }
                Situation::Overdue => (0, &[CollectStep::ClaimTimeout, CollectStep::Settle]),
                Situation::Won => (2, &[CollectStep::Settle]),
                Situation::Drawn | Situation::Aborted => (1, &[CollectStep::Settle]),
                Situation::Lost => (0, &[CollectStep::Settle]),
            };
            owed =
                core::iter::repeat_n(amount(&challenge["stake"])?, stakes).fold(owed, i128::saturating_add);
            let address = json::text(&challenge["match_address"])?;
            steps.extend(needed.iter().map(|step| (*step, address.clone())));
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

/// How a match stands for one of its players.
pub fn situation(state: &State, player: &str, is_overdue: bool) -> Situation {
    let seat = state.seat_of(player);
    match state.ending {
        Some(ending) => result(ending, seat),
        None if is_overdue => Situation::Overdue,
        None if state.is_clock_stopped() => Situation::OffChain,
        None if state.provisional().is_some() => Situation::Provisional,
        None if state.turn() == seat => Situation::YourTurn,
        None => Situation::TheirTurn,
    }
}

/// `Won`, `Lost` or `Drawn`, while a finished board is not final.
pub fn provisional(state: &State, player: &str) -> Option<Situation> {
    Some(result(state.provisional()?, state.seat_of(player)))
}

fn result(ending: Ending, seat: Option<Seat>) -> Situation {
    match ending.winner() {
        None if ending == Ending::Aborted => Situation::Aborted,
        None => Situation::Drawn,
        winner if winner == seat => Situation::Won,
        Some(_) => Situation::Lost,
    }
}

fn unreadable() -> Error {
    Error::bad_input("The arena, or one of its matches, does not answer as it should.")
}
