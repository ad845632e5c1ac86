//! Reading the store as of one closed ledger, while others close.

use std::ops::Bound;
use std::rc::Rc;

use anyhow::{Context, Result};
use redb::{ReadTransaction, ReadableTable, ReadableTableMetadata};
use soroban_env_host::HostError;
use soroban_env_host::storage::{EntryWithLiveUntil, SnapshotSource};
use stellar_xdr::{AccountId, Hash, LedgerHeader, LedgerKey, ScErrorCode, ScErrorType, TransactionEnvelope};

use super::tables::{
    CLOCK_OFFSET_KEY, ENTRIES, EVENTS, FACTS, HEADERS, PENDING, POSITIONS, TRANSACTIONS, oldest_retained,
    read_applied,
};
use super::{Applied, Entry, EventId, Position, RecordedEvent, account, header};
use crate::codec::{decode, encode};

/// The ledgers whose history is kept, ends included.
pub struct Window {
    pub oldest: u32,
    pub oldest_close_time: u64,
    pub latest: u32,
    pub latest_close_time: u64,
}

pub struct Snapshot {
    read: ReadTransaction,
    /// All zeros until the first ledger closes.
    pub latest: LedgerHeader,
    /// How far the ledger's clock runs ahead of the wall clock.
    pub clock_offset: u64,
    /// Gives the Unix time.
    pub wall_clock: fn() -> u64,
}

impl Snapshot {
    pub(super) fn new(read: ReadTransaction, wall_clock: fn() -> u64) -> Result<Self> {
        let latest = read.open_table(HEADERS)?.last()?.map(|(_, row)| decode(row.value())).transpose()?;
        let clock_offset = read.open_table(FACTS)?.get(CLOCK_OFFSET_KEY)?.map_or(0, |row| row.value());
        Ok(Self { read, latest: latest.unwrap_or_default(), clock_offset, wall_clock })
    }

    pub fn next_sequence(&self) -> u32 {
        self.latest.ledger_seq + 1
    }

    /// An entry, whatever is left of its lifetime.
    pub fn entry(&self, key: &LedgerKey) -> Result<Option<Entry>> {
        let table = self.read.open_table(ENTRIES)?;
        let Some(row) = table.get(encode(key)?.as_slice())? else { return Ok(None) };
        let (live_until, value) = row.value();
        Ok(Some(Entry { value: Rc::new(decode(value)?), live_until }))
    }

    pub fn window(&self) -> Result<Window> {
        let oldest = oldest_retained(self.latest.ledger_seq);
        Ok(Window {
            oldest,
            oldest_close_time: self.close_time(oldest)?,
            latest: self.latest.ledger_seq,
            latest_close_time: header::close_time(&self.latest),
        })
    }

    /// A ledger that was jumped over takes the time of the one that the jump landed on.
    pub fn close_time(&self, sequence: u32) -> Result<u64> {
        Ok(header::close_time(self.headers(sequence, 1)?.first().context("no such ledger")?))
    }

    pub fn headers(&self, from: u32, limit: usize) -> Result<Vec<LedgerHeader>> {
        let table = self.read.open_table(HEADERS)?;
        table.range(from..)?.take(limit).map(|row| decode(row?.1.value())).collect()
    }

    pub fn position(&self, hash: &Hash) -> Result<Option<Position>> {
        Ok(self.read.open_table(POSITIONS)?.get(&hash.0)?.map(|row| Position(row.value())))
    }

    pub fn transaction(&self, hash: &Hash) -> Result<Option<(Position, Applied)>> {
        let Some(position) = self.position(hash)? else { return Ok(None) };
        self.transactions(position, position)?.next().transpose()
    }

    /// Both ends are included.
    pub fn transactions(
        &self,
        first: Position,
        last: Position,
    ) -> Result<impl Iterator<Item = Result<(Position, Applied)>>> {
        Ok(self.read.open_table(TRANSACTIONS)?.range_owned(first.0..=last.0)?.map(|row| {
            let (position, value) = row?;
            Ok((Position(position.value()), read_applied(value.value())?))
        }))
    }

    pub fn events(
        &self,
        after: EventId,
        last: EventId,
    ) -> Result<impl Iterator<Item = Result<RecordedEvent>>> {
        let range = (Bound::Excluded((after.0.0, after.1)), Bound::Included((last.0.0, last.1)));
        Ok(self.read.open_table(EVENTS)?.range_owned(range)?.map(|row| {
            let (id, value) = row?;
            let ((position, index), (hash, event)) = (id.value(), value.value());
            let id = EventId(Position(position), index);
            Ok(RecordedEvent { id, transaction: Hash(*hash), event: decode(event)? })
        }))
    }

    pub fn pending_count(&self) -> Result<u64> {
        Ok(self.read.open_table(PENDING)?.len()?)
    }

    pub fn pending_from(&self, source: &AccountId) -> Result<Option<TransactionEnvelope>> {
        let table = self.read.open_table(PENDING)?;
        table.get(account::public_key(source))?.map(|row| decode(row.value().1)).transpose()
    }

    /// In order of arrival.
    pub fn pending(&self) -> Result<Vec<TransactionEnvelope>> {
        let mut queue = Vec::new();
        for row in self.read.open_table(PENDING)?.range(..)? {
            let (_, row) = row?;
            let (order, envelope) = row.value();
            queue.push((order, decode(envelope)?));
        }
        queue.sort_by_key(|(order, _)| *order);
        Ok(queue.into_iter().map(|(_, envelope)| envelope).collect())
    }
}

impl SnapshotSource for Snapshot {
    fn get(&self, key: &Rc<LedgerKey>) -> Result<Option<EntryWithLiveUntil>, HostError> {
        let entry = self.entry(key).map_err(|_| (ScErrorType::Storage, ScErrorCode::InternalError))?;
        Ok(entry.map(|entry| (entry.value, entry.live_until)))
    }
}
