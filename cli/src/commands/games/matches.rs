//! How each known match stands. One request gives 200 entries, and a match is read only if its entry has changed.

use std::collections::HashMap;

use dots_match::{Call, Progress, State};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::memory::{Known, Memory, Seen};
use crate::chain::Snapshot;
use crate::contract::{self, Contract, Kind};
use crate::error::{Error, Result};
use crate::stellar::Stellar;
use crate::{output, rpc};

/// The matches that this run has looked at, by address. None for one that is left out.
#[derive(Default)]
pub struct Matches(HashMap<String, Option<State>>);

impl Matches {
    /// Looks at each match that is not hidden, unless it has already.
    pub fn catch_up(&mut self, stellar: &Stellar, memory: &mut Memory) -> Result<()> {
        let is_due =
            |known: &Known| !self.0.contains_key(&known.address) && !memory.hidden.contains(&known.address);
        let mut due = Vec::new();
        for known in memory.matches.iter_mut().filter(|known| is_due(known)) {
            // Only a file that was edited holds anything but a contract's address.
            due.extend(Contract::new(stellar, &known.address).ok().map(|contract| (contract, known)));
        }
        let keys: Vec<_> = due.iter().map(|(contract, _)| contract.instance_key()).collect();
        for ((contract, known), entry) in due.into_iter().zip(stellar.rpc.entries(&keys)?) {
            let state = match entry.map(|entry| read(stellar, &contract, known, &entry)).transpose() {
                Err(trouble) if !trouble.is_outage() => {
                    output::note(format_args!("{} is left out: {trouble}", contract.address));
                    None
                }
                state => state?,
            };
            self.0.insert(known.address.clone(), state);
        }
        Ok(())
    }

    pub fn get(&self, address: &str) -> Option<&State> {
        self.0.get(address)?.as_ref()
    }

    /// What the match would answer to one of an agenda's reads at the ledger's time `now`, if that is known.
    pub fn answer(&self, memory: &Memory, address: &str, call: &Call, now: u64) -> Option<Option<Value>> {
        let state = self.get(address)?;
        let seen = memory.matches.iter().find(|known| known.address == address)?.seen.as_ref()?;
        match call.function {
            "get_state" => Some(Some(seen.snapshot.state.clone())),
            "claim_timeout" => Some(Progress::from(state).is_late(now).then_some(Value::Null)),
            _ => None,
        }
    }
}

/// `entry` is the XDR of the contract's instance.
fn read(stellar: &Stellar, contract: &Contract, known: &mut Known, entry: &str) -> Result<State> {
    let hash = rpc::decode(entry).ok().as_ref().and_then(contract::hash_in);
    let hash = hash.ok_or(Error::failed("it is another kind of contract."))?.to_string();
    if !Kind::Match.is_trusted(stellar, &hash) {
        return Err(Error::Failed(format!("its code, {hash}, is not a release.")));
    }
    let entry = hex::encode(Sha256::digest(entry));
    let unchanged = known.seen.as_ref().filter(|seen| seen.entry == entry);
    if let Some(state) = unchanged.and_then(|seen| seen.snapshot.restore()) {
        return Ok(state);
    }
    let (snapshot, state) = Snapshot::read(contract)?;
    known.seen = Some(Seen { entry, snapshot });
    Ok(state)
}
