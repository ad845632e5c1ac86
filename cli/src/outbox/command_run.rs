//! One command's paid work, from what an earlier run left behind to the moment that the user has been told.

use std::cell::RefCell;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use stellar_xdr::TransactionEnvelope;

use super::bid::Bid;
use super::entry::{VERSION, inner, max_time};
use super::lock::{AccountLock, LockFile};
use super::request::Draft;
use super::resender::{Bidder, Resender};
use super::{Entry, Fate, Receipt, Store, TransactionRequest};
use crate::error::{Error, Result};
use crate::fee;
use crate::output;
use crate::stellar::{Identity, Stellar};

/// Of transactions that expire. One that loses a race for its sequence number has a count of its own.
pub(super) const MOST_EXPIRIES: u32 = 3;
pub(super) const MOST_RACES: u32 = 50;
/// An outage this short is waited out while a transaction is being built.
const SHORT_OUTAGE: Duration = Duration::from_secs(15);
/// After this long, the same words are a new command and no longer a second try.
const RETRY_SECONDS: u64 = 24 * 60 * 60;

/// What the user asked for.
pub struct Intent {
    /// The same text whenever they ask for the same thing, however they spell it.
    pub command: String,
    /// The address of the match that it acts in.
    pub about: Option<String>,
    /// For a bot, whose remarks nobody may read: it reports only earlier commands about that match.
    pub is_unattended: bool,
}

impl From<String> for Intent {
    fn from(command: String) -> Self {
        Self { command, about: None, is_unattended: false }
    }
}

pub struct CommandRun<'a> {
    pub stellar: &'a Stellar,
    pub signer: &'a Identity,
    command: String,
    id: String,
    store: Store,
    /// Those that this run is to report, oldest first.
    entries: RefCell<Vec<Entry>>,
}

impl<'a> CommandRun<'a> {
    /// Proves and reports what earlier runs left, then does `work`, which must tell the user its result.
    /// The entries outlast any trouble, so that the same command can carry on from them.
    pub fn perform<T>(
        stellar: &'a Stellar,
        signer: &'a Identity,
        intent: impl Into<Intent>,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let intent: Intent = intent.into();
        let command = intent.command.clone();
        let nanoseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let id = format!("{nanoseconds:020}-{}", std::process::id());
        let store = Store::of(stellar, &signer.address);
        let _alive = LockFile::create(&store, store.run_file(&id))?;
        let run = Self { stellar, signer, command, id, store, entries: RefCell::default() };
        run.recover(&intent)?;
        let result = work(&run);
        if matches!(result, Ok(_) | Err(Error::Refused { .. })) {
            run.entries.borrow().iter().for_each(|entry| run.store.remove(entry));
        }
        result
    }

    /// The words of the last command that was cut short, and whose entry `means` the same as this one.
    pub fn earlier_words(
        stellar: &Stellar,
        signer: &Identity,
        means: impl Fn(&Entry) -> bool,
    ) -> Result<Option<String>> {
        let store = Store::of(stellar, &signer.address);
        let mut entries = store.list()?.into_iter();
        Ok(entries.rfind(|entry| store.is_abandoned(entry) && means(entry)).map(|entry| entry.command))
    }

    /// Different for every run.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The last transaction that went through for this command, in this run or in one that was cut short.
    pub fn last(&self) -> Option<Entry> {
        self.entries.borrow().last().cloned()
    }

    /// Sends a transaction that the command has only one of, unless a run that was cut short got it through.
    pub fn finish(&self, label: &str, send: impl FnOnce() -> Result<Receipt>) -> Result<Receipt> {
        let done = self.entries.borrow().iter().rfind(|entry| entry.label == label).cloned();
        done.and_then(|entry| entry.receipt().cloned()).map_or_else(send, Ok)
    }

    /// Proves what earlier runs left, and hands each entry that is still untold to `report`.
    pub fn settle(stellar: &Stellar, store: &Store, report: impl Fn(&Entry) -> Result<()>) -> Result<()> {
        let _lock = AccountLock::acquire(store, &format!("settle-{}", std::process::id()), None)?;
        for entry in prove_all(stellar, store)?.into_iter().filter(|entry| store.is_abandoned(entry)) {
            if !entry.is_told {
                report(&entry)?;
            }
            set_aside(stellar, store, entry)?;
        }
        // Another network's stay on the list for its own server, unless they have been told already.
        for entry in store.list()?.iter().filter(|entry| entry.is_elsewhere) {
            if entry.is_told { store.remove(entry) } else { report(entry)? }
        }
        Ok(())
    }

    fn recover(&self, intent: &Intent) -> Result<()> {
        let shares_match = |entry: &Entry| intent.about.as_ref().is_some_and(|it| entry.command.contains(it));
        let is_ours_to_tell =
            |entry: &Entry| (!intent.is_unattended || shares_match(entry)) && self.store.is_abandoned(entry);
        let needs_us = |entry: &Entry| {
            !entry.is_told || entry.command == self.command || shares_match(entry) && !entry.is_overtaken
        };
        if !self.store.list()?.iter().any(|entry| needs_us(entry) && is_ours_to_tell(entry)) {
            return Ok(());
        }
        let _lock = AccountLock::acquire(&self.store, &self.id, Some(0))?;
        let mut is_in_doubt = false;
        for mut entry in prove_all(self.stellar, &self.store)?.into_iter().filter(is_ours_to_tell) {
            let is_same = entry.command == self.command && is_recent(self.stellar, &entry)?;
            if is_same && entry.receipt().is_some() {
                output::note(format_args!("Earlier: {} It is not sent again.", entry.describe()));
                self.stellar.rpc.expect_ledger(entry.receipt().map_or(0, |receipt| receipt.ledger));
                (entry.owner, entry.is_told) = (self.id.clone(), false);
                self.store.put(&entry)?;
                self.entries.borrow_mut().push(entry);
                continue;
            }
            if !entry.is_told || entry.command == self.command {
                output::note(format_args!("Earlier: {}", entry.describe()));
            }
            if is_same {
                self.store.remove(&entry);
                is_in_doubt |= entry.fate == Some(Fate::Unknown);
            } else {
                entry.is_overtaken |= shares_match(&entry);
                set_aside(self.stellar, &self.store, entry)?;
            }
        }
        if is_in_doubt { Err(in_doubt()) } else { Ok(()) }
    }

    /// Gets the request into a ledger, at most once.
    pub fn send(&self, request: &TransactionRequest) -> Result<Receipt> {
        let _lock = AccountLock::acquire(&self.store, &self.id, request.deadline)?;
        prove_all(self.stellar, &self.store)?;
        self.store.require_room()?;
        let (mut expiries, mut races, mut expired_bid) = (0, 0, 0);
        loop {
            let (mut entry, mut bid) = self.prepare(request, expired_bid)?;
            self.store.put(&entry)?;
            let bidder = Bidder { stellar: self.stellar, signer: self.signer, bid: &mut bid };
            let fate = Resender::new(&self.stellar.rpc, &self.store, &mut entry).bidding(bidder).deliver()?;
            if let Fate::Applied(receipt) = fate {
                self.entries.borrow_mut().push(entry);
                return Ok(receipt);
            }
            if matches!(fate, Fate::Failed { .. } | Fate::Unknown) {
                output::note(entry.describe());
            }
            self.store.remove(&entry);
            match fate {
                Fate::Failed { failure, .. } => return Err(request.explain_failed(self.stellar, failure)),
                Fate::Invalid { failure } | Fate::Expired { failure: Some(failure) } => {
                    return Err(failure.into());
                }
                Fate::Expired { failure: None } => (expiries, expired_bid) = (expiries + 1, bid.stroops),
                Fate::Superseded => races += 1,
                Fate::Unknown | Fate::Applied(_) => return Err(in_doubt()),
            }
            if expiries == MOST_EXPIRIES || races == MOST_RACES {
                let cause = if races == MOST_RACES {
                    "Other transactions from this account kept getting there first."
                } else {
                    "The network let three transactions in a row expire; if it is busy, bid more with --inclusion-fee."
                };
                return Err(Error::Network(format!("{cause} Nothing was paid for them.")));
            }
        }
    }

    fn prepare(&self, request: &TransactionRequest, expired_bid: u32) -> Result<(Entry, Bid)> {
        let was_slow = self.signer.is_slow.get();
        let Draft { transaction, bid, since_ledger, expected } = self.draft(request, expired_bid)?;
        let id = hex::encode(transaction.hash(self.stellar.network.id())?);
        let needs_bump = transaction.fee == 0;
        let mut envelope = self.stellar.sign(&TransactionEnvelope::from(transaction), self.signer)?;
        if let Some(signed) = inner(&envelope).filter(|_| needs_bump) {
            envelope = self.stellar.sign(&fee::bump(signed, bid.stroops), self.signer)?;
        }
        // Too little of its life is left. It has not been sent, so it can be dropped for a longer-lived one.
        if self.signer.is_slow.get() && !was_slow {
            output::note("Signing took long, so the transaction is made again with more time.");
            return self.prepare(request, expired_bid);
        }
        let entry = Entry {
            version: VERSION,
            id,
            network: self.stellar.network.passphrase.clone(),
            landmarks: Some(self.stellar.rpc.landmarks()?),
            payer: self.signer.address.clone(),
            owner: self.id.clone(),
            command: self.command.clone(),
            label: request.label.to_owned(),
            // An address or a 32-byte id, and not an amount.
            creates: expected.as_str().filter(|text| text.len() >= 56).map(str::to_owned),
            memo: request.memo.clone(),
            envelopes: vec![envelope],
            since_ledger,
            fate: None,
            is_told: false,
            is_overtaken: false,
            is_elsewhere: false,
        };
        Ok((entry, bid))
    }

    fn draft(&self, request: &TransactionRequest, expired_bid: u32) -> Result<Draft> {
        let started = Instant::now();
        loop {
            match request.draft(self.stellar, self.signer, expired_bid) {
                Err(trouble) if trouble.is_outage() && started.elapsed() < SHORT_OUTAGE => {
                    sleep(Duration::from_secs(1));
                }
                draft => return draft,
            }
        }
    }
}

fn is_recent(stellar: &Stellar, entry: &Entry) -> Result<bool> {
    Ok(stellar.rpc.now().saturating_sub(max_time(&entry.signed()?.tx)) < RETRY_SECONDS)
}

/// For an entry that another command has reported. Whoever ran its own may not have seen that, so one that
/// may have applied stays for as long as the same words count as a second try.
fn set_aside(stellar: &Stellar, store: &Store, entry: Entry) -> Result<()> {
    if matches!(entry.fate, Some(Fate::Applied(_) | Fate::Unknown)) && is_recent(stellar, &entry)? {
        return store.put(&Entry { is_told: true, ..entry });
    }
    store.remove(&entry);
    Ok(())
}

/// Only for whoever holds the account's lock: no other process is then sending an entry without a fate.
fn prove_all(stellar: &Stellar, store: &Store) -> Result<Vec<Entry>> {
    let mut entries = of_this_network(stellar, store)?;
    for entry in &mut entries {
        if entry.fate.is_none() {
            Resender::new(&stellar.rpc, store, entry).deliver().map_err(|trouble| {
                Error::Network(format!("An earlier command of this account must be settled first. {trouble}"))
            })?;
        }
    }
    Ok(entries)
}

/// The others are neither sent nor believed here, and the user hears of each once.
fn of_this_network(stellar: &Stellar, store: &Store) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for mut entry in store.list()? {
        let is_elsewhere = match entry.landmarks {
            Some(landmarks) => !landmarks.fit(stellar.rpc.landmarks()?),
            None => false,
        };
        if entry.is_elsewhere != is_elsewhere && store.is_abandoned(&entry) {
            entry.is_elsewhere = is_elsewhere;
            store.put(&entry)?;
            if is_elsewhere && !entry.is_told {
                output::note(format_args!("Earlier: {} It does not count here.", entry.describe()));
            }
        }
        entries.extend((!is_elsewhere).then_some(entry));
    }
    Ok(entries)
}

fn in_doubt() -> Error {
    Error::Network(
        "It is not sent again, since it may have gone through. To send it anyway, repeat it.".to_owned(),
    )
}
