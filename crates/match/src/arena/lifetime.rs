//! No stake rests on code that may be archived before its match is over: restoring the code in a dispute can cost
//! more than the stake. Lifetimes are in ledgers from now.

use arena_rules::{DAY_LEDGERS, StakeLifetime};
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::{Error, GameInfo, Grid, Result};

/// How long the game's code and the arena's must live for one stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CodeLifetime {
    /// An entry with fewer ledgers left must be extended first.
    pub least_ledgers: u32,
    /// The same time, rounded up, to tell the player.
    pub days: u32,
    /// Whether the arena's instance must live as long.
    pub includes_instance: bool,
    wanted_ledgers: u32,
}

impl CodeLifetime {
    /// For a match that begins within `open_seconds`. None for a size that the arena will refuse by name.
    pub fn needed(
        game: &GameInfo,
        grid_size: Option<u32>,
        move_seconds: u32,
        open_seconds: u64,
    ) -> Option<Self> {
        let grid = grid_size.or(game.default_size).map(|dots| Grid::new(dots, dots)).transpose().ok()?;
        let needed = StakeLifetime::new(grid, move_seconds, open_seconds);
        Some(Self {
            least_ledgers: needed.least_ledgers,
            days: needed.least_ledgers.div_ceil(DAY_LEDGERS),
            includes_instance: needed.includes_instance,
            wanted_ledgers: needed.extend_to_ledgers,
        })
    }

    /// The lifetime to give an entry that has too little, on a network that extends to `longest` at most.
    ///
    /// # Errors
    /// If that is not long enough.
    pub fn extend_to(self, longest: u32) -> Result<u32> {
        if self.least_ledgers > longest {
            return Err(Error::bad_input(format!(
                "This stake needs its code to stay on the network for {} days, which is longer than it allows. \
                 Choose an earlier expiry or a shorter clock.",
                self.days
            )));
        }
        Ok(self.wanted_ledgers.min(longest))
    }
}

/// The transactions that give one entry a lifetime: a restoration, an extension, both in that order, or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Renewal {
    /// Whether it is archived.
    pub restores: bool,
    /// Whether it has too little left, even once it is restored.
    pub extends: bool,
    #[serde(skip)]
    ledgers: u32,
    #[serde(skip)]
    restored_ledgers: u32,
}

impl Renewal {
    /// For an entry with `left` to live, or 0 if it is archived, that must live for `ledgers`. `fresh` is the
    /// network's `min_persistent_ttl`.
    pub fn new(left: u32, ledgers: u32, fresh: u32) -> Self {
        // A restored entry's first ledger is the one that restores it.
        let restored_ledgers = fresh.saturating_sub(1);
        let restores = left == 0;
        let extends = ledgers > if restores { restored_ledgers } else { left };
        Self { restores, extends, ledgers, restored_ledgers }
    }

    /// The most that it costs, given the simulated fee of its first transaction. An archived entry's extension
    /// cannot be simulated. But rent is in proportion to time, and a restoration's fee is nearly all rent.
    pub fn price(self, first_fee: i64) -> i64 {
        if !(self.restores && self.extends) {
            return first_fee;
        }
        let scaled =
            i128::from(first_fee) * i128::from(self.ledgers) / i128::from(self.restored_ledgers.max(1));
        scaled.try_into().unwrap_or(i64::MAX)
    }
}
