//! The tables of the state file. Values are XDR.
//!
//! These names and types are format 1. Changing one needs a new format number and a way to read the old.

use anyhow::Result;
use redb::TableDefinition;

use super::Applied;
use crate::codec::decode;
use crate::settings::RETENTION_LEDGERS;

pub const FORMAT: u64 = 1;
pub const FORMAT_KEY: &str = "format";
pub const CLOCK_OFFSET_KEY: &str = "clock_offset_seconds";

type Bytes = &'static [u8];
type Hash = &'static [u8; 32];

pub const FACTS: TableDefinition<&str, u64> = TableDefinition::new("dots-devnet");
/// Key to (live until, entry).
pub const ENTRIES: TableDefinition<Bytes, (Option<u32>, Bytes)> = TableDefinition::new("entries");
pub const HEADERS: TableDefinition<u32, Bytes> = TableDefinition::new("headers");
/// Position to (envelope, result and metadata).
pub const TRANSACTIONS: TableDefinition<u64, (Bytes, Bytes)> = TableDefinition::new("transactions");
/// Transaction hash to position.
pub const POSITIONS: TableDefinition<Hash, u64> = TableDefinition::new("positions");
/// (Position, index) to (transaction hash, event).
pub const EVENTS: TableDefinition<(u64, u32), (Hash, Bytes)> = TableDefinition::new("events");
/// Source account to (order of arrival, envelope).
pub const PENDING: TableDefinition<Hash, (u64, Bytes)> = TableDefinition::new("pending");

/// The first ledger whose history the tables hold.
pub fn oldest_retained(latest: u32) -> u32 {
    latest.saturating_sub(RETENTION_LEDGERS) + 1
}

/// A row of [`TRANSACTIONS`].
pub fn read_applied((envelope, outcome): (&[u8], &[u8])) -> Result<Applied> {
    Ok(Applied { envelope: decode(envelope)?, outcome: decode(outcome)? })
}
