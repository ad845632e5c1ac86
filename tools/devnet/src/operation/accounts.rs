//! Creating and merging accounts.

use stellar_xdr::{
    AccountEntry, AccountId, AccountMergeResult as Merge, CreateAccountOp, CreateAccountResult as Create,
    MuxedAccount,
};

use crate::ledger::{Draft, account};
use crate::refusal::{Checked, refuse, require};

pub fn check_create(op: &CreateAccountOp, source: &AccountId) -> Checked<(), Create> {
    require(op.starting_balance >= 0, Create::Malformed, "the starting balance is negative")?;
    require(op.destination != *source, Create::Malformed, "an account cannot create itself")
}

pub fn create(draft: &mut Draft, op: &CreateAccountOp, mut source: AccountEntry) -> Checked<Create, Create> {
    let amount = op.starting_balance;
    require(draft.account(&op.destination)?.is_none(), Create::AlreadyExist, "the account already exists")?;
    require(amount >= account::reserve(0), Create::LowReserve, "the starting balance is below the reserve")?;
    require(amount <= account::spendable(&source), Create::Underfunded, "the source has too few lumens")?;
    source.balance -= amount;
    draft.put_account(source)?;
    draft.put_account(account::new(op.destination.clone(), amount, draft.sequence))?;
    Ok(Create::Success)
}

pub fn check_merge(into: &MuxedAccount, source: &AccountId) -> Checked<(), Merge> {
    require(into.clone().account_id() != *source, Merge::Malformed, "an account cannot merge into itself")
}

pub fn merge(draft: &mut Draft, into: &MuxedAccount, source: AccountEntry) -> Checked<Merge, Merge> {
    let Some(mut heir) = draft.account(&into.clone().account_id())? else {
        return refuse(Merge::NoAccount, "the destination does not exist");
    };
    let has_only_signers = source.num_sub_entries as usize == source.signers.len();
    require(has_only_signers, Merge::HasSubEntries, "the account still has trustlines")?;
    // Otherwise the account could be made again, and its old transactions replayed.
    let behind = source.seq_num.0 < account::first_sequence(draft.sequence);
    require(behind, Merge::SeqnumTooFar, "the account was created in this ledger")?;
    // All the lumens there are fit in an i64.
    heir.balance += source.balance;
    draft.put_account(heir)?;
    draft.set(account::key(&source.account_id), None)?;
    Ok(Merge::Success(source.balance))
}
