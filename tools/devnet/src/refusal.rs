//! The network saying no, as distinct from the devnet itself failing.

use std::io::Write;

use soroban_env_host::HostError;
use stellar_xdr::{
    ContractEvent, ContractEventBody, ContractEventType, ContractEventV0, DiagnosticEvent, ExtensionPoint,
    ScString, ScSymbol, ScVal,
};

/// Why a transaction or an operation went no further.
pub enum Stop<Code> {
    /// The protocol's result code, and a sentence for the diagnostics.
    Refused(Code, String),
    /// The store or an encoder failed. Nothing may be committed.
    Fault(anyhow::Error),
}

pub type Checked<T, Code> = Result<T, Stop<Code>>;

impl<Code> Stop<Code> {
    pub fn map<Wider>(self, widen: impl FnOnce(Code) -> Wider) -> Stop<Wider> {
        match self {
            Self::Refused(code, reason) => Stop::Refused(widen(code), reason),
            Self::Fault(error) => Stop::Fault(error),
        }
    }
}

impl<Code> From<anyhow::Error> for Stop<Code> {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error)
    }
}

impl<Code> From<stellar_xdr::Error> for Stop<Code> {
    fn from(error: stellar_xdr::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl<Code> From<HostError> for Stop<Code> {
    fn from(error: HostError) -> Self {
        Self::Fault(error.into())
    }
}

pub fn refuse<T, Code>(code: Code, reason: impl Into<String>) -> Checked<T, Code> {
    Err(Stop::Refused(code, reason.into()))
}

pub fn require<Code>(holds: bool, code: Code, reason: &str) -> Checked<(), Code> {
    if holds { Ok(()) } else { refuse(code, reason) }
}

pub fn at_most<Code>(
    used: impl Into<i64>,
    limit: impl Into<i64>,
    code: Code,
    what: &str,
) -> Checked<(), Code> {
    let (used, limit) = (used.into(), limit.into());
    if used <= limit { Ok(()) } else { refuse(code, format!("{what}: {used} is over the limit of {limit}")) }
}

/// Notes a fault on standard error. `eprintln!` would panic if that is a closed pipe, or is on the full disk.
pub fn log_fault(error: &anyhow::Error) {
    let _ = writeln!(std::io::stderr(), "error: {error:#}");
}

/// A refusal's reason, in the place where clients look for one.
pub fn diagnostic(reason: &str) -> anyhow::Result<DiagnosticEvent> {
    let body = ContractEventV0 {
        topics: [ScVal::Symbol(ScSymbol("error".try_into()?))].try_into()?,
        data: ScVal::String(ScString(reason.try_into()?)),
    };
    let event = ContractEvent {
        ext: ExtensionPoint::V0,
        contract_id: None,
        type_: ContractEventType::Diagnostic,
        body: ContractEventBody::V0(body),
    };
    Ok(DiagnosticEvent { in_successful_contract_call: false, event })
}
