//! Telling a network from another with the same passphrase, such as itself after a reset.
//!
//! On one network, a ledger has one close time, and a later ledger never has an earlier one. Every answer of
//! `getTransaction` dates two ledgers, so this costs no request of its own, and a server that lags still fits.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmark {
    pub ledger: u32,
    /// In Unix seconds. 0 says nothing: a network's first ledger has no time.
    pub close_time: u64,
}

/// The two ends of a server's history at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmarks {
    pub oldest: Landmark,
    pub latest: Landmark,
}

impl Landmark {
    fn fits(self, other: Self) -> bool {
        let by_time = self.close_time.cmp(&other.close_time);
        self.close_time.min(other.close_time) == 0
            || by_time == Ordering::Equal
            || by_time == self.ledger.cmp(&other.ledger)
    }
}

impl Landmarks {
    /// False only if they cannot be of one network.
    pub fn fit(self, other: Self) -> bool {
        [self.oldest, self.latest].iter().all(|one| one.fits(other.oldest) && one.fits(other.latest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(ends: [(u32, u64); 2]) -> Landmarks {
        let [oldest, latest] = ends.map(|(ledger, close_time)| Landmark { ledger, close_time });
        Landmarks { oldest, latest }
    }

    #[test]
    fn a_reset_is_told_from_a_server_that_lags_or_keeps_less() {
        let known = history([(1_000, 5_000), (2_000, 10_000)]);
        for (name, ends, fits) in [
            ("a later moment", [(1_500, 7_500), (2_500, 12_500)], true),
            ("a server that lags", [(900, 4_500), (1_900, 9_500)], true),
            ("a server that has forgotten it all", [(9_000, 45_000), (9_001, 45_005)], true),
            ("two ledgers in one second", [(1, 0), (2_001, 10_000)], true),
            ("a reset", [(2, 11_000), (40, 11_200)], false),
            ("a reset that has since come further", [(2, 11_000), (5_000, 36_000)], false),
            ("another network that is as old", [(1_000, 5_001), (1_500, 7_500)], false),
            ("another network that is ahead", [(3_000, 6_000), (4_000, 11_000)], false),
        ] {
            assert_eq!([known.fit(history(ends)), history(ends).fit(known)], [fits; 2], "{name}");
        }
    }
}
