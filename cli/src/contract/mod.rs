//! Calls to any contract, with its refusals in words.

mod code;
mod deployment;
mod release;

use std::cell::Cell;

use dots_match::Call;
use serde::de::DeserializeOwned;
use stellar_xdr::{
    ContractDataDurability, ContractExecutable, Hash, HostFunction, InvokeContractArgs, LedgerEntryData,
    LedgerKey, LedgerKeyContractData, ScAddress, ScContractInstance, ScSymbol, ScVal,
};

pub use code::{Code, code_key};
pub use deployment::{deploy, prolong};
pub use release::{Kind, built, vet};

use crate::error::{Error, Result};
use crate::outbox::{self, Failure, TransactionRequest};
use crate::output::printable;
use crate::rpc::value;
use crate::stellar::Stellar;
use crate::values;

/// A deployed contract.
pub struct Contract<'a> {
    stellar: &'a Stellar,
    /// As the user gave it.
    name: String,
    pub address: ScAddress,
    /// What its code should be a release of, until that has been checked.
    unvetted: Cell<Option<Kind>>,
}

impl<'a> Contract<'a> {
    /// By address, alias or link.
    pub fn new(stellar: &'a Stellar, name: &str) -> Result<Self> {
        let name = values::name(name, values::MATCH_LINK).map_err(Error::Failed)?;
        match value::address(&stellar.contract_address(&name)?)? {
            address @ ScAddress::Contract(_) => {
                Ok(Self { stellar, name, address, unvetted: Cell::new(None) })
            }
            _ => Err(Error::Failed(format!("{name} is an account. A contract's address starts with C."))),
        }
    }

    /// Its code is checked against the releases before the first call.
    pub fn expecting(self, kind: Kind) -> Self {
        Self { unvetted: Cell::new(Some(kind)), ..self }
    }

    /// Simulates a call, which is free even when the contract is archived. `expected` names the result.
    pub fn read<T: DeserializeOwned>(&self, call: &Call, expected: &str) -> Result<T> {
        let result = outbox::preview(self.stellar, &self.request(call)?)?;
        serde_json::from_value(result).map_err(|error| {
            Error::Failed(format!("The answer is not {expected}: {}", printable(&error.to_string())))
        })
    }

    /// As [`Self::read`], for a function that gives an option, or that earlier releases lack. They give None.
    pub fn read_if_there<T: DeserializeOwned>(&self, call: &Call, expected: &str) -> Result<Option<T>> {
        match self.read(call, expected) {
            Err(Error::Failed(_)) if !self.has_function(call.function)? => Ok(None),
            answer => answer,
        }
    }

    /// The call, ready for the outbox. It may not act in the signer's name on another contract.
    pub fn request(&self, call: &Call) -> Result<TransactionRequest<'_>> {
        self.vet()?;
        let function = call.function;
        let invocation = HostFunction::InvokeContract(InvokeContractArgs {
            contract_address: self.address.clone(),
            function_name: ScSymbol(function.try_into()?),
            args: value::arguments(call)?,
        });
        let mut request = TransactionRequest::new(function, invocation)
            .explained(move |failure| self.explain(function, failure));
        request.confined_to = Some(self.address.clone());
        Ok(request)
    }

    /// As the first call would.
    pub fn vet(&self) -> Result<()> {
        let Some(kind) = self.unvetted.get() else { return Ok(()) };
        let hash = self.code_hash()?.ok_or_else(|| self.other_kind())?;
        vet(self.stellar, kind, &format!("The code of {}", self.name), &hash.to_string())?;
        self.unvetted.set(None);
        Ok(())
    }

    /// None for a contract with no Wasm of its own, such as an asset's.
    pub fn code_hash(&self) -> Result<Option<Hash>> {
        let missing = || Error::failed("This network has no such contract. Check the address and --network.");
        Ok(hash_in(&self.stellar.rpc.entry(&self.instance_key())?.found.ok_or_else(missing)?.data))
    }

    pub fn instance_key(&self) -> LedgerKey {
        LedgerKey::ContractData(LedgerKeyContractData {
            contract: self.address.clone(),
            key: ScVal::LedgerKeyContractInstance,
            durability: ContractDataDurability::Persistent,
        })
    }

    pub fn has_function(&self, function: &str) -> Result<bool> {
        Ok(self.code()?.is_some_and(|code| code.has_function(function)))
    }

    fn code(&self) -> Result<Option<Code>> {
        self.code_hash()?.map(|hash| Code::uploaded(self.stellar, hash)).transpose()
    }

    fn other_kind(&self) -> Error {
        Error::Failed(format!("{} is another kind of contract.", printable(&self.name)))
    }

    fn explain(&self, function: &str, failure: Failure) -> Error {
        if let Some(refusal) = failure.code.and_then(dots_match::Error::from_code) {
            return refusal.into();
        }
        match self.code() {
            Ok(Some(code)) if code.has_function(function) => code.explain(failure),
            Ok(_) if failure.code.is_some() => failure.into(),
            Ok(_) => self.other_kind(),
            Err(trouble) => trouble,
        }
    }
}

/// Of the Wasm that an instance's entry names.
pub fn hash_in(instance: &LedgerEntryData) -> Option<Hash> {
    let LedgerEntryData::ContractData(stored) = instance else { return None };
    match &stored.val {
        ScVal::ContractInstance(ScContractInstance {
            executable: ContractExecutable::Wasm(hash), ..
        }) => Some(hash.clone()),
        _ => None,
    }
}
