//! What a watchtower watches and has spent. Staking against oneself is free, so anyone can try to drain one.

use alloc::collections::BTreeMap;
use alloc::string::String;

use dots_match::{Error, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const DAY_SECONDS: u64 = 24 * 60 * 60;
const MAX_MATCHES: usize = 10_000;
const MAX_ADDRESS_BYTES: usize = 64;
const MAX_TEXT_BYTES: usize = 256 * MAX_MATCHES;

/// The operator's limits. They are not saved, so a restart can change them. Money is in stroops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// From 1 to 10,000.
    pub matches: usize,
    /// In all, from one midnight to the next by UTC.
    pub per_day: u64,
    /// For any one match.
    pub per_match: u64,
}

/// A watchtower's list of matches, and its spending against its [`Caps`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Budget {
    caps: Caps,
    saved: Saved,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Saved {
    version: u32,
    /// Counted from 1970, and what was spent in it.
    day: u64,
    spent: u64,
    matches: BTreeMap<String, Watched>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Watched {
    stake: u64,
    since: u64,
    spent: u64,
}

impl Budget {
    /// Goes on from what [`Self::to_text`] gave, if anything. Under a lower cap, the least matches are dropped.
    pub fn open(caps: Caps, saved: Option<&str>) -> Result<Self> {
        if !(1..=MAX_MATCHES).contains(&caps.matches) {
            return Err(Error::bad_input("A watchtower watches from 1 to 10,000 matches."));
        }
        let saved = match saved {
            None => Saved { version: VERSION, ..Saved::default() },
            Some(text) => Some(text)
                .filter(|text| text.len() <= MAX_TEXT_BYTES)
                .and_then(|text| serde_json::from_str::<Saved>(text).ok())
                .filter(|saved| saved.version == VERSION && saved.matches.len() <= MAX_MATCHES)
                .ok_or_else(|| {
                    Error::bad_input("The saved budget is damaged, or was saved by a later version.")
                })?,
        };
        let mut budget = Self { caps, saved };
        while let Some((address, _)) = budget.least().filter(|_| budget.saved.matches.len() > caps.matches) {
            budget.forget(&address);
        }
        Ok(budget)
    }

    /// JSON, which later versions will also read.
    pub fn to_text(&self) -> String {
        serde_json::to_string(&self.saved).unwrap_or_default()
    }

    /// The addresses that are watched.
    pub fn matches(&self) -> impl Iterator<Item = &str> {
        self.saved.matches.keys().map(String::as_str)
    }

    /// Whether the match is now watched. At the cap it takes the place of the least stake, if its own is greater or
    /// that one has been watched for a day. So to keep a stake out, one must lock as much in every place, each day.
    pub fn watch(&mut self, address: &str, stake: u64, now: u64) -> Result<bool> {
        if address.len() > MAX_ADDRESS_BYTES || !address.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Error::bad_input("That is not a match's address."));
        }
        if self.saved.matches.contains_key(address) {
            return Ok(true);
        }
        if let Some((least, watched)) = self.least().filter(|_| self.saved.matches.len() >= self.caps.matches)
        {
            let is_old = now > watched.since.saturating_add(DAY_SECONDS);
            if stake < watched.stake || (stake == watched.stake && !is_old) {
                return Ok(false);
            }
            self.forget(&least);
        }
        self.saved.matches.insert(address.into(), Watched { stake, since: now, spent: 0 });
        Ok(true)
    }

    /// Stops watching a match. What it cost still counts for the day.
    pub fn forget(&mut self, address: &str) {
        self.saved.matches.remove(address);
    }

    /// The most that may now be spent on this match. Nothing, unless it is watched. The second half of a day's money is
    /// kept for stakes: a match without one can be played again and again for no new rent.
    pub fn left(&self, address: &str, now: u64) -> u64 {
        let Some(watched) = self.saved.matches.get(address) else { return 0 };
        let per_day = if watched.stake > 0 { self.caps.per_day } else { self.caps.per_day / 2 };
        self.caps.per_match.saturating_sub(watched.spent).min(per_day.saturating_sub(self.spent_today(now)))
    }

    /// Whether that much was left, and is now set aside. Save before the transaction is sent.
    pub fn spend(&mut self, address: &str, stroops: u64, now: u64) -> bool {
        let (is_left, today) = (stroops <= self.left(address, now), self.spent_today(now));
        let Some(watched) = self.saved.matches.get_mut(address).filter(|_| is_left) else { return false };
        watched.spent += stroops;
        (self.saved.day, self.saved.spent) = (self.saved.day.max(now / DAY_SECONDS), today + stroops);
        true
    }

    /// Gives back what was set aside at `spent_at`, and not charged.
    pub fn refund(&mut self, address: &str, stroops: u64, spent_at: u64) {
        if let Some(watched) = self.saved.matches.get_mut(address) {
            watched.spent = watched.spent.saturating_sub(stroops);
        }
        if spent_at / DAY_SECONDS == self.saved.day {
            self.saved.spent = self.saved.spent.saturating_sub(stroops);
        }
    }

    /// A clock that is set back begins no new day.
    fn spent_today(&self, now: u64) -> u64 {
        if now / DAY_SECONDS > self.saved.day { 0 } else { self.saved.spent }
    }

    /// The least stake, and of those the oldest.
    fn least(&self) -> Option<(String, Watched)> {
        let least = self.saved.matches.iter().min_by_key(|(_, watched)| (watched.stake, watched.since));
        least.map(|(address, watched)| (address.clone(), *watched))
    }
}
