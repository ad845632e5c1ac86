//! The time by which contracts judge deadlines: the last ledger's, not this machine's.

use std::time::{Duration, Instant, SystemTime};

use dots_match::json;
use serde_json::Value;

use super::landmarks::{Landmark, Landmarks};
use super::{Answer, History, Rpc, Trouble, unreadable};
use crate::error::Error;

/// Between two ledgers of a public network.
const USUAL_PACE: Duration = Duration::from_secs(5);
const QUICKEST_PACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Reading {
    pub history: History,
    pub landmarks: Landmarks,
    pace: Duration,
    taken: Instant,
}

impl Reading {
    /// From any answer of `getTransaction`.
    pub fn of(result: &Value) -> Option<Self> {
        let history = History {
            oldest: json::whole(&result["oldestLedger"])?,
            latest: json::whole(&result["latestLedger"])?,
            close_time: json::seconds(&result["latestLedgerCloseTime"])?,
        };
        let oldest =
            Landmark { ledger: history.oldest, close_time: json::seconds(&result["oldestLedgerCloseTime"])? };
        let latest = Landmark { ledger: history.latest, close_time: history.close_time };
        let span = latest.close_time.saturating_sub(oldest.close_time);
        let pace = Duration::from_secs(span).checked_div(history.latest.saturating_sub(history.oldest));
        let pace = pace.unwrap_or(USUAL_PACE).clamp(QUICKEST_PACE, USUAL_PACE);
        Some(Self { history, landmarks: Landmarks { oldest, latest }, pace, taken: Instant::now() })
    }
}

impl Rpc {
    /// Asking after a transaction that does not exist tells the time in a few bytes. `getLatestLedger` and
    /// `getLedgers` would send a whole ledger with it.
    pub fn history(&self) -> Answer<History> {
        let (_, told) = self.transaction(&"0".repeat(64))?;
        Ok(self.reading.get().map_or(told, |latest| latest.history))
    }

    /// Asks the server only if nothing has yet.
    pub fn landmarks(&self) -> Answer<Landmarks> {
        if self.reading.get().is_none() {
            self.history()?;
        }
        self.reading.get().map(|reading| reading.landmarks).ok_or_else(|| unreadable(()))
    }

    /// A network that has been reset looks like a server that is behind, for good.
    pub fn unless_reset(&self, trouble: Error) -> Error {
        let is_reset = trouble == Trouble::Behind.into() && self.history() == Err(Trouble::Reset);
        if is_reset { Trouble::Reset.into() } else { trouble }
    }

    /// The time between ledgers, on average over the server's history.
    pub fn pace(&self) -> Duration {
        self.reading.get().map_or(USUAL_PACE, |reading| reading.pace)
    }

    /// Unix seconds, read once a ledger and counted in between. Falls back on this machine's time while
    /// the RPC has never told its own.
    pub fn now(&self) -> u64 {
        if self.reading.get().is_none_or(|reading| reading.taken.elapsed() >= reading.pace) {
            // Without an answer, the earlier reading serves.
            let _ = self.history();
        }
        self.counted_time()
    }

    /// As [`Self::now`], without a request.
    pub fn counted_time(&self) -> u64 {
        match self.reading.get() {
            Some(Reading { history, taken, .. }) => {
                history.close_time.saturating_add(taken.elapsed().as_secs())
            }
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        }
    }
}
