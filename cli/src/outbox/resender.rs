//! Sending an entry's transaction, again and again, until its fate is proved.

use std::thread::sleep;
use std::time::{Duration, Instant};

use stellar_xdr::{
    AccountEntry, AccountEntryExt, AccountEntryExtensionV1Ext, AccountEntryExtensionV2Ext, Transaction,
    TransactionResultCode,
};

use super::bid::Bid;
use super::entry::{inner, max_time};
use super::failure::result_code;
use super::fate::{self, Account, Evidence, Scan, Window};
use super::{Entry, Fate, Store};
use crate::error::{Error, Result};
use crate::fee;
use crate::output;
use crate::rpc::{PAGE, Rpc, Submission, Trouble};
use crate::stellar::{Identity, Stellar};

/// Long enough for a key's transaction to expire, twice over.
const TIME_LIMIT: Duration = Duration::from_secs(75);
/// The sooner a transaction is seen in one ledger, the surer the account's next is of the one after.
const LOOKS_PER_LEDGER: u32 = 5;
pub(super) const MOST_PAGES: usize = 5;
/// A gateway may bar the ledgers' lists in any words. This many failures in a row count as that.
pub(super) const MOST_FAILED_SCANS: u32 = 5;

/// Whoever can sign a higher bid for the same transaction.
pub struct Bidder<'a> {
    pub stellar: &'a Stellar,
    pub signer: &'a Identity,
    pub bid: &'a mut Bid,
}

pub struct Resender<'a> {
    rpc: &'a Rpc,
    store: &'a Store,
    entry: &'a mut Entry,
    evidence: Evidence,
    /// The last ledger when the server took it into its queue.
    queued_after: Option<u32>,
    failed_scans: u32,
    trouble: Option<Trouble>,
    bidder: Option<Bidder<'a>>,
    /// The last ledger when the server first took the present bid.
    bid_after: Option<u32>,
}

impl<'a> Resender<'a> {
    pub fn new(rpc: &'a Rpc, store: &'a Store, entry: &'a mut Entry) -> Self {
        Self {
            rpc,
            store,
            entry,
            evidence: Evidence::default(),
            queued_after: None,
            failed_scans: 0,
            trouble: None,
            bidder: None,
            bid_after: None,
        }
    }

    pub fn bidding(self, bidder: Bidder<'a>) -> Self {
        Self { bidder: Some(bidder), ..self }
    }

    /// Gives the fate, and writes it into the entry. The same bytes cannot apply twice.
    pub fn deliver(mut self) -> Result<Fate> {
        let started = Instant::now();
        loop {
            if self.queued_after.is_none() {
                self.send();
            }
            if let Some(fate) = self.investigate()? {
                self.entry.fate = Some(fate.clone());
                // Should this fail, the entry is only proved once more.
                let _ = self.store.put(self.entry);
                return Ok(fate);
            }
            if started.elapsed() > TIME_LIMIT {
                return Err(self.unconfirmed());
            }
            if self.is_outbid() {
                self.raise()?;
            } else {
                sleep(self.rpc.pace() / LOOKS_PER_LEDGER);
            }
        }
    }

    /// Whether it can still apply, and a higher bid is both due and allowed.
    fn is_outbid(&self) -> bool {
        let Evidence { missing_from: Some(history), account: Some(account), rejection, .. } = &self.evidence
        else {
            return false;
        };
        let Some(patience) = self.bidder.as_ref().and_then(|bidder| bidder.bid.patience_ledgers) else {
            return false;
        };
        let is_passed_over =
            self.bid_after.is_some_and(|ledger| history.latest.saturating_sub(ledger) >= patience);
        let is_too_low =
            rejection.as_ref().map(result_code) == Some(TransactionResultCode::TxInsufficientFee);
        (is_passed_over || is_too_low) && self.window().is_ok_and(|window| !window.is_used(*account))
    }

    /// The fee bump is around the same transaction, so at most one of the bids can apply.
    fn raise(&mut self) -> Result<()> {
        let Some(Bidder { stellar, signer, bid }) = &mut self.bidder else { return Ok(()) };
        let Some(higher) = bid.raised() else { return Ok(()) };
        let mut raised = self.entry.clone();
        let recorded =
            stellar.sign(&fee::bump(self.entry.signed()?, higher.stroops), signer).and_then(|envelope| {
                raised.envelopes.push(envelope);
                self.store.put(&raised)
            });
        match recorded {
            Ok(()) => (*self.entry, **bid) = (raised, higher),
            Err(trouble) => {
                output::note(format_args!("The network is busy, and the bid cannot be raised. {trouble}"));
                bid.patience_ledgers = None;
            }
        }
        (self.queued_after, self.bid_after, self.evidence) = (None, None, Evidence::default());
        Ok(())
    }

    fn window(&self) -> Result<Window> {
        let transaction = &self.entry.signed()?.tx;
        Ok(Window {
            sequence: transaction.seq_num.0,
            since_ledger: self.entry.since_ledger,
            max_time: max_time(transaction),
            is_rebid: self.entry.envelopes.len() > 1,
        })
    }

    fn send(&mut self) {
        let Some(envelope) = self.entry.envelopes.last() else { return };
        match self.ok_or_note(self.rpc.submit(envelope)) {
            Some(Submission::Queued(ledger)) => {
                (self.queued_after, self.evidence.rejection) = (Some(ledger), None);
                self.bid_after.get_or_insert(ledger);
            }
            Some(Submission::Rejected(result)) => self.evidence.rejection = Some(*result),
            Some(Submission::Busy) | None => {}
        }
    }

    fn investigate(&mut self) -> Result<Option<Fate>> {
        let (found, history) = match self.rpc.transaction(&self.entry.id) {
            Err(Trouble::Reset) => return Err(Trouble::Reset.into()),
            answer => self.ok_or_note(answer).unzip(),
        };
        if let Some(record) = found.flatten() {
            self.rpc.expect_ledger(record.ledger.unwrap_or_default());
            return Ok(fate::of_record(&record));
        }
        if self.queued_after.zip(history).is_some_and(|(queued, history)| history.latest <= queued) {
            return Ok(None);
        }
        // A ledger has closed without it, and the server may have dropped it.
        self.queued_after = None;

        let transaction = self.entry.signed()?.tx.clone();
        let window = self.window()?;
        let read = self.ok_or_note(self.rpc.account(&transaction.source_account.clone().account_id()));
        let first_ledger =
            read.as_ref().and_then(|read| ledger_of_use(read.found.as_ref()?, window.sequence));
        let first_ledger = first_ledger.unwrap_or_default().max(window.since_ledger.saturating_add(1));
        let account =
            read.map(|read| Account { sequence: read.found.map(|it| it.seq_num.0), ledger: read.ledger });
        let used = account.filter(|account| window.is_used(*account));
        let scan =
            used.and_then(|account| self.ok_or_note(self.scan(&transaction, first_ledger, account.ledger)));
        (self.evidence.missing_from, self.evidence.account) = (history, account);
        // Only while the server answers everything else, since an outage says nothing of its lists.
        let is_barred = used.is_some() && history.is_some() && scan.is_none();
        self.failed_scans = if is_barred { self.failed_scans + 1 } else { 0 };
        let unscanned = if self.failed_scans < MOST_FAILED_SCANS { Scan::NotMade } else { Scan::NoUse };
        self.evidence.scan = scan.unwrap_or(unscanned);
        Ok(fate::decide(&window, &self.evidence))
    }

    /// Its sequence number was used in one of these ledgers, or between them.
    fn scan(
        &self,
        ours: &Transaction,
        first_ledger: u32,
        last_ledger: u32,
    ) -> std::result::Result<Scan, Trouble> {
        let is_rival = |other: &Transaction| {
            other.seq_num == ours.seq_num
                && other.source_account.clone().account_id() == ours.source_account.clone().account_id()
        };
        let mut before = None;
        for _ in 0..MOST_PAGES {
            let page = match self.rpc.transactions(first_ledger, before.as_ref()) {
                Err(Trouble::NoSuchMethod) => break,
                page => page?,
            };
            for listed in &page.records {
                // One that cannot be decoded is not ours, which this program encoded.
                let envelope = listed.envelope();
                let Some(signed) = envelope.as_ref().and_then(inner) else { continue };
                if is_rival(&signed.tx) {
                    let record = listed.record().ok();
                    self.rpc.expect_ledger(record.as_ref().and_then(|it| it.ledger).unwrap_or_default());
                    let own = record.as_ref().and_then(fate::of_record).map_or(Scan::NotMade, Scan::Ours);
                    return Ok(if signed.tx == *ours { own } else { Scan::Another });
                }
            }
            if page.records.len() < PAGE {
                return Ok(if page.latest_ledger < last_ledger { Scan::NotMade } else { Scan::NoUse });
            }
            before = Some(page);
        }
        Ok(Scan::NoUse)
    }

    fn ok_or_note<T>(&mut self, answer: std::result::Result<T, Trouble>) -> Option<T> {
        answer.map_err(|trouble| self.trouble = Some(trouble)).ok()
    }

    fn unconfirmed(self) -> Error {
        let cause = self.trouble.map(|trouble| format!("{} ", Error::from(trouble))).unwrap_or_default();
        let made =
            self.entry.creates.as_ref().map(|made| format!(", which makes {made}")).unwrap_or_default();
        Error::Network(format!(
            "{cause}The network has not confirmed transaction {}{made}. It may still apply. The same command, \
             or `stellar dots pending --settle`, finds out and does not pay twice.",
            self.entry.id
        ))
    }
}

/// An account notes the ledger that used its latest sequence number. A scan covers only a few busy ledgers, so it
/// starts there if it can.
fn ledger_of_use(account: &AccountEntry, sequence: i64) -> Option<u32> {
    let AccountEntryExt::V1(v1) = &account.ext else { return None };
    let AccountEntryExtensionV1Ext::V2(v2) = &v1.ext else { return None };
    let AccountEntryExtensionV2Ext::V3(v3) = &v2.ext else { return None };
    (account.seq_num.0 == sequence).then_some(v3.seq_ledger)
}
