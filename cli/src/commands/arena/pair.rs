//! The arena rates a pair of players once a day.

use dots_match::arena::PairRecord;
use stellar_strkey::Strkey;
use stellar_xdr::{
    ContractDataDurability, ContractDataEntry, LedgerEntryData, LedgerKey, LedgerKeyContractData, ScVal,
};

use super::contract::Arena;
use crate::error::{Error, Result};
use crate::view::duration;

/// What to tell a player before they pay, if a match that these two began now would not be rated.
pub fn unrated_warning(arena: &Arena, players: [&str; 2]) -> Result<Option<String>> {
    // The arena itself refuses any other kind of address.
    let [Some(one), Some(two)] = players.map(key_of) else { return Ok(None) };
    let key = LedgerKey::ContractData(LedgerKeyContractData {
        contract: arena.contract.address.clone(),
        key: ScVal::Bytes(PairRecord::key(&one, &two).to_vec().try_into().map_err(Error::failed)?),
        durability: ContractDataDurability::Temporary,
    });
    let entry = match arena.stellar.rpc.entry(&key)?.found.map(|stored| stored.data) {
        None => return Ok(None),
        Some(LedgerEntryData::ContractData(ContractDataEntry { val: ScVal::Bytes(bytes), .. })) => {
            bytes.to_vec()
        }
        Some(_) => Vec::new(),
    };
    let now = arena.stellar.rpc.now();
    Ok(PairRecord::unrated_until(&entry, now)?.map(|until| {
        format!(
            "A pair is rated once a day, so this match is unrated if it starts within {}.",
            duration(until - now)
        )
    }))
}

/// A byte for the kind of address, and then its 32.
fn key_of(address: &str) -> Option<Vec<u8>> {
    match address.parse().ok()? {
        Strkey::PublicKeyEd25519(account) => Some([&[0], &account.0[..]].concat()),
        Strkey::Contract(contract) => Some([&[1], &contract.0[..]].concat()),
        _ => None,
    }
}
