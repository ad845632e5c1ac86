//! The token's way in and out.

use arena_interface::Withdrawn;
use soroban_sdk::token::TokenClient;
use soroban_sdk::{Address, Env};

use crate::Error;
use crate::record::PlayerRecord;
use crate::storage::{self, Entry};

/// Takes `amount`: `from_credit` of it from the player's credit, and the rest from their wallet.
///
/// The caller names the split, because the player's signature covers the transfer's amount and a stranger can raise
/// their credit meanwhile. With nothing to transfer it never calls the token, so it needs no trustline.
pub fn take(
    env: &Env,
    player: &Address,
    account: &mut PlayerRecord,
    amount: i128,
    from_credit: i128,
) -> Result<(), Error> {
    if !(0..=amount).contains(&from_credit) {
        return Err(Error::InvalidAmount);
    }
    if from_credit > account.credit.get() {
        return Err(Error::CreditTooLow);
    }
    account.credit -= from_credit;
    if amount > from_credit {
        token(env).transfer(player, env.current_contract_address(), &(amount - from_credit));
    }
    Ok(())
}

/// A transfer that the token refuses fails the whole call, so the credit stays.
pub fn withdraw(env: &Env, player: Address) -> Result<i128, Error> {
    let mut account = storage::player(env, &player);
    let amount = core::mem::take(&mut account.credit).get();
    if amount == 0 {
        return Err(Error::NoCredit);
    }
    Entry::Player(&player).save(env, &account);
    token(env).transfer(&env.current_contract_address(), &player, &amount);
    Withdrawn { player, amount }.publish(env);
    Ok(amount)
}

fn token(env: &Env) -> TokenClient<'_> {
    TokenClient::new(env, &storage::config(env).token)
}
