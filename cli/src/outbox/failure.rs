//! Why a simulation or a transaction did not succeed.

use serde::{Deserialize, Serialize};
use stellar_rpc_client::SimulateTransactionResponse;
use stellar_xdr::{
    ContractEventBody, DiagnosticEvent, ScError, ScVal, TransactionResult, TransactionResultCode as Code,
    TransactionResultResult,
};

use crate::error::Error;
use crate::output::quoted;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// A contract's error number, if one refused.
    pub code: Option<u32>,
    pub message: String,
}

impl Failure {
    pub fn of_simulation(simulation: &SimulateTransactionResponse) -> Option<Self> {
        // Later lines quote the call's arguments.
        let summary = simulation.error.as_ref()?.lines().next().unwrap_or_default();
        let named = summary.strip_prefix("HostError: Error(Contract, #");
        let named = named.and_then(|rest| rest.split(')').next()?.parse().ok());
        // A constructor's refusal is only in the events.
        let code = named.or_else(|| contract_code(&simulation.events().ok()?));
        Some(Self { code, message: format!("The call would fail: {}", quoted(summary)) })
    }

    pub fn of_transaction(result: &TransactionResult, events: &[DiagnosticEvent]) -> Self {
        let message = match result_code(result) {
            Code::TxInsufficientBalance => TOO_POOR.to_owned(),
            Code::TxInsufficientFee => "The network is busy. Bid more with --inclusion-fee.".to_owned(),
            Code::TxBadAuth => {
                "The signature is not the source account's, or is for another network.".to_owned()
            }
            Code::TxBadSeq => "The RPC server is behind the network.".to_owned(),
            Code::TxFailed => {
                "The transaction failed, as one can when another changes its data first.".to_owned()
            }
            other => format!("The network refused the transaction: {}.", other.name()),
        };
        Self { code: contract_code(events), message }
    }
}

pub const TOO_POOR: &str = "The account has too little XLM for the fee.";

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure.code {
            Some(code) => {
                Self::Refused { code, message: format!("A contract refused, with its error {code}.") }
            }
            None => Self::Failed(failure.message),
        }
    }
}

/// For a fee bump that failed through its inner transaction, that one's.
pub fn result_code(result: &TransactionResult) -> Code {
    match &result.result {
        TransactionResultResult::TxFeeBumpInnerFailed(pair) => pair.result.result.discriminant(),
        TransactionResultResult::TxFeeBumpInnerSuccess(_) => Code::TxSuccess,
        other => other.discriminant(),
    }
}

fn contract_code(events: &[DiagnosticEvent]) -> Option<u32> {
    events.iter().rev().find_map(|event| {
        let ContractEventBody::V0(body) = &event.event.body;
        match body.topics.as_slice() {
            [ScVal::Symbol(name), ScVal::Error(ScError::Contract(code))] if name.as_slice() == b"error" => {
                Some(*code)
            }
            _ => None,
        }
    })
}
