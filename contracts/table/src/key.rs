//! Addresses as fixed-size bytes. Stored as such, an account takes four bytes more than a contract,
//! so swapping one delegate for another could resize the match and fail the opponent's next move.

use dots_table_rules::Key;
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::{Address, BytesN, Env};

const ACCOUNT: u8 = 0;
const CONTRACT: u8 = 1;

/// None for a kind of address that a later protocol may add.
pub fn from_address(address: &Address) -> Option<Key> {
    let (kind, bytes) = match address.to_payload()? {
        AddressPayload::AccountIdPublicKeyEd25519(bytes) => (ACCOUNT, bytes),
        AddressPayload::ContractIdHash(bytes) => (CONTRACT, bytes),
    };
    let mut key = [kind; 33];
    let [_, payload @ ..] = &mut key;
    bytes.copy_into_slice(payload);
    Some(key)
}

/// The account whose master key this is.
pub fn account(env: &Env, public_key: BytesN<32>) -> Address {
    AddressPayload::AccountIdPublicKeyEd25519(public_key).to_address(env)
}

pub fn to_address(env: &Env, [kind, payload @ ..]: &Key) -> Address {
    let bytes = BytesN::from_array(env, payload);
    match *kind {
        ACCOUNT => AddressPayload::AccountIdPublicKeyEd25519(bytes),
        _ => AddressPayload::ContractIdHash(bytes),
    }
    .to_address(env)
}
