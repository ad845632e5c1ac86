//! Which matches are rated, and what each did to a player's rating.

use arena_rules::{FIRST_ELO, RATED_INTERVAL_SECONDS};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::prelude::*;
use crate::{Error, Outcome, Reason, Result};

/// Whether a match counts. `began_rated` is the arena's flag, which it clears only on settling an aborted match.
pub fn is_rated(began_rated: bool, outcome: Option<Outcome>) -> bool {
    began_rated && outcome.is_none_or(|outcome| outcome.reason != Reason::NoShow)
}

/// The arena's `settled` event, for one player.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Settlement {
    /// The RPC's, which sorts by time.
    pub event_id: String,
    /// The player's rating after the match.
    pub elo: u32,
    /// Between two settlements with the same number, no event was missed. None where that is not known.
    pub stretch: Option<u32>,
}

/// One of a player's matches in the arena.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RatedMatch {
    /// The arena's flag.
    pub rated: bool,
    /// None while it goes on, or if the match has not been read.
    pub outcome: Option<Outcome>,
    /// None unless its event has been seen.
    pub settlement: Option<Settlement>,
}

/// What a match did to the player's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RatingChange {
    /// Whether the match counts.
    pub rated: bool,
    /// The rating once the match was settled, if an event has told it.
    pub elo: Option<u32>,
    /// What the match added, if the rating before it is certain too.
    pub elo_change: Option<i64>,
}

/// An answer for each of a player's known matches in one game, of which the arena has rated `rated_count`.
///
/// An event gives only the new rating, and an RPC forgets events. So the rating before a match is certain only if
/// every rated match is known, or if no event was missed since the settlement before it.
pub fn rating_changes(matches: &[RatedMatch], rated_count: u32) -> Vec<RatingChange> {
    let counts = |played: &&RatedMatch| is_rated(played.rated, played.outcome);
    let settled = || matches.iter().filter(counts).filter_map(|played| played.settlement.as_ref());
    let is_whole = settled().count() == rated_count as usize;
    let change = |after: &Settlement| {
        let earlier = settled().filter(|other| other.event_id < after.event_id);
        let before = earlier.max_by_key(|other| &other.event_id);
        let follows = after.stretch.is_some() && before.is_some_and(|before| before.stretch == after.stretch);
        (is_whole || follows).then(|| i64::from(after.elo) - i64::from(before.map_or(FIRST_ELO, |it| it.elo)))
    };
    let answer = |played: &RatedMatch| {
        let rated = counts(&played);
        let settlement = played.settlement.as_ref().filter(|_| rated);
        RatingChange { rated, elo: settlement.map(|it| it.elo), elo_change: settlement.and_then(change) }
    };
    matches.iter().map(answer).collect()
}

/// The temporary entry in which an arena notes when two players last began a rated match. It rates a pair once a
/// day, and has no function that tells when it last did, so a client reads the entry itself.
pub struct PairRecord;

impl PairRecord {
    /// Its key. Each player is a byte, 0 for an account or 1 for a contract, and then the address's 32.
    pub fn key(one: &[u8], two: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(one.min(two)).chain_update(one.max(two)).finalize().into()
    }

    /// The time before which a new match of the pair is unrated. None if that has passed.
    ///
    /// # Errors
    /// Unless `entry` is the version byte 1, and then a time in little-endian.
    pub fn unrated_until(entry: &[u8], now: u64) -> Result<Option<u64>> {
        let began = entry.strip_prefix(&[1]).and_then(|time| time.try_into().ok()).map(u64::from_le_bytes);
        let began =
            began.ok_or_else(|| Error::bad_input("That arena keeps its records in an unknown form."))?;
        Ok(Some(began.saturating_add(RATED_INTERVAL_SECONDS)).filter(|until| *until > now))
    }
}
