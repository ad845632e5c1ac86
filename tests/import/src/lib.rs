//! Reads a match's winner, with no crate of this repository.
#![no_std]

use soroban_sdk::{Address, BytesN, Env, Executable, contract, contracterror, contractimpl};

pub mod dots {
    soroban_sdk::contractimport!(file = "dots.wasm");
}

#[contracterror]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrophyError {
    /// That address does not run the trusted code.
    ForeignCode = 1,
}

#[contract]
pub struct Trophy;

#[contractimpl]
impl Trophy {
    /// The winner of a match that runs this code; none until it is won.
    pub fn winner(env: Env, game: Address, dots_wasm: BytesN<32>) -> Result<Option<Address>, TrophyError> {
        if game.executable() != Some(Executable::Wasm(dots_wasm)) {
            return Err(TrophyError::ForeignCode);
        }
        Ok(dots::Client::new(&env, &game).get_outcome().winner)
    }
}
