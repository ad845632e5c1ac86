//! A submitted transaction: whether it may enter a ledger, and what it does there.

mod apply;
mod resources;
mod signatures;
mod validate;

use anyhow::Result;
use stellar_xdr::{
    AccountId, DecoratedSignature, FeeBumpTransactionInnerTx, Hash, InnerTransactionResult,
    InnerTransactionResultExt, InnerTransactionResultPair, InnerTransactionResultResult, Operation,
    SorobanTransactionData, Transaction, TransactionEnvelope, TransactionExt, TransactionResult,
    TransactionResultExt, TransactionResultResult as Code, TransactionV1Envelope,
};

pub use self::apply::apply;
pub use self::validate::validate;
use crate::codec;
use crate::settings::network_id;

/// The three kinds of envelope, in one shape.
pub struct Submitted {
    pub envelope: TransactionEnvelope,
    pub hash: Hash,
    /// The transaction proper: inside the fee bump, if there is one.
    pub inner: TransactionV1Envelope,
    inner_hash: Hash,
    /// The fee bump's signatures.
    bump: Option<Vec<DecoratedSignature>>,
    payer: AccountId,
    /// The most that the payer agreed to.
    bid: i64,
}

impl Submitted {
    pub fn new(envelope: TransactionEnvelope) -> Result<Self> {
        let (inner, bump) = match &envelope {
            TransactionEnvelope::TxV0(old) => (
                TransactionV1Envelope { tx: Transaction::from(&old.tx), signatures: old.signatures.clone() },
                None,
            ),
            TransactionEnvelope::Tx(plain) => (plain.clone(), None),
            TransactionEnvelope::TxFeeBump(bump) => {
                let FeeBumpTransactionInnerTx::Tx(inner) = &bump.tx.inner_tx;
                (inner.clone(), Some(bump))
            }
        };
        let inner_hash = Hash(inner.tx.hash(network_id())?);
        let (hash, payer, bid) = match bump {
            Some(bump) => (Hash(bump.hash(network_id())?), &bump.tx.fee_source, bump.tx.fee),
            None => (inner_hash.clone(), &inner.tx.source_account, inner.tx.fee.into()),
        };
        let payer = payer.clone().account_id();
        let bump = bump.map(|bump| bump.signatures.to_vec());
        Ok(Self { envelope, hash, inner, inner_hash, bump, payer, bid })
    }

    pub fn source(&self) -> AccountId {
        self.inner.tx.source_account.clone().account_id()
    }

    pub fn source_of(&self, operation: &Operation) -> AccountId {
        operation.source_account.clone().map_or_else(|| self.source(), |source| source.account_id())
    }

    pub fn sequence(&self) -> i64 {
        self.inner.tx.seq_num.0
    }

    pub fn is_fee_bump(&self) -> bool {
        self.bump.is_some()
    }

    /// Whether this is `other`, or a fee bump around it.
    pub fn contains(&self, other: &Self) -> bool {
        other.hash == self.hash || other.hash == self.inner_hash
    }

    pub fn declared(&self) -> Option<&SorobanTransactionData> {
        match &self.inner.tx.ext {
            TransactionExt::V0 => None,
            TransactionExt::V1(declared) => Some(declared),
        }
    }

    /// Whether this offers at least `factor` times as much for each operation as `other` does.
    pub fn outbids(&self, other: &Self, factor: i128) -> bool {
        self.inclusion_bid() * i128::from(other.fee_units())
            >= factor * other.inclusion_bid() * i128::from(self.fee_units())
    }

    /// Whether this offers at least `rate` for each operation.
    pub fn bids(&self, rate: u32) -> bool {
        self.inclusion_bid() >= i128::from(self.inclusion_fee(rate))
    }

    /// The result of a transaction that was turned away. It names the fee that it would have cost at `rate`.
    pub fn rejection(&self, code: Code, rate: u32) -> TransactionResult {
        TransactionResult { fee_charged: self.upfront_fee(rate), result: code, ext: TransactionResultExt::V0 }
    }

    fn resource_fee(&self) -> i64 {
        self.declared().map_or(0, |declared| declared.resource_fee)
    }

    /// Wide, since both terms are the client's and may be anything.
    fn inclusion_bid(&self) -> i128 {
        i128::from(self.bid) - i128::from(self.resource_fee())
    }

    /// A fee bump counts as one more operation.
    fn fee_units(&self) -> i64 {
        self.inner.tx.operations.len() as i64 + i64::from(self.is_fee_bump())
    }

    fn inclusion_fee(&self, rate: u32) -> i64 {
        i64::from(rate) * self.fee_units()
    }

    fn upfront_fee(&self, rate: u32) -> i64 {
        self.inclusion_fee(rate).saturating_add(self.resource_fee())
    }

    /// Reports the result of the transaction proper, inside that of the fee bump if there is one.
    fn enclose(&self, code: Code, fee_charged: i64) -> Result<Code> {
        if !self.is_fee_bump() {
            return Ok(code);
        }
        // The inner result is the same union on the wire, less the fee bump's own two cases.
        let result: InnerTransactionResultResult = codec::decode(&codec::encode(&code)?)?;
        let pair = InnerTransactionResultPair {
            transaction_hash: self.inner_hash.clone(),
            result: InnerTransactionResult { fee_charged, result, ext: InnerTransactionResultExt::V0 },
        };
        Ok(match code {
            Code::TxSuccess(_) => Code::TxFeeBumpInnerSuccess(pair),
            _ => Code::TxFeeBumpInnerFailed(pair),
        })
    }
}
