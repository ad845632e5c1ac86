//! What to bid for a place in a ledger. A bid is only a ceiling, since a ledger charges everyone the least
//! that gets in, so it can be generous.

use crate::stellar::{Identity, Stellar};

/// The network's least, in stroops.
pub const LEAST: u32 = 100;
/// 0.1 XLM.
const MOST: u32 = 1_000_000;
/// stellar-core lets a fee bump replace a waiting transaction only at this many times its bid.
const OUTBID_FACTOR: u32 = 10;
/// With a deadline this near there is no time to start low, so the first bid is two raises from the most.
const URGENT_SECONDS: u64 = 120;
const URGENT: u32 = MOST / OUTBID_FACTOR.pow(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    pub stroops: u32,
    /// How many ledgers may close without the transaction before the bid is raised. None if it never is.
    pub patience_ledgers: Option<u32>,
}

impl Bid {
    /// `expired` is the last bid of a transaction that expired, or 0.
    pub fn opening(stellar: &Stellar, signer: &Identity, seconds_left: Option<u64>, expired: u32) -> Self {
        match stellar.inclusion_fee {
            Some(stroops) => Self { stroops, patience_ledgers: None },
            // A raise would wait for a person, while a node drops the low bid and bans it for ten ledgers.
            None if signer.is_slow.get() => Self { stroops: MOST, patience_ledgers: None },
            // Raising makes up for statistics that cannot be had.
            None => Self::over(stellar.rpc.going_rate().unwrap_or(LEAST), seconds_left, expired),
        }
    }

    pub(super) fn over(going_rate: u32, seconds_left: Option<u64>, expired: u32) -> Self {
        let is_urgent = seconds_left.is_some_and(|left| left <= URGENT_SECONDS);
        let wanted = if going_rate > LEAST { going_rate.saturating_mul(2) } else { LEAST };
        let (floor, patience) = if is_urgent { (URGENT, 1) } else { (LEAST, 2) };
        Self::capped(wanted.max(floor).max(expired.saturating_mul(OUTBID_FACTOR)), patience)
    }

    pub fn raised(self) -> Option<Self> {
        Some(Self::capped(self.stroops.saturating_mul(OUTBID_FACTOR), self.patience_ledgers?))
    }

    /// A bid that could not be outbid within the most might as well be the most.
    fn capped(stroops: u32, patience: u32) -> Self {
        if stroops > MOST / OUTBID_FACTOR {
            Self { stroops: MOST, patience_ledgers: None }
        } else {
            Self { stroops, patience_ledgers: Some(patience) }
        }
    }
}
