//! A challenge's id is the 32 bytes of the address that its match will have. One entry then answers
//! both to the id and to the match's address.

use arena_rules::Id;
use dots_table::key;
use dots_table_rules::Key;
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::deploy::DeployerWithAddress;
use soroban_sdk::{Address, BytesN, Env};

use crate::Error;
use crate::board::Board;

/// Deploys the match of a creator's challenge with this number. Only the arena can.
pub fn deployer(env: &Env, creator: &Key, number: u32) -> DeployerWithAddress {
    numbered(env, creator, number)
}

/// Deploys a pool's match with this number. Its seed is shorter than any challenge's, so the two never meet.
pub fn pool_deployer(env: &Env, board: Board, number: u32) -> DeployerWithAddress {
    numbered(env, &[board.0], number)
}

fn numbered(env: &Env, owner: &[u8], number: u32) -> DeployerWithAddress {
    let seed = dots_table::joined(env, &[owner, &number.to_le_bytes()]);
    env.deployer().with_current_contract(env.crypto().sha256(&seed))
}

pub fn of_challenge(env: &Env, creator: &Key, number: u32) -> Result<Id, Error> {
    of_match(&deployer(env, creator, number).deployed_address())
}

pub fn of_match(address: &Address) -> Result<Id, Error> {
    match address.to_payload() {
        Some(AddressPayload::ContractIdHash(hash)) => Ok(hash.to_array()),
        _ => Err(Error::ForeignMatch),
    }
}

pub fn match_address(env: &Env, id: &Id) -> Address {
    AddressPayload::ContractIdHash(BytesN::from_array(env, id)).to_address(env)
}

/// A player as the records store them.
pub fn key_of(player: &Address) -> Result<Key, Error> {
    key::from_address(player).ok_or(Error::UnsupportedAddress)
}
