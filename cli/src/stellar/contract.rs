//! Calls to any contract, with its refusals in words.

use std::path::PathBuf;

use dots_match::{Argument, Call};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::authority::Authority;
use super::failure::Failure;
use super::{Identity, Run, Stellar, parse, transaction};
use crate::error::{Error, Result};
use crate::output::printable;
use crate::values;

/// The CLI wants a source even to read. This is the all-zero account, which it simulates from anyway.
const NOBODY: &str = "GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF";

/// Spells each argument as `stellar contract invoke` takes it.
pub(super) fn append_arguments(call: &Call, run: Run) -> Run {
    call.arguments.iter().fold(run, |run, (name, value)| match value {
        Argument::Void => run,
        Argument::I128(number) => run.option(name, number.to_string()),
        Argument::Bytes(bytes) => run.option(name, hex::encode(bytes)),
        Argument::Case { tag } => run.option(name, json!(tag).to_string()),
        other => run.option(name, json!(other).to_string()),
    })
}

/// Where a contract's code is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    File(PathBuf),
    Uploaded { hash: String },
    Deployed { id: String },
}

impl Code {
    pub(super) fn append_to(&self, run: Run) -> Run {
        match self {
            Self::File(path) => run.option("wasm", path),
            Self::Uploaded { hash } => run.option("wasm-hash", hash),
            Self::Deployed { id } => run.option("id", id),
        }
    }

    pub fn has_function(&self, stellar: &Stellar, name: &str) -> Result<bool> {
        Ok(self.interface(stellar)?.iter().any(|entry| entry["function_v0"]["name"] == name))
    }

    /// Puts a refusal into words: the rules' own, or else those that ship in the code.
    pub(super) fn explain(&self, stellar: &Stellar, failure: Failure) -> Error {
        let Some(code) = failure.contract_code() else { return failure.into() };
        dots_match::Error::from_code(code).map(Error::from).unwrap_or_else(|| {
            let interface = self.interface(stellar).unwrap_or_default();
            let mut cases =
                interface.iter().filter_map(|entry| entry["udt_error_enum_v0"]["cases"].as_array()).flatten();
            let message = match cases.find(|case| case["value"] == code).and_then(|case| case["doc"].as_str())
            {
                Some(doc) if !doc.is_empty() => printable(doc),
                _ => format!("A contract refused, with its error {code}."),
            };
            Error::Refused { code, message }
        })
    }

    fn interface(&self, stellar: &Stellar) -> Result<Vec<Value>> {
        let info = stellar.command(&["contract", "info", "interface", "--output=json"]);
        parse(&self.append_to(info).stdout()?, "a contract's interface")
    }
}

/// A deployed contract, by address or alias.
pub struct Contract {
    stellar: Stellar,
    id: String,
    authority: Authority,
}

impl Contract {
    pub fn new(stellar: &Stellar, id: &str) -> Result<Self> {
        let id = values::name(id, values::MATCH_LINK).map_err(Error::Failed)?;
        Ok(Self { stellar: stellar.clone(), id, authority: Authority::AsAsked })
    }

    /// Signs no call that would act in the signer's name on another contract, such as a token.
    pub fn confined(self) -> Self {
        Self { authority: Authority::OneContract, ..self }
    }

    /// Simulates a call, which is free even when the contract is archived. `expected` names the result.
    pub fn read<T: DeserializeOwned>(&self, call: &Call, expected: &str) -> Result<T> {
        let result =
            self.invoke(call, NOBODY, "--send=no").stdout().map_err(|failure| self.explain(failure))?;
        parse(if result.is_empty() { "null" } else { &result }, expected)
    }

    /// Makes a call, at most once. Gives its result as XDR's JSON, like `{"address": "C…"}`.
    pub fn send(&self, call: &Call, signer: &Identity) -> Result<Value> {
        let build = || self.invoke(call, &signer.address, "--build-only");
        transaction::submit(&self.stellar, build, signer, self.authority, |failure| self.explain(failure))
    }

    fn invoke(&self, call: &Call, source: &str, mode: &str) -> Run {
        let invoke = self.stellar.command(&["contract", "invoke", mode]);
        let invoke = invoke.option("id", &self.id).option("source-account", source);
        append_arguments(call, invoke.word("--").word(call.function))
    }

    fn explain(&self, failure: Failure) -> Error {
        if failure.mentions("unrecognized subcommand") {
            return Error::Failed(format!("{} is another kind of contract.", printable(&self.id)));
        }
        Code::Deployed { id: self.id.clone() }.explain(&self.stellar, failure)
    }
}
