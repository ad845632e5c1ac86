//! What a signature allows. Simulation lists whatever the contract asks to do in the signer's name, and
//! the transaction's signature grants all of it. A match's address can come from a stranger.

use serde_json::{Value, json};

use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    /// Nothing beyond the contract that is called.
    OneContract,
    AsAsked,
}

impl Authority {
    pub fn check(self, simulated: &Value) -> Result<()> {
        let operation = &simulated["tx"]["tx"]["operations"][0]["body"]["invoke_host_function"];
        let called = &operation["host_function"]["invoke_contract"]["contract_address"];
        let stays_there = |entry: &Value| {
            let root = &entry["root_invocation"];
            root["function"]["contract_fn"]["contract_address"] == *called
                && root["sub_invocations"] == json!([])
        };
        let entries = operation["auth"].as_array();
        if self == Self::AsAsked || entries.is_some_and(|entries| entries.iter().all(stays_there)) {
            return Ok(());
        }
        Err(Error::failed(
            "That contract asks to act in your name on another, which no real match does. Nothing was signed.",
        ))
    }
}
