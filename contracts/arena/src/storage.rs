//! The only code that touches the ledger's storage.
//!
//! | Key | Storage | Value |
//! |---|---|---|
//! | `VERSION`, `CONFIG` | instance | The format's version, and the [`Config`] |
//! | A challenge's id | persistent | [`ChallengeRecord`] |
//! | A player's address | persistent | [`PlayerRecord`] |
//! | `(LIVE, a player's address)` | persistent | [`LiveAccount`] |
//! | `(POOLED, a match's id)` | persistent | [`PooledRecord`] |
//! | `(POOL, board)` | persistent | The number of matches in that pool |
//! | `LOBBY` | persistent | [`Lobby`] |
//! | `DOTS`, `FOUR`, `(CHAIN, grid size)` | persistent | [`TopList`] |
//! | The SHA-256 of two players' keys | temporary | When their last rated match began |
//!
//! Outside the instance, a value is a version byte and then the record's bytes. The byte is that of the last format
//! to change the record: 3 for those of live games, 2 for a challenge, which gained the ratings at acceptance, and 1 for
//! the rest.

use arena_interface::{Config, Game};
use arena_rules::{DAY_LEDGERS, Id, LiveAccount, Lobby, RENEWED_LEDGERS, TopList};
use dots_table_rules::Key;
use soroban_sdk::{Address, Bytes, BytesN, Env, IntoVal, Symbol, Val, panic_with_error, symbol_short};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;
use crate::board::Board;
use crate::record::{ChallengeRecord, PlayerRecord, PooledRecord};

const FIRST_VERSION: u8 = 1;
const CHALLENGE_VERSION: u8 = 2;
const FORMAT_VERSION: u8 = 3;
const VERSION: Symbol = symbol_short!("VERSION");
const CONFIG: Symbol = symbol_short!("CONFIG");
const LARGEST_VALUE_BYTES: usize = 1 + size_of::<Lobby>();

/// Outlasts a day even if ledgers come to close several times as fast.
pub const PAIR_LIFETIME_LEDGERS: u32 = 7 * DAY_LEDGERS;
/// The same for a live game, most of whose fee is this entry's rent.
pub const LIVE_PAIR_LIFETIME_LEDGERS: u32 = 2 * DAY_LEDGERS;

/// Names a persistent entry.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Challenge(&'a Id),
    Player(&'a Address),
    Live(&'a Address),
    Pooled(&'a Id),
    PoolSize(Board),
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
            Self::Live(address) => tagged(env, symbol_short!("LIVE"), address.to_val()),
            Self::Pooled(id) => tagged(env, symbol_short!("POOLED"), BytesN::from_array(env, id).to_val()),
            Self::PoolSize(board) => tagged(env, symbol_short!("POOL"), u32::from(board.0).into()),
            Self::Lobby => symbol_short!("LOBBY").to_val(),
            Self::Top(Ranking::Elo(Game::Dots)) => symbol_short!("DOTS").to_val(),
            Self::Top(Ranking::Elo(Game::ConnectFour)) => symbol_short!("FOUR").to_val(),
            Self::Top(Ranking::Chain { grid_size }) => tagged(env, symbol_short!("CHAIN"), grid_size.into()),
        }
    }

    fn version(self) -> u8 {
        match self {
            Self::Live(_) | Self::Pooled(_) | Self::PoolSize(_) => FORMAT_VERSION,
            Self::Challenge(_) => CHALLENGE_VERSION,
            Self::Player(_) | Self::Lobby | Self::Top(_) => FIRST_VERSION,
        }
    }

    fn load<T: TryFromBytes>(self, env: &Env) -> Option<T> {
        env.storage().persistent().get(&self.key(env)).map(|value| decode(env, self.version(), &value))
    }

    pub fn save(self, env: &Env, record: &(impl IntoBytes + Immutable)) {
        env.storage().persistent().set(&self.key(env), &encode(env, self.version(), record.as_bytes()));
    }

    /// Tops the entry's lifetime up. With no threshold to cross, the rent at submission is that at
    /// simulation plus a few ledgers' worth. The calls that renew pay enough rent for simulation's
    /// margin to cover that difference. Those that give money back or play a live game would not.
    pub fn renew(self, env: &Env) {
        self.extend(env, RENEWED_LEDGERS);
    }

    /// Makes the entry live for at least this many more ledgers.
    pub fn extend(self, env: &Env, ledgers: u32) {
        env.storage().persistent().extend_ttl(&self.key(env), ledgers, ledgers);
    }
}

fn tagged(env: &Env, tag: Symbol, value: Val) -> Val {
    (tag, value).into_val(env)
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

/// Renews these entries, and the arena's instance.
pub fn renew(env: &Env, entries: &[Entry]) {
    renew_instance(env, env.current_contract_address());
    for entry in entries {
        entry.renew(env);
    }
}

/// Leaves out the code, whose rent would dwarf the call's own.
pub fn renew_instance(env: &Env, contract: Address) {
    env.deployer().extend_ttl_for_contract_instance(contract, RENEWED_LEDGERS, RENEWED_LEDGERS);
}

/// The ledger that an entry reaches if it is renewed now. A network may allow less than is asked.
pub fn renewed_until(env: &Env) -> u32 {
    env.ledger().sequence().saturating_add(RENEWED_LEDGERS).min(env.ledger().max_live_until_ledger())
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

pub fn live_account(env: &Env, address: &Address) -> LiveAccount {
    Entry::Live(address).load(env).unwrap_or(LiveAccount::EMPTY)
}

pub fn pooled_match(env: &Env, id: &Id) -> Result<PooledRecord, Error> {
    Entry::Pooled(id).load(env).ok_or(Error::ForeignMatch)
}

/// A pooled match that holds this round.
pub fn live_game(env: &Env, id: &Id, round: u32) -> Result<PooledRecord, Error> {
    Some(pooled_match(env, id)?).filter(|record| record.round() == Some(round)).ok_or(Error::WrongRound)
}

pub fn pool_size(env: &Env, board: Board) -> u32 {
    Entry::PoolSize(board).load(env).map_or(0, U32::get)
}

pub fn save_pool_size(env: &Env, board: Board, size: u32) {
    Entry::PoolSize(board).save(env, &U32::new(size));
}

pub fn lobby(env: &Env) -> Lobby {
    Entry::Lobby.load(env).unwrap_or(Lobby::EMPTY)
}

pub fn top_list(env: &Env, ranking: Ranking) -> TopList {
    Entry::Top(ranking).load(env).unwrap_or(TopList::EMPTY)
}

/// Makes sure that this board's lists exist and stay live, so that settling pays no rent.
pub fn reserve_top_lists(env: &Env, board: Board) {
    reserve_top_list(env, Ranking::Elo(board.game()));
    if let Some(grid_size) = board.grid_size() {
        reserve_top_list(env, Ranking::Chain { grid_size });
    }
}

fn reserve_top_list(env: &Env, ranking: Ranking) {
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

pub fn save_last_rated(env: &Env, players: &[Key; 2], time: u64, lifetime_ledgers: u32) {
    let key = pair_key(env, players);
    env.storage().temporary().set(&key, &encode(env, FIRST_VERSION, &time.to_le_bytes()));
    env.storage().temporary().extend_ttl(&key, lifetime_ledgers, lifetime_ledgers);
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
