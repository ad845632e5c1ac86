//! What one player has going on in an arena, and the steps that take out all that is theirs.
//!
//! The arena's records stay in the JSON that [`State::from_contract`](crate::State::from_contract) describes.

use arena_rules::{MAX_LIVE_GAMES, PAGE};
use serde::Serialize;
use serde_json::Value;

use super::{Outlook, UnsettledLive, live};
use crate::json::amount;
use crate::prelude::*;
use crate::{Argument, Call, Error, Refusal, Situation, json};

/// Whether a refusal of one of collecting's steps leaves nothing to do for now. Anyone may claim, settle or cancel,
/// so a step can find its work done, its deadline not quite passed, the clock stopped by a channel, or a later round.
pub fn is_overtaken(code: u32) -> bool {
    const CHALLENGE_CANCELLED: u32 = 413;
    const MATCH_UNFINISHED: u32 = 415;
    const ALREADY_SETTLED: u32 = 416;
    const WRONG_ROUND: u32 = 436;
    let of_match = [Refusal::GameOver, Refusal::TooEarly, Refusal::ClockStopped, Refusal::ClockRunning];
    of_match.map(Refusal::code).contains(&code)
        || matches!(code, CHALLENGE_CANCELLED | MATCH_UNFINISHED | ALREADY_SETTLED | WRONG_ROUND)
}

/// One of an arena's matches.
#[derive(Clone, Debug, Serialize)]
pub struct MatchAt {
    /// As the arena names it.
    pub game: String,
    /// Its contract's.
    pub address: String,
}

/// A call to simulate.
#[derive(Serialize)]
pub struct Read {
    /// The match to ask. With none, the arena itself is asked.
    pub target: Option<MatchAt>,
    /// What to ask.
    pub call: Call,
}

/// A transaction that collecting needs before it withdraws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgendaStep"))]
pub enum CollectStep {
    /// Starts an abandoned live game's clock, so that a later collection can end it.
    StartClock,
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
    #[serde(flatten)]
    pub outlook: Outlook,
}

/// All that one player has open in an arena.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgendaAnswer"))]
#[serde(rename_all = "camelCase")]
pub struct Agenda {
    /// The answer of `get_player`.
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub player: Value,
    /// Open or expired, newest first.
    #[cfg_attr(feature = "typescript", ts(type = "object[]"))]
    pub challenges: Vec<Value>,
    /// Newest first.
    pub matches: Vec<Unsettled>,
    /// The answer of `get_live_player`. None from an arena that has no live games.
    #[cfg_attr(feature = "typescript", ts(type = "object | null"))]
    pub live_player: Option<Value>,
    /// Those that are not settled.
    pub live_games: Vec<UnsettledLive>,
    /// In the token's smallest unit: credit, expired stakes, and the shares of games that have ended or are overdue.
    /// What refills a key's budget is left out.
    pub collectable: String,
    /// In order, each with its match's address or its challenge's id. A withdrawal follows them.
    ///
    /// These calls name no round. So before signing one for a live game, ask `get_live_game` whether it is settled.
    pub steps: Vec<(CollectStep, String)>,
}

impl Agenda {
    /// Reads back from the newest record, only until the player's counts are met. `ask` answers each read
    /// in order, with None where the contract refuses or lacks the function. `now` is the ledger's time.
    pub fn read<E: From<Error>>(
        address: &str,
        now: u64,
        mut ask: impl FnMut(Vec<Read>) -> Result<Vec<Option<Value>>, E>,
    ) -> Result<Self, E> {
        let about = |function, name| Call::new(function).with(name, Argument::address(address));
        let of_arena = |call| Read { target: None, call };
        let accounts = ["get_player", "get_live_player"].map(|function| of_arena(about(function, "player")));
        let mut accounts = ask(accounts.into())?.into_iter();
        let player = accounts.next().flatten().ok_or_else(unreadable)?;
        let live_player = accounts.next().flatten();
        let mut arena = |call| -> Result<Value, E> {
            Ok(ask(vec![of_arena(call)])?.pop().flatten().ok_or_else(unreadable)?)
        };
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

        let games = live_player.as_ref().and_then(|account| account["games"].as_array());
        let games = games.map_or(&[][..], |games| &games[..games.len().min(MAX_LIVE_GAMES)]);
        let mut reads = Vec::new();
        for record in &accepted {
            push_reads(&mut reads, record, record, &Outlook::READS).ok_or_else(unreadable)?;
        }
        for game in games {
            push_reads(&mut reads, game, &game["terms"], &UnsettledLive::READS).ok_or_else(unreadable)?;
        }
        let answers = ask(reads)?;
        let (of_matches, of_games) =
            answers.split_at_checked(accepted.len() * Outlook::READS.len()).ok_or_else(unreadable)?;

        let mut matches = Vec::new();
        for (challenge, answers) in accepted.into_iter().zip(of_matches.as_chunks().0) {
            let outlook = Outlook::of(address, answers.each_ref()).ok_or_else(unreadable)?;
            matches.push(Unsettled { challenge, outlook });
        }
        let live_games = UnsettledLive::list(address, games, of_games, now).ok_or_else(unreadable)?;
        let (collectable, steps) = (String::new(), Vec::new());
        let mut agenda = Self { player, challenges, matches, live_player, live_games, collectable, steps };
        agenda.plan(address).ok_or_else(unreadable)?;
        Ok(agenda)
    }

    /// Works out what is owed, and the steps.
    fn plan(&mut self, address: &str) -> Option<()> {
        let (mut owed, mut steps) = (amount(&self.player["credit"])?, Vec::new());
        // Oldest first, so that ratings change in the order of play.
        for Unsettled { challenge, outlook } in self.matches.iter().rev() {
            let Some(result) = outlook.result else { continue };
            owed = owed.saturating_add(result.payout(amount(&challenge["stake"])?));
            push_settlement(&mut steps, outlook, json::text(&challenge["match_address"])?);
        }
        for UnsettledLive { game, outlook, abandoned } in &self.live_games {
            let subject = json::text(&game["match_address"])?;
            if outlook.result.is_some() {
                push_settlement(&mut steps, outlook, subject);
            } else if *abandoned {
                steps.push((CollectStep::StartClock, subject));
            }
        }
        if let Some(account) = &self.live_player {
            owed = owed.saturating_add(live::credit_from(address, account, &self.live_games)?);
        }
        for expired in self.challenges.iter().filter(|challenge| challenge["stage"] == "Expired") {
            owed = owed.saturating_add(amount(&expired["stake"])?);
            steps.push((CollectStep::Cancel, json::text(&expired["id"])?));
        }
        (self.collectable, self.steps) = (owed.to_string(), steps);
        Some(())
    }
}

/// For the match that `record` names, whose game `terms` does. None where they do not.
fn push_reads(
    reads: &mut Vec<Read>,
    record: &Value,
    terms: &Value,
    functions: &[&'static str],
) -> Option<()> {
    for function in functions {
        let (game, address) = (json::text(&terms["game"])?, json::text(&record["match_address"])?);
        reads.push(Read { target: Some(MatchAt { game, address }), call: Call::new(function) });
    }
    Some(())
}

fn push_settlement(steps: &mut Vec<(CollectStep, String)>, outlook: &Outlook, address: String) {
    if outlook.situation == Situation::Overdue {
        steps.push((CollectStep::ClaimTimeout, address.clone()));
    }
    steps.push((CollectStep::Settle, address));
}

fn at_stage(page: &Value, stages: &[&str]) -> impl DoubleEndedIterator<Item = Value> {
    let records = page.as_array().into_iter().flatten();
    records.filter(|record| stages.iter().any(|stage| record["stage"] == *stage)).cloned()
}

fn unreadable() -> Error {
    Error::bad_input("The arena, or one of its matches, does not answer as it should.")
}
