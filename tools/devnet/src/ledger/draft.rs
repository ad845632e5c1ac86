//! The ledger being built: changes laid over the last closed one.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use anyhow::Result;
use soroban_env_host::LedgerInfo;
use stellar_xdr::{
    AccountEntry, AccountId, LedgerEntry, LedgerEntryChange as Change, LedgerEntryChanges, LedgerEntryData,
    LedgerEntryExt, LedgerKey, TtlEntry,
};

use super::{Entry, Liveness, Snapshot, account};
use crate::codec;
use crate::settings::Settings;

/// New values by key; `None` is a removal.
pub type Writes = BTreeMap<LedgerKey, Option<Entry>>;

pub struct Draft<'a> {
    pub sequence: u32,
    pub close_time: u64,
    base: &'a Snapshot,
    kept: Writes,
    /// Written since the last `keep`, and lost on `discard`.
    staged: Writes,
    /// The earlier value of each key written since the last `take_changes`.
    earlier: Writes,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Snapshot, sequence: u32, close_time: u64) -> Self {
        Self {
            sequence,
            close_time,
            base,
            kept: Writes::new(),
            staged: Writes::new(),
            earlier: Writes::new(),
        }
    }

    /// This ledger, as the host is told of it.
    pub fn info(&self, settings: &Settings) -> LedgerInfo {
        settings.ledger_info(self.sequence, self.close_time)
    }

    /// A live or an archived entry.
    pub fn get(&self, key: &LedgerKey) -> Result<Option<Entry>> {
        let entry = match self.staged.get(key).or_else(|| self.kept.get(key)) {
            Some(written) => written.clone(),
            None => self.base.entry(key)?,
        };
        Ok(entry.filter(|entry| entry.liveness(key, self.sequence) != Liveness::Expired))
    }

    pub fn account(&self, id: &AccountId) -> Result<Option<AccountEntry>> {
        Ok(self.get(&account::key(id))?.and_then(|entry| match &entry.value.data {
            LedgerEntryData::Account(account) => Some(account.clone()),
            _ => None,
        }))
    }

    pub fn put(&mut self, data: LedgerEntryData, live_until: Option<u32>) -> Result<()> {
        let value = Rc::new(self.stamp(data));
        self.set(value.to_key(), Some(Entry { value, live_until }))
    }

    pub fn put_account(&mut self, account: AccountEntry) -> Result<()> {
        self.put(LedgerEntryData::Account(account), None)
    }

    pub fn set(&mut self, key: LedgerKey, entry: Option<Entry>) -> Result<()> {
        if !self.earlier.contains_key(&key) {
            self.earlier.insert(key.clone(), self.get(&key)?);
        }
        self.staged.insert(key, entry);
        Ok(())
    }

    pub fn keep(&mut self) {
        self.kept.extend(mem::take(&mut self.staged));
    }

    pub fn discard(&mut self) {
        self.staged.clear();
        self.earlier.clear();
    }

    pub fn into_writes(self) -> Writes {
        self.kept
    }

    /// Describes the writes since the last call, as transaction metadata does.
    pub fn take_changes(&mut self) -> Result<LedgerEntryChanges> {
        let mut changes = Vec::new();
        for (key, before) in mem::take(&mut self.earlier) {
            let after = self.get(&key)?;
            let restored =
                before.as_ref().is_some_and(|old| old.liveness(&key, self.sequence) != Liveness::Live);
            let value = |entry: &Option<Entry>| entry.as_ref().map(|entry| (*entry.value).clone());
            describe(&mut changes, value(&before), value(&after), restored);
            describe(&mut changes, self.lifetime(&key, &before)?, self.lifetime(&key, &after)?, restored);
        }
        Ok(LedgerEntryChanges(changes.try_into()?))
    }

    /// The protocol shows a lifetime as an entry of its own.
    fn lifetime(&self, key: &LedgerKey, entry: &Option<Entry>) -> Result<Option<LedgerEntry>> {
        let Some(Entry { live_until: Some(last), .. }) = entry else { return Ok(None) };
        let lifetime = TtlEntry { key_hash: codec::hash(key)?, live_until_ledger_seq: *last };
        Ok(Some(self.stamp(LedgerEntryData::Ttl(lifetime))))
    }

    fn stamp(&self, data: LedgerEntryData) -> LedgerEntry {
        LedgerEntry { last_modified_ledger_seq: self.sequence, data, ext: LedgerEntryExt::V0 }
    }
}

fn describe(
    changes: &mut Vec<Change>,
    before: Option<LedgerEntry>,
    after: Option<LedgerEntry>,
    restored: bool,
) {
    let state = if restored { Change::Restored } else { Change::State };
    match (before, after) {
        (None, Some(new)) => changes.push(Change::Created(new)),
        (Some(old), None) => {
            let removed = Change::Removed(old.to_key());
            changes.extend([state(old), removed]);
        }
        (Some(old), Some(new))
            if restored && (old.data == new.data || matches!(new.data, LedgerEntryData::Ttl(_))) =>
        {
            changes.push(Change::Restored(new));
        }
        (Some(old), Some(new)) if old != new => changes.extend([state(old), Change::Updated(new)]),
        _ => {}
    }
}
