//! The only code that touches a match's storage.

use dots_table_rules::Refusal;
use soroban_sdk::{Env, Error, Symbol, panic_with_error, symbol_short};

use crate::StoredMatch;

const WORLD: Symbol = symbol_short!("WORLD");

pub fn load<M: StoredMatch>(env: &Env) -> M {
    match env.storage().instance().get(&WORLD).and_then(|world| M::unpack(env, world)) {
        Some(game) => game,
        None => panic_with_error!(env, error(Refusal::UnreadableWorld)),
    }
}

/// Loads a match to give its result without a round. A pooled match refuses: anyone can host one, and so stage a result
/// in other people's names.
pub fn load_unpooled<M: StoredMatch>(env: &Env) -> M {
    let game: M = load(env);
    if game.table().referee().is_pooled() {
        panic_with_error!(env, error(Refusal::PooledMatch));
    }
    game
}

pub fn save(env: &Env, game: &impl StoredMatch) {
    env.storage().instance().set(&WORLD, &game.pack(env));
    // `instance().extend_ttl` would also bill this player for the code that every match shares.
    if let Some(renewal) = game.table().renewal() {
        env.deployer().extend_ttl_for_contract_instance(
            env.current_contract_address(),
            renewal.threshold_ledgers,
            renewal.extend_to_ledgers,
        );
    }
}

/// Loads the match, and saves it unless `change` refuses.
pub(crate) fn update<M: StoredMatch>(
    env: &Env,
    change: impl FnOnce(&mut M) -> Result<(), Refusal>,
) -> Result<(), Error> {
    let mut game = load(env);
    change(&mut game).map_err(error)?;
    save(env, &game);
    Ok(())
}

/// Every game's `Error` has the table's refusals under the same numbers.
pub(crate) fn error(refusal: Refusal) -> Error {
    Error::from_contract_error(refusal.code())
}
