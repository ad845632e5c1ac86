//! Extending live entries and restoring archived ones, for rent.

use anyhow::Result;
use soroban_env_host::e2e_invoke::entry_size_for_rent;
use soroban_env_host::fees::{LedgerEntryRentChange, compute_rent_fee};
use soroban_env_host::ledger_info::get_key_durability;
use stellar_xdr::{
    ContractDataDurability, ExtendFootprintTtlOp, ExtendFootprintTtlResult as Extend, LedgerFootprint,
    LedgerKey, RestoreFootprintResult as Restore, SorobanTransactionData, SorobanTransactionDataExt,
};

use super::Soroban;
use crate::codec;
use crate::ledger::{Draft, Entry, Liveness};
use crate::refusal::{Checked, at_most, require};
use crate::settings::{MAX_INSTRUCTIONS, MAX_LIFETIME_LEDGERS, Settings};

pub fn restored_until(sequence: u32, settings: &Settings) -> u32 {
    sequence + settings.config.min_persistent_entry_ttl - 1
}

pub fn is_persistent(key: &LedgerKey) -> bool {
    get_key_durability(key) == Some(ContractDataDurability::Persistent)
}

/// The entries that a call asks to have restored, as indices into its read-write footprint.
pub fn archived(declared: &SorobanTransactionData) -> &[u32] {
    match &declared.ext {
        SorobanTransactionDataExt::V0 => &[],
        SorobanTransactionDataExt::V1(ext) => &ext.archived_soroban_entries,
    }
}

pub fn check_extend(op: &ExtendFootprintTtlOp, footprint: &LedgerFootprint) -> Checked<(), Extend> {
    require(footprint.read_write.is_empty(), Extend::Malformed, "entries to extend must be read-only")?;
    let have_lifetimes = footprint.read_only.iter().all(|key| get_key_durability(key).is_some());
    require(have_lifetimes, Extend::Malformed, "only contract data and code can be extended")?;
    at_most(op.extend_to, MAX_LIFETIME_LEDGERS - 1, Extend::Malformed, "ledgers to extend to")
}

/// Entries that are absent, archived or already live for long enough are passed over.
pub fn extend(
    draft: &mut Draft,
    op: &ExtendFootprintTtlOp,
    soroban: &mut Soroban,
) -> Checked<Extend, Extend> {
    let until = draft.sequence + op.extend_to;
    let mut rent = Rent::new(soroban.settings);
    for key in soroban.declared.resources.footprint.read_only.iter() {
        let Some(entry) = draft.get(key)? else { continue };
        if entry.liveness(key, draft.sequence) == Liveness::Live && entry.live_until < Some(until) {
            rent.prolong(draft, key, entry, until)?;
        }
    }
    soroban.charge(rent.total(draft), 0, Extend::InsufficientRefundableFee)?;
    Ok(Extend::Success)
}

pub fn check_restore(footprint: &LedgerFootprint) -> Checked<(), Restore> {
    require(footprint.read_only.is_empty(), Restore::Malformed, "entries to restore must be read-write")?;
    let persistent = footprint.read_write.iter().all(is_persistent);
    require(persistent, Restore::Malformed, "only persistent contract data and code can be restored")
}

/// Entries that are absent or live are passed over.
pub fn restore(draft: &mut Draft, soroban: &mut Soroban) -> Checked<Restore, Restore> {
    let resources = &soroban.declared.resources;
    let mut rent = Rent::new(soroban.settings);
    let mut bytes = 0;
    for key in resources.footprint.read_write.iter() {
        let Some(entry) = draft.get(key)? else { continue };
        if entry.liveness(key, draft.sequence) == Liveness::Archived {
            bytes += codec::size(&*entry.value)?;
            rent.prolong(draft, key, entry, restored_until(draft.sequence, soroban.settings))?;
        }
    }
    at_most(bytes, resources.disk_read_bytes, Restore::ResourceLimitExceeded, "bytes read from disk")?;
    at_most(bytes, resources.write_bytes, Restore::ResourceLimitExceeded, "bytes written")?;
    soroban.charge(rent.total(draft), 0, Restore::InsufficientRefundableFee)?;
    Ok(Restore::Success)
}

struct Rent<'a> {
    settings: &'a Settings,
    changes: Vec<LedgerEntryRentChange>,
}

impl<'a> Rent<'a> {
    fn new(settings: &'a Settings) -> Self {
        Self { settings, changes: Vec::new() }
    }

    fn prolong(&mut self, draft: &mut Draft, key: &LedgerKey, entry: Entry, until: u32) -> Result<()> {
        let sizing = self.settings.budget(MAX_INSTRUCTIONS)?;
        let size = entry_size_for_rent(&sizing, &entry.value, codec::size(&*entry.value)?)?;
        // A restored entry pays as a new one does.
        let paid_until = entry.live_until.filter(|&last| last >= draft.sequence);
        self.changes.push(LedgerEntryRentChange {
            is_persistent: is_persistent(key),
            is_code_entry: matches!(key, LedgerKey::ContractCode(_)),
            old_size_bytes: if paid_until.is_some() { size } else { 0 },
            new_size_bytes: size,
            old_live_until_ledger: paid_until.unwrap_or(0),
            new_live_until_ledger: until,
        });
        draft.set(key.clone(), Some(Entry { live_until: Some(until), ..entry }))
    }

    fn total(&self, draft: &Draft) -> i64 {
        compute_rent_fee(&self.changes, &self.settings.config.rent_fee_configuration, draft.sequence)
    }
}
