//! The terms that two keys sign for the arena's `start`, and whether their players could start on them.

use alloc::vec::Vec;

use arena_rules::{LiveSeat, LiveTerms, MAX_LIVE_GAMES};
use dots_table_rules::Key as Address;
use serde::{Deserialize, Serialize};

use super::bytes::decimal;
use super::{Key, Terms};

/// How long an offer stands. Whoever holds it can start the game until then.
pub(super) const OFFER_SECONDS: u64 = 60;
/// How far a seeker's word for its rating may be from the arena's: a few games may have been settled since.
const RATING_SLACK: u32 = 100;

/// A player, as the arena has them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Account {
    /// In hex: 0 for an account or 1 for a contract, then the address's 32 bytes.
    #[serde(with = "hex")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub player: Vec<u8>,
    /// In hex. Empty if they have none.
    #[serde(with = "hex")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub key: Vec<u8>,
    /// The last second at which the key starts a game.
    pub expires_at: u64,
    /// What it can stake.
    #[serde(with = "decimal")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub budget: i128,
    /// The live games that they have started.
    pub starts: u32,
    /// Those of them that are not settled.
    pub games: usize,
    /// Their rating in each game.
    pub ratings: Vec<u32>,
}

/// Why the arena would refuse a player's start, by its name for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Unfit {
    /// The key is not theirs, or expires before an offer would.
    UnknownKey,
    /// Their budget is below the stake.
    BudgetTooLow,
    /// They have no room for another game.
    TooManyGames,
}

impl Account {
    /// Whether this key could start a game for this stake, for as long as an offer made `now` would stand.
    ///
    /// # Errors
    /// The first reason why not.
    pub fn check(&self, key: &Key, stake: i128, now: u64) -> Result<(), Unfit> {
        if self.key != key || self.expires_at < now.saturating_add(OFFER_SECONDS) {
            Err(Unfit::UnknownKey)
        } else if self.budget < stake {
            Err(Unfit::BudgetTooLow)
        } else if self.games >= MAX_LIVE_GAMES {
            Err(Unfit::TooManyGames)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_rated_about(&self, rating: u16) -> bool {
        self.ratings.iter().any(|known| known.abs_diff(rating.into()) <= RATING_SLACK)
    }

    fn seat(&self) -> Option<LiveSeat> {
        let (player, key) = (self.player[..].try_into().ok()?, self.key[..].try_into().ok()?);
        Some(LiveSeat { player, key, starts: self.starts.into() })
    }
}

/// The arena's terms for a game in this room. None unless its preset is rated.
pub(super) fn draw_up(room: &Terms, host: &Account, guest: &Account, expires_at: u64) -> Option<LiveTerms> {
    let preset = &room.preset;
    let mut seats = [host.seat()?, guest.seat()?];
    seats.rotate_left(room.board.standing().first_seat.index());
    Some(LiveTerms {
        seats,
        board: preset.dots.map_or(0, |(dots, _)| dots).try_into().ok()?,
        stake: preset.rated?.stake.into(),
        move_seconds: preset.move_seconds?.into(),
        game_seconds: preset.game_seconds.unwrap_or(0).into(),
        increment_seconds: preset.increment_seconds.unwrap_or(0).into(),
        expires_at: expires_at.into(),
    })
}

/// What an arena's terms hold besides their preset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offer {
    /// Seat 0 moves first.
    pub seats: [OfferedSeat; 2],
    /// The last second at which the game may start.
    pub expires_at: u64,
}

/// One side of an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OfferedSeat {
    /// As [`Account::player`].
    #[serde(serialize_with = "hex::serialize")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub player: Address,
    /// In hex.
    #[serde(serialize_with = "hex::serialize")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub key: Key,
    /// The live games that they have started before.
    pub starts: u32,
}

impl From<&LiveTerms> for Offer {
    fn from(terms: &LiveTerms) -> Self {
        let seat = |LiveSeat { player, key, starts }| OfferedSeat { player, key, starts: starts.get() };
        Self { seats: terms.seats.map(seat), expires_at: terms.expires_at.get() }
    }
}
