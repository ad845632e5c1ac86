//! Accounts and their reserves. No operation here sets a threshold, so any one signer is enough for anything.

use stellar_xdr::{
    AccountEntry, AccountEntryExt, AccountEntryExtensionV1, AccountEntryExtensionV1Ext,
    AccountEntryExtensionV2, AccountEntryExtensionV2Ext, AccountEntryExtensionV3, AccountId, LedgerKey,
    LedgerKeyAccount, PublicKey, SequenceNumber, Thresholds, Uint256,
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

/// As on a real network, the account also notes when. Its other extensions hold nothing here.
pub fn use_sequence(account: &mut AccountEntry, sequence: i64, ledger: u32, close_time: u64) {
    let v3 =
        AccountEntryExtensionV3 { seq_ledger: ledger, seq_time: close_time.into(), ..Default::default() };
    let v2 = AccountEntryExtensionV2 { ext: AccountEntryExtensionV2Ext::V3(v3), ..Default::default() };
    let v1 = AccountEntryExtensionV1 { ext: AccountEntryExtensionV1Ext::V2(v2), ..Default::default() };
    account.seq_num = SequenceNumber(sequence);
    account.ext = AccountEntryExt::V1(v1);
}

pub fn reserve(sub_entries: u32) -> i64 {
    (2 + i64::from(sub_entries)) * i64::from(BASE_RESERVE)
}

pub fn spendable(account: &AccountEntry) -> i64 {
    account.balance - reserve(account.num_sub_entries)
}
