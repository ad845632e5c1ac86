//! The time by which contracts judge deadlines: the last ledger's, not this machine's.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use serde::Deserialize;

use super::{Stellar, parse};
use crate::error::Result;

/// The CLI tells the time only along with a whole ledger, so between readings we count the seconds.
const USES_PER_READING: u32 = 10;

pub struct Clock {
    stellar: Stellar,
    reading: Cell<Option<(u64, Instant)>>,
    uses: Cell<u32>,
}

#[derive(Deserialize)]
struct Latest {
    sequence: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ledgers {
    latest_ledger_close_time: u64,
}

impl Clock {
    pub fn new(stellar: &Stellar) -> Self {
        Self { stellar: stellar.clone(), reading: Cell::new(None), uses: Cell::new(0) }
    }

    /// Unix seconds. Falls back on this machine's time while the RPC has never told its own.
    pub fn now(&self) -> u64 {
        let uses = self.uses.replace((self.uses.get() + 1) % USES_PER_READING);
        if uses == 0
            && let Ok(close_time) = self.read()
        {
            self.reading.set(Some((close_time, Instant::now())));
        }
        match self.reading.get() {
            Some((close_time, taken)) => close_time.saturating_add(taken.elapsed().as_secs()),
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO).as_secs(),
        }
    }

    fn read(&self) -> Result<u64> {
        let latest = self.stellar.command(&["ledger", "latest", "--output=json"]).stdout()?;
        let Latest { sequence } = parse(&latest, "a ledger")?;
        let fetch = self.stellar.command(&["ledger", "fetch", "--output=json", "--xdr-format=xdr"]);
        let ledgers: Ledgers = parse(&fetch.word(&sequence.to_string()).stdout()?, "a ledger")?;
        Ok(ledgers.latest_ledger_close_time)
    }
}
