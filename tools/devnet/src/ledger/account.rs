//! Accounts and their reserves. No operation here sets a threshold, so any one signer is enough for anything.

use stellar_xdr::{
    AccountEntry, AccountId, LedgerKey, LedgerKeyAccount, PublicKey, SequenceNumber, Thresholds, Uint256,
};

use crate::settings::BASE_RESERVE;

pub fn key(id: &AccountId) -> LedgerKey {
    LedgerKey::Account(LedgerKeyAccount { account_id: id.clone() })
}

pub fn public_key(AccountId(PublicKey::PublicKeyTypeEd25519(Uint256(bytes))): &AccountId) -> &[u8; 32] {
    bytes
}

/// The sequence number of an account created in this ledger.
pub fn first_sequence(ledger: u32) -> i64 {
    i64::from(ledger) << 32
}

pub fn new(account_id: AccountId, balance: i64, ledger: u32) -> AccountEntry {
    AccountEntry {
        account_id,
        balance,
        seq_num: SequenceNumber(first_sequence(ledger)),
        thresholds: Thresholds([1, 0, 0, 0]),
        ..AccountEntry::default()
    }
}

pub fn reserve(sub_entries: u32) -> i64 {
    (2 + i64::from(sub_entries)) * i64::from(BASE_RESERVE)
}

pub fn spendable(account: &AccountEntry) -> i64 {
    account.balance - reserve(account.num_sub_entries)
}
