//! The matches that live games are seated in. Each board has a pool, numbered from 0, which only grows.

use arena_interface::MatchAdded;
use arena_rules::Id;
use soroban_sdk::{Address, Env};

use crate::board::Board;
use crate::record::PooledRecord;
use crate::storage::{self, Entry};
use crate::{Error, id};

/// The caller names the number, so that a repeated call pays once and a lost race is refused by name.
pub fn add_match(env: &Env, board: Board, number: u32) -> Result<Address, Error> {
    if number != storage::pool_size(env, board) {
        return Err(Error::StalePoolSize);
    }
    let deployer = id::pool_deployer(env, board, number);
    let (host, match_address) = (env.current_contract_address(), deployer.deployed_address());
    board.deploy(env, storage::config(env), deployer, [&host, &match_address], None);
    storage::save_pool_size(env, board, number + 1);
    renew(env, &id::of_match(&match_address)?, PooledRecord::vacant(board));

    let (game, grid_size) = (board.game(), board.grid_size());
    MatchAdded { match_address: match_address.clone(), game, grid_size }.publish(env);
    Ok(match_address)
}

pub fn renew_match(env: &Env, match_address: &Address) -> Result<(), Error> {
    let id = id::of_match(match_address)?;
    renew(env, &id, storage::pooled_match(env, &id)?);
    Ok(())
}

/// Renews all that a game in this match touches, but for code and the players' entries. A contract cannot read a
/// lifetime, so the record notes the one that it has paid for.
fn renew(env: &Env, id: &Id, mut record: PooledRecord) {
    record.live_until = storage::renewed_until(env).into();
    Entry::Pooled(id).save(env, &record);
    storage::renew(env, &[Entry::Pooled(id), Entry::PoolSize(record.board())]);
    storage::renew_instance(env, id::match_address(env, id));
    storage::reserve_top_lists(env, record.board());
}
