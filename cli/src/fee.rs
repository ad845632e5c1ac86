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
    /// Send no transaction whose resources could cost more; a restore within it is paid [default: 50]
    #[arg(long, value_name = "XLM")]
    max_fee: Option<u32>,
    /// Pay to restore whatever the call needs that is archived
    #[arg(long)]
    restore: bool,
}

impl FeeLimit {
    /// The default limit does not hold for a transaction that `is_open_ended`.
    pub fn check(self, resources: &SorobanTransactionData, is_open_ended: bool) -> Result<()> {
        let xlm = resources.resource_fee.unsigned_abs().div_ceil(STROOPS_PER_XLM);
        let restores = matches!(&resources.ext, SorobanTransactionDataExt::V1(ext) if !ext.archived_soroban_entries.is_empty());
        let is_allowed = match self.max_fee {
            Some(most) => xlm <= most.into(),
            None if restores => self.restore,
            None => is_open_ended || xlm <= DEFAULT_MAX_FEE_XLM.into(),
        };
        if is_allowed {
            return Ok(());
        }
        let what = if restores { "This must restore archived data or code, which" } else { "This" };
        let other_way = if restores && self.max_fee.is_none() { "--restore or " } else { "" };
        Err(Error::Failed(format!(
            "{what} could cost up to {xlm} XLM, so it was not sent. To pay it, add {other_way}--max-fee {xlm}."
        )))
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
