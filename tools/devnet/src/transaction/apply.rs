//! Applying a valid transaction: the fee and the sequence number always, the operations all or not at all.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use stellar_xdr::{
    AccountEntry, AccountId, ExtensionPoint, Hash, LedgerEntryChanges, OperationMetaV2,
    SorobanTransactionMetaExt, SorobanTransactionMetaExtV1, SorobanTransactionMetaV2, TransactionMeta,
    TransactionMetaV4, TransactionResult, TransactionResultExt, TransactionResultMetaV1,
    TransactionResultPair, TransactionResultResult as Code,
};

use super::{Submitted, resources};
use crate::ledger::{Applied, Draft, account};
use crate::operation::{self, Effects, Modules, Soroban};
use crate::refusal::{self, Stop};
use crate::settings::Settings;

/// `rate` is what the ledger charges for including each operation.
pub fn apply(
    tx: &Submitted,
    rate: u32,
    draft: &mut Draft,
    settings: &Settings,
    modules: &mut Modules,
) -> Result<Applied> {
    let fee_processing = update(draft, &tx.payer, |payer| payer.balance -= tx.upfront_fee(rate))?;
    let (ledger, close_time) = (draft.sequence, draft.close_time);
    let tx_changes_before = update(draft, &tx.source(), |source| {
        account::use_sequence(source, tx.sequence(), ledger, close_time)
    })?;
    let mut meta = TransactionMetaV4 { tx_changes_before, ..TransactionMetaV4::default() };

    let mut soroban = None;
    if let Some(declared) = tx.declared() {
        let seed =
            Sha256::new().chain_update(tx.hash.0).chain_update(draft.sequence.to_be_bytes()).finalize();
        soroban = Some(Soroban {
            settings,
            modules,
            declared,
            prng_seed: Hash(seed.into()),
            refundable_fee: declared.resource_fee - resources::non_refundable_fee(tx, declared, settings)?,
            effects: Effects::default(),
        });
    }
    let code = run_operations(tx, draft, soroban.as_mut(), &mut meta)?;

    let mut fee_charged = tx.upfront_fee(rate);
    let mut post_tx_apply_fee_processing = LedgerEntryChanges::default();
    if let Some(Soroban { declared, refundable_fee, effects, .. }) = soroban {
        let spent = effects.rent_fee + effects.events_fee;
        let refund = refundable_fee - spent;
        fee_charged -= refund;
        post_tx_apply_fee_processing = update(draft, &tx.payer, |payer| payer.balance += refund)?;
        meta.soroban_meta = Some(SorobanTransactionMetaV2 {
            ext: SorobanTransactionMetaExt::V1(SorobanTransactionMetaExtV1 {
                ext: ExtensionPoint::V0,
                total_non_refundable_resource_fee_charged: declared.resource_fee - refundable_fee,
                total_refundable_resource_fee_charged: spent,
                rent_fee_charged: effects.rent_fee,
            }),
            return_value: effects.return_value,
        });
    }

    let result = TransactionResult {
        fee_charged,
        result: tx.enclose(code, fee_charged)?,
        ext: TransactionResultExt::V0,
    };
    let outcome = TransactionResultMetaV1 {
        ext: ExtensionPoint::V0,
        result: TransactionResultPair { transaction_hash: tx.hash.clone(), result },
        fee_processing,
        tx_apply_processing: TransactionMeta::V4(meta),
        post_tx_apply_fee_processing,
    };
    Ok(Applied { envelope: tx.envelope.clone(), outcome })
}

/// Every operation runs, as on a network, so that each has a result even when an earlier one failed.
fn run_operations(
    tx: &Submitted,
    draft: &mut Draft,
    mut soroban: Option<&mut Soroban>,
    meta: &mut TransactionMetaV4,
) -> Result<Code> {
    let (mut results, mut operations, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
    for op in tx.inner.tx.operations.iter() {
        results.push(match operation::apply(draft, &op.body, &tx.source_of(op), soroban.as_deref_mut()) {
            Ok(result) => result,
            Err(Stop::Refused(result, reason)) => {
                reasons.push(refusal::diagnostic(&reason)?);
                result
            }
            Err(Stop::Fault(error)) => return Err(error),
        });
        let events = soroban.as_mut().map(|soroban| std::mem::take(&mut soroban.effects.events));
        operations.push(OperationMetaV2 {
            ext: ExtensionPoint::V0,
            changes: draft.take_changes()?,
            events: events.unwrap_or_default().try_into()?,
        });
    }

    let succeeded = reasons.is_empty();
    let mut diagnostics =
        soroban.map(|soroban| std::mem::take(&mut soroban.effects.diagnostics)).unwrap_or_default();
    diagnostics.append(&mut reasons);
    for diagnostic in &mut diagnostics {
        diagnostic.in_successful_contract_call &= succeeded;
    }
    meta.diagnostic_events = diagnostics.try_into()?;
    if succeeded {
        draft.keep();
        meta.operations = operations.try_into()?;
        Ok(Code::TxSuccess(results.try_into()?))
    } else {
        draft.discard();
        Ok(Code::TxFailed(results.try_into()?))
    }
}

/// Makes a change that stands whatever becomes of the operations.
fn update(
    draft: &mut Draft,
    id: &AccountId,
    change: impl FnOnce(&mut AccountEntry),
) -> Result<LedgerEntryChanges> {
    let mut account = draft.account(id)?.context("a validated account is missing")?;
    change(&mut account);
    draft.put_account(account)?;
    draft.keep();
    draft.take_changes()
}
