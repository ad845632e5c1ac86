//! What a transaction may cost.

use clap::Args;
use stellar_xdr::{
    FeeBumpTransaction, FeeBumpTransactionEnvelope, FeeBumpTransactionExt, FeeBumpTransactionInnerTx,
    SorobanTransactionData, TransactionEnvelope, TransactionExt, TransactionV1Envelope, VecM,
};

use crate::error::{Error, Result};

const STROOPS_PER_XLM: u64 = 10_000_000;
/// The network's least bid for a place in a ledger.
pub const LEAST_BID: u32 = 100;
/// Room to start the largest match, but not to restore a contract's code unawares.
const DEFAULT_MAX_FEE_XLM: u32 = 50;

/// What the user is ready to pay for a transaction's resources.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = None)]
pub struct Allowance {
    /// Send no transaction whose resources could cost more
    #[arg(long, value_name = "XLM", default_value_t = DEFAULT_MAX_FEE_XLM)]
    max_fee: u32,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { max_fee: u32::MAX };

    pub fn check(self, resources: &SorobanTransactionData) -> Result<()> {
        let xlm = resources.resource_fee.unsigned_abs().div_ceil(STROOPS_PER_XLM);
        if xlm <= self.max_fee.into() {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "This could cost up to {xlm} XLM, so nothing was sent. A call is that dear when it must restore \
             an archived contract. To pay it, add --max-fee {xlm}."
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

/// `0.0123`, without losing a digit.
pub fn xlm(stroops: i64) -> String {
    let stroops = stroops.unsigned_abs();
    let exact = format!("{}.{:07}", stroops / STROOPS_PER_XLM, stroops % STROOPS_PER_XLM);
    exact.trim_end_matches('0').trim_end_matches('.').to_owned()
}
