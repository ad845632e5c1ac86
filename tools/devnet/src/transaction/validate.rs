//! What a transaction must satisfy to enter a ledger. One that fails here costs nothing.

use stellar_xdr::{
    AccountEntry, DecoratedSignature, Memo, MuxedAccount, OperationBody, OperationResult, Preconditions,
    PreconditionsV2, TransactionResultResult as Code,
};

use super::signatures::Signatures;
use super::{Submitted, resources};
use crate::ledger::{Draft, account};
use crate::operation;
use crate::refusal::{Checked, Stop, refuse, require};
use crate::settings::{BASE_FEE, Settings};

/// The transaction must stay valid for `margin_seconds` after the draft closes.
pub fn validate(
    tx: &Submitted,
    draft: &Draft,
    margin_seconds: u64,
    settings: &Settings,
) -> Checked<(), Code> {
    let Some(signatures) = &tx.bump else { return check_inner(tx, draft, margin_seconds, settings) };
    check_bump(tx, signatures, draft)?;
    match check_inner(tx, draft, margin_seconds, settings) {
        Err(Stop::Refused(code, reason)) => refuse(tx.enclose(code, 0)?, reason),
        other => other,
    }
}

fn check_bump(tx: &Submitted, signatures: &[DecoratedSignature], draft: &Draft) -> Checked<(), Code> {
    check_bid(tx)?;
    let inner_bid = i128::from(tx.inner.tx.fee) - i128::from(tx.resource_fee());
    let units = i128::from(tx.fee_units());
    let raises = tx.inclusion_bid() * (units - 1) >= inner_bid * units;
    require(raises, Code::TxInsufficientFee, "the fee bump offers a lower rate than the transaction in it")?;

    let Some(payer) = draft.account(&tx.payer)? else {
        return refuse(Code::TxNoAccount, "the fee bump's account does not exist");
    };
    let mut signatures = Signatures::new(&tx.hash, signatures);
    require(
        signatures.include(&tx.payer, Some(&payer)),
        Code::TxBadAuth,
        "the fee bump's account has not signed",
    )?;
    check_balance(tx, &payer)?;
    require(signatures.all_used(), Code::TxBadAuthExtra, "the fee bump has a signature that is not needed")
}

fn check_inner(tx: &Submitted, draft: &Draft, margin_seconds: u64, settings: &Settings) -> Checked<(), Code> {
    check_shape(tx)?;
    if let Some(declared) = tx.declared() {
        resources::check(tx, declared, settings)?;
    }
    let conditions = conditions(tx);
    check_bounds(&conditions, draft, margin_seconds)?;
    check_bid(tx)?;

    let Some(source) = draft.account(&tx.source())? else {
        return refuse(Code::TxNoAccount, "the source account does not exist");
    };
    let (current, offered) = (source.seq_num.0, tx.sequence());
    let lowest = conditions.min_seq_num.map_or(offered.saturating_sub(1), |lowest| lowest.0);
    // A number that an account created in this ledger would start from is never valid.
    let follows = (lowest..offered).contains(&current) && offered != account::first_sequence(draft.sequence);
    require(follows, Code::TxBadSeq, &format!("the account's sequence number is {current}"))?;

    let mut signatures = Signatures::new(&tx.inner_hash, &tx.inner.signatures);
    let signed = signatures.include(&source.account_id, Some(&source));
    require(signed, Code::TxBadAuth, "the source account has not signed this, for this network")?;
    if !tx.is_fee_bump() {
        check_balance(tx, &source)?;
    }
    check_operations(tx, draft, &mut signatures)?;
    require(signatures.all_used(), Code::TxBadAuthExtra, "there is a signature that is not needed")
}

fn check_shape(tx: &Submitted) -> Checked<(), Code> {
    let inner = &tx.inner.tx;
    let Some(first) = inner.operations.first() else {
        return refuse(Code::TxMissingOperation, "there is no operation");
    };
    let is_soroban = inner.operations.iter().any(|op| operation::is_soroban(&op.body));
    require(
        !is_soroban || inner.operations.len() == 1,
        Code::TxMalformed,
        "a Soroban operation must be alone",
    )?;
    let matched = is_soroban == tx.declared().is_some();
    require(
        matched,
        Code::TxMalformed,
        "Soroban data must come with a Soroban operation, and only with one",
    )?;

    let is_muxed = |source: &MuxedAccount| matches!(source, MuxedAccount::MuxedEd25519(_));
    let tagged = inner.memo != Memo::None
        || is_muxed(&inner.source_account)
        || first.source_account.iter().any(is_muxed);
    let calls = matches!(first.body, OperationBody::InvokeHostFunction(_));
    require(!(calls && tagged), Code::TxSorobanInvalid, "a contract call takes no memo and no muxed source")
}

fn conditions(tx: &Submitted) -> PreconditionsV2 {
    match &tx.inner.tx.cond {
        Preconditions::None => PreconditionsV2::default(),
        Preconditions::Time(bounds) => {
            PreconditionsV2 { time_bounds: Some(bounds.clone()), ..PreconditionsV2::default() }
        }
        Preconditions::V2(conditions) => conditions.clone(),
    }
}

/// An upper bound of 0 means none. The last second is included, and the last ledger is not.
fn check_bounds(conditions: &PreconditionsV2, draft: &Draft, margin_seconds: u64) -> Checked<(), Code> {
    let plain = conditions.min_seq_age.0 == 0
        && conditions.min_seq_ledger_gap == 0
        && conditions.extra_signers.is_empty();
    require(plain, Code::TxNotSupported, "the devnet has no sequence age, sequence gap or extra signers")?;
    if let Some(bounds) = &conditions.time_bounds {
        let (now, reason) = (draft.close_time, format!("the ledger's time is {}", draft.close_time));
        require(bounds.min_time.0 <= now, Code::TxTooEarly, &reason)?;
        require(bounds.max_time.0 == 0 || now <= bounds.max_time.0, Code::TxTooLate, &reason)?;
        let lasts = bounds.max_time.0 == 0 || now + margin_seconds <= bounds.max_time.0;
        require(lasts, Code::TxTooLate, &format!("it expires within two ledgers: {reason}"))?;
    }
    if let Some(bounds) = &conditions.ledger_bounds {
        let (next, reason) = (draft.sequence, format!("the next ledger is {}", draft.sequence));
        require(bounds.min_ledger <= next, Code::TxTooEarly, &reason)?;
        require(bounds.max_ledger == 0 || next < bounds.max_ledger, Code::TxTooLate, &reason)?;
    }
    Ok(())
}

fn check_bid(tx: &Submitted) -> Checked<(), Code> {
    require(
        tx.bids(BASE_FEE),
        Code::TxInsufficientFee,
        &format!("the fee must be at least {} stroops", tx.upfront_fee(BASE_FEE)),
    )
}

fn check_balance(tx: &Submitted, payer: &AccountEntry) -> Checked<(), Code> {
    require(
        tx.bid <= account::spendable(payer),
        Code::TxInsufficientBalance,
        "the fee would eat into the reserve",
    )
}

fn check_operations(tx: &Submitted, draft: &Draft, signatures: &mut Signatures) -> Checked<(), Code> {
    let mut results = Vec::new();
    let mut first_reason = None;
    for op in tx.inner.tx.operations.iter() {
        let source = tx.source_of(op);
        let checked = require(
            signatures.include(&source, draft.account(&source)?.as_ref()),
            OperationResult::OpBadAuth,
            "an operation's source has not signed",
        )
        .and_then(|()| operation::check(&op.body, &source, tx.declared()));
        results.push(match checked {
            Ok(result) => result,
            Err(Stop::Refused(result, reason)) => {
                first_reason.get_or_insert(reason);
                result
            }
            Err(Stop::Fault(error)) => return Err(error.into()),
        });
    }
    match first_reason {
        Some(reason) => refuse(Code::TxFailed(results.try_into()?), reason),
        None => Ok(()),
    }
}
