//! The only code that touches the ledger's storage.
//!
//! | Key | Storage | Value |
//! |---|---|---|
//! | `VERSION`, `CONFIG` | instance | The format's version, and the [`Config`] |
//! | A challenge's id | persistent | [`ChallengeRecord`] |
//! | A player's address | persistent | [`PlayerRecord`] |
//! | `LOBBY` | persistent | [`Lobby`] |
//! | `DOTS`, `FOUR`, `(CHAIN, grid size)` | persistent | [`TopList`] |
//! | The SHA-256 of two players' keys | temporary | When their last rated match began |
//!
//! Outside the instance, a value is a version byte and then the record's bytes. The byte is that of the last format
//! to change the record: 2 for a challenge, which gained the ratings at acceptance, and 1 for the rest.

use arena_interface::{Config, Game};
use arena_rules::{DAY_LEDGERS, Id, Lobby, RENEWED_LEDGERS, TopList};
use dots_table_rules::Key;
use soroban_sdk::{Address, Bytes, BytesN, Env, IntoVal, Symbol, Val, panic_with_error, symbol_short};
use zerocopy::little_endian::U64;
use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;
use crate::record::{ChallengeRecord, PlayerRecord};

const FIRST_VERSION: u8 = 1;
const FORMAT_VERSION: u8 = 2;
const VERSION: Symbol = symbol_short!("VERSION");
const CONFIG: Symbol = symbol_short!("CONFIG");
const LARGEST_VALUE_BYTES: usize = 1 + size_of::<Lobby>();

/// Outlasts a day even if ledgers come to close several times as fast.
const PAIR_LIFETIME_LEDGERS: u32 = 7 * DAY_LEDGERS;

/// Names a persistent entry.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Challenge(&'a Id),
    Player(&'a Address),
    Lobby,
    Top(Ranking),
}

#[derive(Clone, Copy)]
pub enum Ranking {
    Elo(Game),
    Chain { grid_size: u32 },
}

impl Entry<'_> {
    fn key(self, env: &Env) -> Val {
        match self {
            Self::Challenge(id) => BytesN::from_array(env, id).to_val(),
            Self::Player(address) => address.to_val(),
            Self::Lobby => symbol_short!("LOBBY").to_val(),
            Self::Top(Ranking::Elo(Game::Dots)) => symbol_short!("DOTS").to_val(),
            Self::Top(Ranking::Elo(Game::ConnectFour)) => symbol_short!("FOUR").to_val(),
            Self::Top(Ranking::Chain { grid_size }) => (symbol_short!("CHAIN"), grid_size).into_val(env),
        }
    }

    fn version(self) -> u8 {
        if matches!(self, Self::Challenge(_)) { FORMAT_VERSION } else { FIRST_VERSION }
    }

    fn load<T: TryFromBytes>(self, env: &Env) -> Option<T> {
        env.storage().persistent().get(&self.key(env)).map(|value| decode(env, self.version(), &value))
    }

    pub fn save(self, env: &Env, record: &(impl IntoBytes + Immutable)) {
        env.storage().persistent().set(&self.key(env), &encode(env, self.version(), record.as_bytes()));
    }

    /// Tops the entry's lifetime up. With no threshold to cross, the rent at submission is that at
    /// simulation plus a few ledgers' worth. Only `challenge` and `accept` renew: they pay enough rent
    /// for simulation's margin to cover that difference, and the calls that give money back do not.
    pub fn renew(self, env: &Env) {
        env.storage().persistent().extend_ttl(&self.key(env), RENEWED_LEDGERS, RENEWED_LEDGERS);
    }
}

pub fn initialise(env: &Env, config: &Config) {
    env.storage().instance().set(&VERSION, &u32::from(FORMAT_VERSION));
    env.storage().instance().set(&CONFIG, config);
    Entry::Lobby.save(env, &Lobby::EMPTY);
    reserve_top_list(env, Ranking::Elo(Game::Dots));
    reserve_top_list(env, Ranking::Elo(Game::ConnectFour));
}

pub fn config(env: &Env) -> Config {
    env.storage().instance().get(&CONFIG).unwrap_or_else(|| panic_with_error!(env, Error::UnreadableEntry))
}

/// Leaves out the code, whose rent would dwarf the call's own.
pub fn renew_instance(env: &Env) {
    let arena = env.current_contract_address();
    env.deployer().extend_ttl_for_contract_instance(arena, RENEWED_LEDGERS, RENEWED_LEDGERS);
}

pub fn challenge(env: &Env, id: &Id) -> Result<ChallengeRecord, Error> {
    Entry::Challenge(id).load(env).ok_or(Error::UnknownChallenge)
}

/// A challenge that has been accepted.
pub fn started_match(env: &Env, id: &Id) -> Result<ChallengeRecord, Error> {
    challenge(env, id).ok().filter(ChallengeRecord::has_match).ok_or(Error::ForeignMatch)
}

pub fn player(env: &Env, address: &Address) -> PlayerRecord {
    Entry::Player(address).load(env).unwrap_or(PlayerRecord::NEWCOMER)
}

pub fn lobby(env: &Env) -> Lobby {
    Entry::Lobby.load(env).unwrap_or(Lobby::EMPTY)
}

pub fn top_list(env: &Env, ranking: Ranking) -> TopList {
    Entry::Top(ranking).load(env).unwrap_or(TopList::EMPTY)
}

/// Makes sure that the list exists and stays live, so that settling pays no rent.
pub fn reserve_top_list(env: &Env, ranking: Ranking) {
    let entry = Entry::Top(ranking);
    if !env.storage().persistent().has(&entry.key(env)) {
        entry.save(env, &TopList::EMPTY);
    }
    entry.renew(env);
}

/// When these two last began a rated match, if that was in the last few days.
pub fn last_rated(env: &Env, players: &[Key; 2]) -> Option<u64> {
    let value = env.storage().temporary().get(&pair_key(env, players))?;
    Some(decode::<U64>(env, FIRST_VERSION, &value).get())
}

pub fn save_last_rated(env: &Env, players: &[Key; 2], time: u64) {
    let key = pair_key(env, players);
    env.storage().temporary().set(&key, &encode(env, FIRST_VERSION, &time.to_le_bytes()));
    env.storage().temporary().extend_ttl(&key, PAIR_LIFETIME_LEDGERS, PAIR_LIFETIME_LEDGERS);
}

fn pair_key(env: &Env, [one, two]: &[Key; 2]) -> BytesN<32> {
    let mut pair = Bytes::from_slice(env, one.min(two));
    pair.extend_from_slice(one.max(two));
    env.crypto().sha256(&pair).to_bytes()
}

// This gives the whole module Wasm's bulk memory instructions; without them each copy is a metered loop.
#[cfg_attr(target_family = "wasm", target_feature(enable = "bulk-memory"))]
fn encode(env: &Env, version: u8, record: &[u8]) -> Bytes {
    let mut value = Bytes::from_slice(env, &[version]);
    value.extend_from_slice(record);
    value
}

fn decode<T: TryFromBytes>(env: &Env, version: u8, value: &Bytes) -> T {
    let mut buffer = [0; LARGEST_VALUE_BYTES];
    let record = buffer.get_mut(..value.len() as usize).and_then(|bytes| {
        value.copy_into_slice(bytes);
        T::try_read_from_bytes(bytes.strip_prefix(&[version])?).ok()
    });
    record.unwrap_or_else(|| panic_with_error!(env, Error::UnreadableEntry))
}
