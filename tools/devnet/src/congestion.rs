//! A pretended surge: other people's transactions that fill every ledger, at a rate that a test sets.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use stellar_xdr::Hash;

use crate::settings::{BAN_LEDGERS, BASE_FEE};
use crate::transaction::Submitted;

/// The parameters of `devnet_congest`. The default is a quiet network.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Congestion {
    inclusion_fee: u32,
    reported: Option<u32>,
    /// The queue is as full as the ledgers, so a low bid is refused instead of waiting.
    #[serde(default)]
    pub queue_full: bool,
    /// How many ledgers may pass a transaction over before it is dropped.
    drop_after: Option<NonZeroU32>,
}

impl Congestion {
    /// What a place in a ledger costs, in stroops for each operation.
    pub fn rate(&self) -> u32 {
        self.inclusion_fee.max(BASE_FEE)
    }

    /// The rate that the fee statistics show.
    pub fn reported_rate(&self) -> u32 {
        self.reported.unwrap_or(self.inclusion_fee).max(BASE_FEE)
    }
}

/// The transactions that ledgers have passed over. Like stellar-core, the devnet forgets this on a restart.
#[derive(Default)]
pub struct PassedOver {
    /// How many ledgers each that still waits has missed.
    missed: BTreeMap<Hash, u32>,
    /// The ledger that dropped each of the others.
    dropped: BTreeMap<Hash, u32>,
}

impl PassedOver {
    pub fn is_banned(&self, tx: &Submitted, latest: u32) -> bool {
        self.dropped.get(&tx.hash).is_some_and(|ledger| latest < ledger + BAN_LEDGERS)
    }

    /// Counts `ledger` against those that it left out, and gives back those that have waited too long.
    pub fn age(&mut self, left_out: Vec<Submitted>, ledger: u32, congestion: &Congestion) -> Vec<Submitted> {
        let earlier = std::mem::take(&mut self.missed);
        self.dropped.retain(|_, dropped| ledger < *dropped + BAN_LEDGERS);
        let mut too_old = Vec::new();
        for tx in left_out {
            let missed = earlier.get(&tx.hash).map_or(1, |missed| missed + 1);
            if congestion.drop_after.is_some_and(|limit| missed >= limit.get()) {
                self.dropped.insert(tx.hash.clone(), ledger);
                too_old.push(tx);
            } else {
                self.missed.insert(tx.hash.clone(), missed);
            }
        }
        too_old
    }
}
