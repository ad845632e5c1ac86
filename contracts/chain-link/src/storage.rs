//! The only code that touches storage. A player's record is kept under their address and a
//! leaderboard under its day: bare keys, since a key pays rent too.

use chain_link_interface::Error;
use soroban_sdk::{Address, BytesN, Env};

use crate::leaderboard::{LEADERBOARD_BYTES, Leaderboard};
use crate::record::{RECORD_BYTES, Record};

const DAY_LEDGERS: u32 = 17_280;
const RENEW_BELOW_LEDGERS: u32 = 7 * DAY_LEDGERS;
const RENEW_TO_LEDGERS: u32 = 30 * DAY_LEDGERS;

// This gives the whole module Wasm's bulk memory instructions; without them each copy is a metered loop.
#[cfg_attr(target_family = "wasm", target_feature(enable = "bulk-memory"))]
pub fn record(env: &Env, player: &Address) -> Result<Option<Record>, Error> {
    let stored: Option<BytesN<RECORD_BYTES>> = env.storage().persistent().get(player);
    stored.map(|bytes| Record::unpack(&bytes.to_array()).ok_or(Error::UnreadableEntry)).transpose()
}

pub fn save_record(env: &Env, player: &Address, record: &Record) {
    let entries = env.storage().persistent();
    entries.set(player, &BytesN::from_array(env, &record.pack()));
    entries.extend_ttl(player, RENEW_BELOW_LEDGERS, RENEW_TO_LEDGERS);
}

pub fn leaderboard(env: &Env, day: u32) -> Result<Leaderboard, Error> {
    let stored: Option<BytesN<LEADERBOARD_BYTES>> = env.storage().persistent().get(&day);
    stored.map_or(Ok(Leaderboard::empty()), |bytes| {
        Leaderboard::unpack(bytes.to_array()).ok_or(Error::UnreadableEntry)
    })
}

/// Never renewed: it is written on one day only, and an archived one can be restored.
pub fn save_leaderboard(env: &Env, day: u32, leaderboard: &Leaderboard) {
    env.storage().persistent().set(&day, &BytesN::from_array(env, &leaderboard.0));
}
