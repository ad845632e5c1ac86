//! The one writer: it takes transactions, keeps the clock and closes ledgers.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use redb::Savepoint;
use serde::{Deserialize, Serialize};
use stellar_xdr::{AccountEntry, AccountId, LedgerHeader, TransactionResultResult as Code};

use crate::congestion::{Congestion, PassedOver};
use crate::ledger::{Applied, Closed, Draft, Snapshot, Store, header};
use crate::operation::Modules;
use crate::refusal::{Checked, Stop, at_most, require};
use crate::settings::{BAN_LEDGERS, BASE_FEE, MAX_PENDING, Settings};
use crate::transaction::{self, Submitted};

/// A fee bump takes the place of a pending transaction by offering this many times its rate.
const REPLACEMENT_FACTOR: i128 = 10;
/// Far enough below 2^31 that sequence numbers, cursors and lifetimes all fit their types.
const MAX_LEDGER: u32 = 2_000_000_000;
/// In 2096. The Stellar CLI reads close times as 32-bit numbers.
const MAX_CLOSE_TIME: u32 = 4_000_000_000;
/// The longest that stellar-core expects a ledger to take.
const MAX_EXPECTED_LEDGER_SECONDS: u64 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Each transaction closes a ledger of its own.
    Instant,
    /// Transactions wait for [`Node::close_ledger`], which is called this often.
    Timed(Duration),
}

impl Pace {
    /// A network queues only what will still be valid two ledgers from now.
    fn margin_seconds(self) -> u64 {
        match self {
            Self::Instant => 0,
            Self::Timed(period) => 2 * period.as_secs().min(MAX_EXPECTED_LEDGER_SECONDS),
        }
    }
}

/// What became of a transaction that was not refused.
pub enum Admission {
    Pending,
    Duplicate,
    TryAgainLater,
}

/// How the RPC fails as a busy or lagging stellar-rpc does.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Degradation {
    /// A search for events that stellar-rpc has no index for times out.
    pub scans_time_out: bool,
    /// `getHealth` is an error, while every other method answers.
    pub unhealthy: bool,
}

pub struct Node {
    pub settings: Settings,
    pub friendbot_url: Option<String>,
    store: Store,
    pace: Pace,
    congestion: Mutex<Congestion>,
    degradation: Mutex<Degradation>,
    /// Holding this is the right to write.
    memory: Mutex<Memory>,
}

/// What the writer keeps outside the state file.
#[derive(Default)]
struct Memory {
    modules: Modules,
    passed_over: PassedOver,
}

impl Node {
    pub fn new(store: Store, settings: Settings, pace: Pace, friendbot_url: Option<String>) -> Self {
        Self {
            settings,
            friendbot_url,
            store,
            pace,
            congestion: Mutex::default(),
            degradation: Mutex::default(),
            memory: Mutex::default(),
        }
    }

    pub fn degradation(&self) -> Degradation {
        *self.degradation.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn degrade(&self, degradation: Degradation) {
        *self.degradation.lock().unwrap_or_else(PoisonError::into_inner) = degradation;
    }

    pub fn congestion(&self) -> Congestion {
        *self.congestion.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At the instant pace, whatever waits and now bids enough is applied before this returns.
    pub fn congest(&self, congestion: Congestion) -> Result<()> {
        let writer = self.writer()?;
        *self.congestion.lock().unwrap_or_else(PoisonError::into_inner) = congestion;
        if self.pace == Pace::Instant && writer.base.pending_count()? > 0 {
            writer.close_queue(0, 1)?;
        }
        Ok(())
    }

    /// The latest ledger. Reading it waits for nobody.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.store.snapshot()
    }

    /// The latest ledger, for a client that tells the time by it: if nothing else would close one, and
    /// the last is from an earlier second, an empty ledger closes first.
    pub fn fresh_snapshot(&self) -> Result<Snapshot> {
        let is_stale = |base: &Snapshot| header::close_time(&base.latest) < now(base);
        if self.pace == Pace::Instant && is_stale(&self.snapshot()?) {
            let writer = self.writer()?;
            if is_stale(&writer.base) {
                writer.close_queue(0, 1)?;
            }
        }
        self.snapshot()
    }

    /// Where simulations run and lifetimes are judged. stellar-rpc uses the last closed ledger, which is
    /// seconds old. At the instant pace that one may be hours old, so the next stands in for it.
    pub fn as_clients_see<'a>(&self, base: &'a Snapshot) -> Draft<'a> {
        match self.pace {
            Pace::Instant => next_draft(base),
            Pace::Timed(_) => Draft::new(base, base.latest.ledger_seq, header::close_time(&base.latest)),
        }
    }

    /// Waits for the right to write.
    pub fn writer(&self) -> Result<Writer<'_>> {
        // A panic cannot leave anything half done: a ledger is committed whole or not at all.
        let memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Writer { node: self, memory, base: self.snapshot()? })
    }

    pub fn close_ledger(&self) -> Result<()> {
        self.writer()?.close_queue(0, 1).map(drop)
    }

    /// Moves the clock and the ledger number forward, and closes the ledger that this lands on.
    pub fn advance(&self, seconds: u32, ledgers: u32) -> Checked<LedgerHeader, ()> {
        let writer = self.writer()?;
        let ledgers = ledgers.max(1);
        let sequence = i64::from(writer.base.latest.ledger_seq) + i64::from(ledgers);
        at_most(sequence, MAX_LEDGER, (), "ledger number")?;
        at_most(now(&writer.base).cast_signed() + i64::from(seconds), MAX_CLOSE_TIME, (), "close time")?;
        Ok(writer.close_queue(seconds.into(), ledgers)?)
    }

    pub fn mark(&self) -> Result<Savepoint> {
        self.store.mark()
    }

    /// Goes back to a marked ledger, on a quiet network.
    pub fn rewind(&self, mark: &Savepoint) -> Result<()> {
        self.congest(Congestion::default())?;
        self.degrade(Degradation::default());
        let mut writer = self.writer()?;
        writer.memory.passed_over = PassedOver::default();
        self.store.rewind(mark)
    }

    /// By the time this says `Pending`, the transaction is on the disk: in a ledger, or queued for one.
    pub fn submit(&self, tx: &Submitted) -> Checked<Admission, Code> {
        if self.snapshot()?.pending_count()? > 0 {
            // What has expired must not stand in the way for want of a ledger to drop it.
            self.fresh_snapshot()?;
        }
        let writer = self.writer()?;
        if let Some(answer) = writer.put_off(tx)? {
            return Ok(answer);
        }
        let congestion = self.congestion();
        let outbid = !tx.bids(congestion.rate());
        if self.pace == Pace::Instant && !outbid {
            writer.close_with(tx)?;
            return Ok(Admission::Pending);
        }
        transaction::validate(tx, &next_draft(&writer.base), self.pace.margin_seconds(), &self.settings)?;
        let reason = format!("the queue is full of bids of {} stroops an operation", congestion.rate());
        require(!(outbid && congestion.queue_full), Code::TxInsufficientFee, &reason)?;
        self.store.enqueue(&tx.source(), &tx.envelope, writer.base.next_sequence())?;
        Ok(Admission::Pending)
    }
}

/// The right to close the ledger that follows `base`.
pub struct Writer<'a> {
    node: &'a Node,
    memory: MutexGuard<'a, Memory>,
    pub base: Snapshot,
}

impl Writer<'_> {
    /// Closes a ledger in which this account appears from nowhere.
    pub fn close_genesis(self, account: AccountEntry) -> Result<()> {
        let mut draft = next_draft(&self.base);
        draft.put_account(account)?;
        draft.keep();
        self.commit(draft, &[], 0, &[]).map(drop)
    }

    /// Closes a ledger with this transaction alone. Those of other accounts go on waiting.
    pub fn close_with(mut self, tx: &Submitted) -> Checked<Applied, Code> {
        let (settings, rate) = (&self.node.settings, self.node.congestion().rate());
        // Friendbot gets a ledger whatever the surge, and pays no more than it bid.
        let rate = if tx.bids(rate) { rate } else { BASE_FEE };
        let mut draft = next_draft(&self.base);
        transaction::validate(tx, &draft, 0, settings)?;
        let applied = transaction::apply(tx, rate, &mut draft, settings, &mut self.memory.modules)?;
        self.commit(draft, std::slice::from_ref(&applied), 0, &[tx.source()])?;
        Ok(applied)
    }

    /// The answer to a transaction that was lately seen, or that finds its place in the queue taken.
    fn put_off(&self, tx: &Submitted) -> Checked<Option<Admission>, Code> {
        let latest = self.base.latest.ledger_seq;
        let just_applied = self.base.position(&tx.hash)?.is_some_and(|at| latest < at.ledger() + BAN_LEDGERS);
        if just_applied || self.memory.passed_over.is_banned(tx, latest) {
            return Ok(Some(Admission::TryAgainLater));
        }
        let Some(waiting) = self.base.pending_from(&tx.source())?.map(Submitted::new).transpose()? else {
            return Ok((self.base.pending_count()? >= MAX_PENDING.into()).then_some(Admission::TryAgainLater));
        };
        if waiting.contains(tx) {
            return Ok(Some(Admission::Duplicate));
        }
        let reason = "a later transaction from this account is pending";
        require(tx.sequence() >= waiting.sequence(), Code::TxBadSeq, reason)?;
        // A network queues Soroban and classic transactions apart, so neither kind replaces the other.
        let same_kind = tx.declared().is_some() == waiting.declared().is_some();
        if !(tx.is_fee_bump() && same_kind && tx.sequence() == waiting.sequence()) {
            return Ok(Some(Admission::TryAgainLater));
        }
        let reason = "replacing a pending transaction takes ten times its inclusion fee";
        require(tx.outbids(&waiting, REPLACEMENT_FACTOR), Code::TxInsufficientFee, reason)?;
        Ok(None)
    }

    fn close_queue(mut self, seconds: u64, ledgers: u32) -> Result<LedgerHeader> {
        let (settings, congestion) = (&self.node.settings, self.node.congestion());
        let rate = congestion.rate();
        let mut draft =
            Draft::new(&self.base, self.base.latest.ledger_seq + ledgers, now(&self.base) + seconds);
        let (mut applied, mut left_out, mut dequeued) = (Vec::new(), Vec::new(), Vec::new());
        for envelope in self.base.pending()? {
            let tx = Submitted::new(envelope)?;
            let margin_seconds = if tx.bids(rate) { 0 } else { self.node.pace.margin_seconds() };
            match transaction::validate(&tx, &draft, margin_seconds, settings) {
                Ok(()) if !tx.bids(rate) => left_out.push(tx),
                Ok(()) => {
                    applied.push(transaction::apply(
                        &tx,
                        rate,
                        &mut draft,
                        settings,
                        &mut self.memory.modules,
                    )?);
                    dequeued.push(tx.source());
                }
                // It went stale while it waited. A network drops it too, at no charge.
                Err(Stop::Refused(..)) => dequeued.push(tx.source()),
                Err(Stop::Fault(error)) => return Err(error),
            }
        }
        let too_old = self.memory.passed_over.age(left_out, draft.sequence, &congestion);
        dequeued.extend(too_old.iter().map(Submitted::source));
        self.commit(draft, &applied, seconds, &dequeued)
    }

    fn commit(
        &self,
        draft: Draft,
        applied: &[Applied],
        seconds: u64,
        dequeued: &[AccountId],
    ) -> Result<LedgerHeader> {
        let header = header::after(&self.base.latest, draft.sequence, draft.close_time, applied)?;
        // If the wall clock is behind the ledger, as on another machine, time goes on from the ledger's.
        let clock_offset =
            (self.base.clock_offset + seconds).max(draft.close_time.saturating_sub((self.base.wall_clock)()));
        let writes = draft.into_writes();
        self.node.store.close(Closed { header: &header, writes, applied, clock_offset, dequeued })?;
        Ok(header)
    }
}

/// The ledger's time: the wall clock plus the offset, and never before the last close.
fn now(base: &Snapshot) -> u64 {
    ((base.wall_clock)() + base.clock_offset).max(header::close_time(&base.latest))
}

/// The ledger that would close now.
pub fn next_draft(base: &Snapshot) -> Draft<'_> {
    Draft::new(base, base.next_sequence(), now(base))
}
