//! One match of a player's, in words and as JSON.

use std::time::{Duration, UNIX_EPOCH};

use dots_match::arena::is_rated;
use dots_match::{Ending, MatchResult, Outcome, Progress, Seat, Situation, State};
use serde_json::{Value, json};

use super::memory::Settlement;
use crate::commands::arena::Words;
use crate::commands::arena::records::{Challenge, Stage};
use crate::view::{OFF_CHAIN, duration, on_the_board, short};

pub struct Row<'a> {
    pub address: String,
    pub state: State,
    pub seat: Seat,
    pub started_at: Option<u64>,
    /// The arena's record, if the match is the arena's.
    pub record: Option<&'a Challenge>,
    pub settlement: Option<Settlement>,
}

impl Row<'_> {
    fn player(&self, seat: Seat) -> &str {
        self.state.players.as_ref().map_or("", |players| &players[seat.index()])
    }

    /// `now` is the ledger's time.
    pub fn situation(&self, now: u64) -> Situation {
        let progress = Progress::from(&self.state);
        progress.situation(self.seat, progress.is_late(now))
    }

    fn provisional(&self) -> Option<MatchResult> {
        self.state.provisional().map(|ending| MatchResult::of(ending, self.seat))
    }

    /// Whether somebody else may have named the player in it, unasked.
    pub fn is_unanswered(&self) -> bool {
        self.record.is_none() && !self.state.has_played(self.seat)
    }

    fn is_rated(&self) -> bool {
        self.record.is_some_and(|record| is_rated(record.rated, self.state.ending.map(Outcome::from)))
    }

    pub fn json(&self, now: u64) -> Value {
        let Self { address, state, seat, started_at, record, settlement } = self;
        let arena = record.map(|record| {
            json!({
                "challenge_id": record.id,
                "stake": record.stake.to_string(),
                "rated": self.is_rated(),
                "settled": record.stage == Stage::Settled,
                "elo": settlement.as_ref().map(|settlement| settlement.elo),
                "elo_change": settlement.as_ref().and_then(|settlement| settlement.change),
            })
        });
        json!({
            "kind": "match",
            "address": address,
            "game": state.board.game().name,
            "players": state.players,
            "seat": seat.number(),
            "situation": self.situation(now),
            "stage": state.stage(),
            "provisional": self.provisional(),
            "score": state.board.score(),
            "deadline": state.deadline(),
            "started_at": started_at,
            "arena": arena,
        })
    }

    /// Its address, and two indented lines under it.
    pub fn lines(&self, now: u64, words: Option<&Words>) -> [String; 3] {
        let board = &self.state.board;
        let size =
            board.size().map(|grid| format!(" {}x{}", grid.width(), grid.height())).unwrap_or_default();
        let mut about =
            format!("  {}{size} against {}", board.game().title, short(self.player(self.seat.other())));
        if let Some(date) = self.started_at.and_then(date) {
            about += &format!(", {date}");
        }
        let score = board.score().filter(|_| !board.steps().is_empty());
        let score = score
            .map(|score| format!("{} to {}", score[self.seat.index()], score[self.seat.other().index()]));
        let facts = [
            Some(self.standing(now)),
            self.stage(),
            score,
            words.and_then(|words| self.money(now, words)),
            self.rating(),
        ];
        [
            self.address.clone(),
            about,
            format!("  {}", facts.into_iter().flatten().collect::<Vec<_>>().join("; ")),
        ]
    }

    fn standing(&self, now: u64) -> String {
        if let Some(result) = self.provisional() {
            let left = self.state.deadline().and_then(|last| last.checked_sub(now));
            return on_the_board(result, left, "claim");
        }
        let left = self.state.deadline().map(|last| format!(", {} left", duration(last.saturating_sub(now))));
        let how = match self.state.ending {
            Some(Ending::Resignation { .. }) => " by resignation",
            Some(Ending::Timeout { .. }) => " on time",
            _ => "",
        };
        match self.situation(now) {
            Situation::YourTurn => format!("Your turn{}", left.unwrap_or_default()),
            Situation::TheirTurn => format!("Their turn{}", left.unwrap_or_default()),
            Situation::OffChain => OFF_CHAIN.to_owned(),
            Situation::Overdue if self.state.turn() == Some(self.seat) => "Your time is up".to_owned(),
            Situation::Overdue => "Their time is up".to_owned(),
            Situation::Provisional => "Played out, not yet final".to_owned(),
            Situation::Over(result) => format!("{result:?}{how}"),
        }
    }

    /// `Open` is a situation of its own.
    fn stage(&self) -> Option<String> {
        let words = match self.state.stage() {
            dots_match::Stage::Waiting => "instant play asked for",
            dots_match::Stage::OnChain => "instant play gone on chain",
            _ => return None,
        };
        self.state.ending.is_none().then(|| words.to_owned())
    }

    fn money(&self, now: u64, words: &Words) -> Option<String> {
        let record = self.record.filter(|record| record.stake > 0)?;
        let stake = words.token.format(record.stake);
        let waiting = if record.stage == Stage::Settled { "" } else { ", to collect" };
        Some(match self.situation(now) {
            Situation::Over(won @ MatchResult::Won) => {
                format!("won {}{waiting}", words.token.format(won.payout(record.stake)))
            }
            Situation::Over(MatchResult::Lost) => format!("lost {stake}"),
            Situation::Over(_) => format!("{stake} returned{waiting}"),
            _ => format!("{stake} each"),
        })
    }

    fn rating(&self) -> Option<String> {
        self.record?;
        Some(match self.settlement {
            Some(Settlement { elo, change: Some(change), .. }) => format!("rating {elo} ({change:+})"),
            Some(Settlement { elo, .. }) => format!("rating {elo}"),
            None => if self.is_rated() { "rated" } else { "unrated" }.to_owned(),
        })
    }
}

/// In UTC, like `2027-01-31`.
fn date(seconds: u64) -> Option<String> {
    let time = UNIX_EPOCH + Duration::from_secs(u32::try_from(seconds).ok()?.into());
    Some(humantime::format_rfc3339_seconds(time).to_string()[..10].to_owned())
}
