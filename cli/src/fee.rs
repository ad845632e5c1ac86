//! What a transaction may cost.

use clap::Args;
use dots_match::Token;
use stellar_xdr::{
    FeeBumpTransaction, FeeBumpTransactionEnvelope, FeeBumpTransactionExt, FeeBumpTransactionInnerTx,
    SorobanTransactionData, SorobanTransactionDataExt, TransactionEnvelope, TransactionExt,
    TransactionV1Envelope, VecM,
};

use crate::error::{Error, Result};

const STROOPS_PER_XLM: u64 = 10_000_000;
/// Room to start the largest match.
const DEFAULT_MAX_FEE_XLM: u32 = 50;

/// What the user is ready to pay for a transaction's resources.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = None)]
pub struct FeeLimit {
    /// Send no transaction whose resources could cost more; a restore or an upload within it is paid [default: 50]
    #[arg(long, value_name = "XLM")]
    max_fee: Option<u32>,
    /// Pay to restore whatever the call needs that is archived
    #[arg(long)]
    restore: bool,
}

/// What a transaction is for, which decides whether the default limit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Call,
    /// An upload or rent that the user asked for as such.
    Named,
    /// An upload that a command needs, and the user did not ask for.
    UnnamedUpload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Objection {
    Restore,
    Upload,
    OverCap,
}

impl FeeLimit {
    /// Refuses, with the price and the way to allow it, what the user has not agreed to pay.
    pub fn check(self, resources: &SorobanTransactionData, purpose: Purpose) -> Result<()> {
        let xlm = resources.resource_fee.unsigned_abs().div_ceil(STROOPS_PER_XLM);
        let restores = matches!(&resources.ext, SorobanTransactionDataExt::V1(ext) if !ext.archived_soroban_entries.is_empty());
        let other_way = match self.objection(xlm, restores, purpose) {
            None => return Ok(()),
            Some(Objection::Restore) => "--restore or ",
            Some(Objection::Upload) => "--wasm FILE or ",
            Some(Objection::OverCap) => "",
        };
        let what = match purpose {
            _ if restores => "This must restore archived data or code, which",
            Purpose::UnnamedUpload => "This must upload the game's code, which",
            _ => "This",
        };
        Err(Error::Failed(format!(
            "{what} could cost up to {xlm} XLM, so it was not sent. To pay it, add {other_way}--max-fee {xlm}."
        )))
    }

    fn objection(self, xlm: u64, restores: bool, purpose: Purpose) -> Option<Objection> {
        match (self.max_fee, purpose) {
            (Some(most), _) => (xlm > most.into()).then_some(Objection::OverCap),
            _ if restores => (!self.restore).then_some(Objection::Restore),
            (None, Purpose::UnnamedUpload) => Some(Objection::Upload),
            (None, Purpose::Named) => None,
            (None, Purpose::Call) => (xlm > DEFAULT_MAX_FEE_XLM.into()).then_some(Objection::OverCap),
        }
    }
}

/// An unsigned fee bump around a signed transaction. Its fee field is not limited to 429 XLM.
pub fn bump(signed: &TransactionV1Envelope, bid: u32) -> TransactionEnvelope {
    let resource_fee = match &signed.tx.ext {
        TransactionExt::V1(resources) => resources.resource_fee,
        TransactionExt::V0 => 0,
    };
    let tx = FeeBumpTransaction {
        fee_source: signed.tx.source_account.clone(),
        // The wrapper counts as a second operation.
        fee: resource_fee.saturating_add(2 * i64::from(bid)),
        inner_tx: FeeBumpTransactionInnerTx::Tx(signed.clone()),
        ext: FeeBumpTransactionExt::V0,
    };
    TransactionEnvelope::TxFeeBump(FeeBumpTransactionEnvelope { tx, signatures: VecM::default() })
}

pub fn xlm(stroops: i64) -> String {
    Token::lumens().number(stroops.into())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn what_is_paid_without_asking_is_the_npm_clients() {
        let cases: Value = serde_json::from_str(include_str!("../../tests/outbox-cases.json")).unwrap();
        for case in cases["fees"].as_array().unwrap() {
            let xlm = |field: &str| case[field].as_u64().map(|stroops| stroops.div_ceil(STROOPS_PER_XLM));
            let max_fee = xlm("maxFee").map(|most| most.try_into().unwrap());
            let limit = FeeLimit { max_fee, restore: case["restore"] == true };
            let purpose = match case["what"].as_str().unwrap() {
                "call" => Purpose::Call,
                "named" => Purpose::Named,
                "unnamed-upload" => Purpose::UnnamedUpload,
                other => panic!("no case has had {other} before"),
            };
            let verdict =
                match limit.objection(xlm("resourceFee").unwrap(), case["restores"] == true, purpose) {
                    None => "pay",
                    Some(Objection::Restore) => "restore",
                    Some(Objection::Upload) => "upload",
                    Some(Objection::OverCap) => "over-cap",
                };
            assert_eq!(case["verdict"], verdict, "{}", case["name"]);
        }
    }
}
