//! The parts of the arena's answers that are put in words. `--json` prints the answers as they come.

use dots_match::arena::Agenda;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use stellar_xdr::PublicKey;

use crate::error::{Error, Result};

/// In the token's smallest unit. JSON has it as text, since it takes 128 bits.
fn amount<'de, D: Deserializer<'de>>(text: D) -> std::result::Result<i128, D::Error> {
    String::deserialize(text)?.parse().map_err(D::Error::custom)
}

pub fn read<'a, Record: Deserialize<'a>>(answer: &'a Value) -> Result<Record> {
    Record::deserialize(answer).or(Err(Error::failed("That contract does not answer as an arena does.")))
}

/// The answer of `get_live_player` without its games, and with the key as its account's address, which is how a match
/// names it. None unless the player has a key.
pub fn key_of(agenda: &Agenda) -> Option<Value> {
    let mut account = agenda.live_player.clone()?;
    let key = PublicKey::PublicKeyTypeEd25519(account["key"].as_str()?.parse().ok()?);
    account["key"] = key.to_string().into();
    account.as_object_mut()?.remove("games");
    Some(account)
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Stage {
    Open,
    Expired,
    Cancelled,
    Accepted,
    Settled,
}

#[derive(Deserialize)]
pub struct Challenge {
    pub id: String,
    pub stage: Stage,
    pub creator: String,
    pub creator_elo: u32,
    pub opponent: Option<String>,
    pub game: String,
    pub grid_size: Option<u32>,
    #[serde(deserialize_with = "amount")]
    pub stake: i128,
    pub move_seconds: u32,
    pub expires_at: u64,
    pub creator_starts: bool,
    pub match_address: Option<String>,
    pub rated: bool,
    pub winner: Option<String>,
}

#[derive(Deserialize)]
pub struct Rating {
    pub elo: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Deserialize)]
pub struct Player {
    #[serde(deserialize_with = "amount")]
    pub credit: i128,
}

#[derive(Deserialize)]
pub struct Place {
    pub player: String,
    pub score: u32,
}

#[derive(Deserialize)]
pub struct Config {
    pub token: String,
}

/// Of a player who has a key.
#[derive(Deserialize)]
pub struct LivePlayer {
    pub key: String,
    pub expires_at: u64,
    #[serde(deserialize_with = "amount")]
    pub budget: i128,
    #[serde(deserialize_with = "amount")]
    pub limit: i128,
}

#[derive(Deserialize)]
pub struct LiveGame {
    pub match_address: String,
    pub round: u32,
    pub terms: LiveTerms,
    pub rated: bool,
    pub settled: bool,
}

#[derive(Deserialize)]
pub struct LiveTerms {
    pub one: LiveSeat,
    pub two: LiveSeat,
    pub game: String,
    pub grid_size: Option<u32>,
    #[serde(deserialize_with = "amount")]
    pub stake: i128,
    pub move_seconds: u32,
}

#[derive(Deserialize)]
pub struct LiveSeat {
    pub player: String,
}
