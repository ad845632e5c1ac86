//! Giving a key its budget, and taking both back.

use arena_interface::{KeyRevoked, KeySet, MAX_KEY_SECONDS, MAX_STAKE};
use arena_rules::key_lifetime_ledgers;
use dots_table::key;
use soroban_sdk::token::TokenClient;
use soroban_sdk::{Address, Bytes, BytesN, Env};

use crate::id::key_of;
use crate::storage::{self, Entry};
use crate::{Error, funds};

/// The XDR of the lumen, as an `Asset`.
const NATIVE_ASSET: [u8; 4] = [0; 4];

pub fn set_key(
    env: &Env,
    player: Address,
    key: BytesN<32>,
    expires_at: u64,
    from_credit: i128,
    from_wallet: i128,
) -> Result<(), Error> {
    let key_seconds = expires_at.saturating_sub(env.ledger().timestamp());
    if !(1..=MAX_KEY_SECONDS).contains(&key_seconds) {
        return Err(Error::InvalidKeyExpiry);
    }
    let budget = from_credit.saturating_add(from_wallet);
    if from_credit < 0 || from_wallet < 0 || budget > MAX_STAKE {
        return Err(Error::InvalidAmount);
    }
    // No match would seat it.
    if key_of(&key::account(env, key.clone()))? == key_of(&player)? {
        return Err(Error::InvalidKey);
    }
    let (mut account, mut live) = (storage::player(env, &player), storage::live_account(env, &player));
    account.credit += live.set_key(key.to_array(), expires_at, budget);
    funds::take(env, &player, &mut account, budget, from_credit)?;

    // Both entries exist from here on and outlive the key's games, so that those pay no rent.
    Entry::Player(&player).save(env, &account);
    Entry::Live(&player).save(env, &live);
    for entry in [Entry::Player(&player), Entry::Live(&player)] {
        entry.extend(env, key_lifetime_ledgers(key_seconds));
    }
    KeySet { player, key, expires_at, budget }.publish(env);
    Ok(())
}

/// A transaction that calls a contract can hold no payment beside it, so this spares the player a second signature.
/// The lumens never pass through the arena, whatever its token is.
pub fn fund_key(env: &Env, player: &Address, key: BytesN<32>, stroops: i128) -> Result<(), Error> {
    if stroops <= 0 {
        return Err(Error::InvalidAmount);
    }
    let lumens = env.deployer().with_stellar_asset(Bytes::from_array(env, &NATIVE_ASSET)).deployed_address();
    TokenClient::new(env, &lumens).transfer(player, key::account(env, key), &stroops);
    Ok(())
}

pub fn revoke_key(env: &Env, player: Address) -> Result<(), Error> {
    let (mut account, mut live) = (storage::player(env, &player), storage::live_account(env, &player));
    live.key().ok_or(Error::UnknownKey)?;
    account.credit += live.revoke_key();

    Entry::Player(&player).save(env, &account);
    Entry::Live(&player).save(env, &live);
    KeyRevoked { player }.publish(env);
    Ok(())
}
