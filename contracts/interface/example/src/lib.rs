//! A trophy for the winner of any ranked match of Dots and Boxes.
#![no_std]

use dots_interface::dots::DotsClient;
use soroban_sdk::{
    Address, BytesN, Env, Executable, Symbol, contract, contracterror, contractimpl, symbol_short,
};

const DOTS_WASM: Symbol = symbol_short!("DOTS_WASM");

#[contracterror]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrophyError {
    /// That address does not run the trusted code.
    ForeignCode = 1,
    /// Only a ranked match's result is final.
    NotRanked = 2,
}

#[contract]
pub struct Trophy;

#[contractimpl]
impl Trophy {
    /// Trusts the matches that run this code. Give a hash from `contracts/released-hashes.json`.
    pub fn __constructor(env: Env, dots_wasm: BytesN<32>) {
        env.storage().instance().set(&DOTS_WASM, &dots_wasm);
    }

    /// A match's winner and their squares; none until it is won.
    pub fn engraving(env: Env, match_address: Address) -> Result<Option<(Address, u32)>, TrophyError> {
        // Any contract can answer as a match does, so check its code before the first call.
        let trusted = env.storage().instance().get(&DOTS_WASM).expect("the constructor has set it");
        if match_address.executable() != Some(Executable::Wasm(trusted)) {
            return Err(TrophyError::ForeignCode);
        }
        let game = DotsClient::new(&env, &match_address);
        if !game.get_state().table.ranked {
            return Err(TrophyError::NotRanked);
        }
        Ok(game.get_winner().map(|winner| (winner.clone(), game.get_score().get_unchecked(winner))))
    }
}
