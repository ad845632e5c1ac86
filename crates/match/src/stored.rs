//! A match as its contract's `get_state` and `get_channel` give it.
//!
//! The JSON is what the Stellar CLI prints: a case of an enum is its name, and bytes are hex.

use serde::Deserialize;
use serde_json::Value;

use crate::prelude::*;
use crate::{
    Board, Channel, Delegate, GAMES, NO_EXPIRY, Offer, Outcome, Reason, Ruling, Seat, Series, Stage, State,
    json, notation,
};

/// The fields that every game's state has. Each game reads its own as [`Game::Stored`](crate::Game::Stored).
#[derive(Deserialize)]
struct StoredMatch {
    match_id: Option<String>,
    move_count: u32,
    revision: u32,
    deadline: Option<u64>,
    reset_asked_by: Option<Seat>,
    table: StoredTable,
}

#[derive(Deserialize)]
struct StoredTable {
    seats: [StoredSeat; 2],
    first_seat: Seat,
    move_seconds: Option<u32>,
    ranked: bool,
    draws: u16,
    offers: Vec<StoredOffer>,
    outcome: StoredOutcome,
}

#[derive(Deserialize)]
struct StoredSeat {
    player: String,
    wins: u16,
    delegate: Option<String>,
    delegate_expires_at: Option<u64>,
}

#[derive(Deserialize)]
struct StoredOffer {
    seat: Seat,
    kind: String,
}

#[derive(Deserialize)]
struct StoredOutcome {
    winner: Option<String>,
    reason: String,
}

#[derive(Deserialize)]
struct StoredChannel {
    stage: StoredStage,
    revision: u32,
    turns: u32,
    domain: Option<String>,
    key_one: Option<String>,
    key_two: Option<String>,
}

#[derive(Deserialize)]
enum StoredStage {
    Closed,
    Waiting,
    Open,
    OnChain,
}

impl State {
    /// A spectator's view, from an answer of any game's `get_state`. The board is replayed from its moves. None if
    /// the contract only looks like one of ours.
    pub fn from_contract(answer: &Value) -> Option<Self> {
        let stored: StoredMatch = json::read(answer).ok()?;
        let first_seat = stored.table.first_seat;
        let (game, (rules, moves)) =
            GAMES.iter().find_map(|game| Some((game, (game.restore)(answer, first_seat)?)))?;
        let board = Board::empty(game, rules).then(moves).ok()?;
        if stored.move_count != board.standing().move_count {
            return None;
        }
        let mut state = Self {
            ruling: Some(stored.ruling()),
            match_id: stored.match_id,
            players: Some(stored.table.seats.map(|seat| seat.player)),
            ..Self::of(board)
        };
        let StoredOutcome { winner, reason } = stored.table.outcome;
        if reason == "NotOver" && state.may_have_channel() {
            state.ending = None;
        } else if reason != "NotOver" || state.ending.is_some() {
            let winner = winner.and_then(|winner| state.seat_of(&winner));
            state.ending = Some(Outcome { winner, reason: Reason::named(&reason)? }.ending()?);
        }
        Some(state)
    }

    /// Whether to ask `get_channel` too, for [`Self::with_channel`]. A channel's key is a delegate that never
    /// expires, so most matches, and those of code that has no channel, need no second read.
    pub fn may_have_channel(&self) -> bool {
        let delegates = self.ruling.iter().flat_map(|ruling| ruling.delegates.iter().flatten());
        delegates.map(|delegate| delegate.expires_at).any(|expiry| expiry == NO_EXPIRY)
    }

    /// With an answer of `get_channel`. None if that is of another moment than this state: read both again.
    pub fn with_channel(mut self, answer: &Value) -> Option<Self> {
        let stored: StoredChannel = json::read(answer).ok()?;
        let channel = Channel { provisional: self.provisional().is_some(), ..stored.channel() };
        // Opening the channel and starting the clock leave the revision as it is.
        let agrees = self.ending.is_some() || self.is_clock_stopped() == (channel.stage == Stage::Open);
        let ruling = self.ruling.as_mut()?;
        let is_same_moment = agrees && stored.revision == ruling.revision;
        ruling.channel = Some(channel);
        is_same_moment.then_some(self)
    }
}

impl StoredMatch {
    fn ruling(&self) -> Ruling {
        let table = &self.table;
        let offer =
            |offer: &StoredOffer| Some(Offer { by: offer.seat, kind: notation::offer_kind(&offer.kind)? });
        let delegate = |seat: &StoredSeat| {
            Some(Delegate { address: seat.delegate.clone()?, expires_at: seat.delegate_expires_at? })
        };
        Ruling {
            revision: self.revision,
            move_seconds: table.move_seconds,
            deadline: self.deadline,
            ranked: table.ranked,
            offer: table.offers.first().and_then(offer),
            reset_asked_by: self.reset_asked_by,
            series: Series { wins: table.seats.each_ref().map(|seat| seat.wins), draws: table.draws },
            delegates: table.seats.each_ref().map(delegate),
            channel: None,
            clock: None,
        }
    }
}

impl StoredChannel {
    fn channel(&self) -> Channel {
        let bytes = |hex: &Option<String>| json::bytes(hex.as_ref()?);
        let keys = [&self.key_one, &self.key_two].map(bytes);
        Channel {
            stage: match self.stage {
                StoredStage::Closed => Stage::Closed,
                StoredStage::Waiting => Stage::Waiting,
                StoredStage::Open => Stage::Open,
                StoredStage::OnChain => Stage::OnChain,
            },
            opened: keys.map(|key| key.is_some()),
            turns: self.turns,
            domain: bytes(&self.domain),
            keys,
            ..Channel::closed()
        }
    }
}
