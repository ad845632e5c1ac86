//! The commits that change the state file.

use std::fs::File;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use redb::backends::{FileBackend, InMemoryBackend};
use redb::{
    Builder, Database, ReadableDatabase, ReadableTable, ReadableTableMetadata, Savepoint, WriteTransaction,
};
use stellar_xdr::{AccountId, LedgerHeader, TransactionEnvelope};

use super::draft::Writes;
use super::tables::{
    CLOCK_OFFSET_KEY, ENTRIES, EVENTS, FACTS, FORMAT, FORMAT_KEY, HEADERS, PENDING, POSITIONS, TRANSACTIONS,
    oldest_retained, read_applied,
};
use super::{Applied, Position, Snapshot, account};
use crate::codec::encode;

/// All of the ledger that is held in memory, however long its history.
const CACHE_BYTES: usize = 16 << 20;

/// Everything that closing a ledger writes.
pub struct Closed<'a> {
    pub header: &'a LedgerHeader,
    pub writes: Writes,
    pub applied: &'a [Applied],
    pub clock_offset: u64,
    /// The accounts whose transactions wait no longer.
    pub dequeued: &'a [AccountId],
}

pub struct Store {
    /// None for a ledger in memory.
    file: Option<File>,
    wall_clock: fn() -> u64,
    /// After a failed write, as on a full disk, redb serves nothing until it is opened again.
    database: Mutex<Option<Database>>,
}

impl Store {
    pub(super) fn open(file: File) -> Result<Self> {
        let database = Mutex::new(Some(database_in(file.try_clone()?)?));
        Ok(Self { file: Some(file), wall_clock: system_time, database })
    }

    /// Makes the tables in an empty file.
    pub(super) fn create(file: File) -> Result<Self> {
        Self::open(file)?.with_tables()
    }

    /// An empty ledger that touches no file, and takes the Unix time from `wall_clock`.
    pub fn in_memory(wall_clock: fn() -> u64) -> Result<Self> {
        let database = Mutex::new(Some(builder().create_with_backend(InMemoryBackend::new())?));
        Self { file: None, wall_clock, database }.with_tables()
    }

    fn with_tables(self) -> Result<Self> {
        self.commit(|write| {
            write.open_table(FACTS)?.insert(FORMAT_KEY, FORMAT)?;
            write.open_table(ENTRIES)?;
            write.open_table(HEADERS)?;
            write.open_table(TRANSACTIONS)?;
            write.open_table(POSITIONS)?;
            write.open_table(EVENTS)?;
            write.open_table(PENDING)?;
            Ok(())
        })?;
        Ok(self)
    }

    /// The ledger as it is now, to come back to.
    pub fn mark(&self) -> Result<Savepoint> {
        let write = self.with_database(|database| Ok(database.begin_write()?))?;
        let mark = write.ephemeral_savepoint()?;
        write.commit()?;
        Ok(mark)
    }

    pub fn rewind(&self, mark: &Savepoint) -> Result<()> {
        let mut write = self.with_database(|database| Ok(database.begin_write()?))?;
        write.restore_savepoint(mark)?;
        Ok(write.commit()?)
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        Snapshot::new(self.with_database(|database| Ok(database.begin_read()?))?, self.wall_clock)
    }

    /// Queues a transaction for the ledger numbered `next` or a later one, in place of any other from its source.
    pub fn enqueue(&self, source: &AccountId, envelope: &TransactionEnvelope, next: u32) -> Result<()> {
        self.commit(|write| {
            let mut pending = write.open_table(PENDING)?;
            let source = account::public_key(source);
            let replaced = pending.get(source)?.map(|row| row.value().0);
            // The queue only grows between two ledgers, so this number only rises.
            let order = replaced.unwrap_or(Position::start_of(next).0 + pending.len()?);
            pending.insert(source, (order, encode(envelope)?.as_slice()))?;
            Ok(())
        })
    }

    pub fn close(&self, closed: Closed) -> Result<()> {
        self.commit(|write| {
            let sequence = closed.header.ledger_seq;
            write.open_table(HEADERS)?.insert(sequence, encode(closed.header)?.as_slice())?;
            write.open_table(FACTS)?.insert(CLOCK_OFFSET_KEY, closed.clock_offset)?;
            let mut pending = write.open_table(PENDING)?;
            for source in closed.dequeued {
                pending.remove(account::public_key(source))?;
            }
            write_entries(write, &closed.writes)?;
            write_history(write, sequence, closed.applied)?;
            forget_before(write, oldest_retained(sequence))
        })
    }

    /// All of it is on the disk when this returns, or none of it.
    fn commit(&self, change: impl FnOnce(&WriteTransaction) -> Result<()>) -> Result<()> {
        let committed = self.with_database(|database| Ok(database.begin_write()?)).and_then(|mut write| {
            // With one phase, damage to the last commit would pass for a crash and be quietly rolled back.
            write.set_two_phase_commit(self.file.is_some());
            change(&write)?;
            Ok(write.commit()?)
        });
        if committed.is_err() {
            *self.slot() = None;
        }
        committed.context("cannot write the ledger to the disk")
    }

    fn with_database<T>(&self, begin: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let mut slot = self.slot();
        let database = match slot.take() {
            Some(database) => database,
            None => {
                let file = self.file.as_ref().context("the ledger in memory was lost by a failed write")?;
                database_in(file.try_clone()?).context("cannot open the ledger after a failed write")?
            }
        };
        begin(slot.insert(database))
    }

    fn slot(&self) -> MutexGuard<'_, Option<Database>> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn system_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

pub(super) fn database_in(file: File) -> Result<Database> {
    Ok(builder().create_with_backend(FileBackend::new(file))?)
}

pub(super) fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
    builder
}

fn write_entries(write: &WriteTransaction, writes: &Writes) -> Result<()> {
    let mut entries = write.open_table(ENTRIES)?;
    for (key, entry) in writes {
        let key = encode(key)?;
        match entry {
            Some(entry) => {
                entries.insert(key.as_slice(), (entry.live_until, encode(&*entry.value)?.as_slice()))?
            }
            None => entries.remove(key.as_slice())?,
        };
    }
    Ok(())
}

fn write_history(write: &WriteTransaction, sequence: u32, applied: &[Applied]) -> Result<()> {
    let mut transactions = write.open_table(TRANSACTIONS)?;
    let mut positions = write.open_table(POSITIONS)?;
    let mut events = write.open_table(EVENTS)?;
    for (order, one) in (1..).zip(applied) {
        let Position(position) = Position::new(sequence, order);
        transactions
            .insert(position, (encode(&one.envelope)?.as_slice(), encode(&one.outcome)?.as_slice()))?;
        for hash in one.hashes() {
            positions.insert(&hash.0, position)?;
        }
        // Only a contract call has events, and it is its transaction's one operation.
        for (index, event) in (0..).zip(one.events_by_operation().into_iter().flatten()) {
            events.insert((position, index), (&one.hash().0, encode(event)?.as_slice()))?;
        }
    }
    Ok(())
}

fn forget_before(write: &WriteTransaction, oldest: u32) -> Result<()> {
    let Position(start) = Position::start_of(oldest);
    write.open_table(HEADERS)?.retain_in(..oldest, |_, _| false)?;
    write.open_table(EVENTS)?.retain_in(..(start, 0), |_, _| false)?;
    let mut positions = write.open_table(POSITIONS)?;
    let mut transactions = write.open_table(TRANSACTIONS)?;
    for row in transactions.extract_if(..start, |_, _| true)? {
        for hash in read_applied(row?.1.value())?.hashes() {
            positions.remove(&hash.0)?;
        }
    }
    Ok(())
}
