//! What the network's answers prove about a transaction. Nothing here asks or waits.
//!
//! An answer can be lost, repeated, or come from a server that lags. So a rejection may be of a second
//! copy whose first applied, and "not found" may be out of date. Only the account's sequence number and
//! the ledgers' own contents count.

use stellar_xdr::{TransactionResult, TransactionResultCode as Code};

use super::failure::result_code;
use super::{Failure, Fate, Receipt};
use crate::rpc::{History, Record, value};

/// Rejections that are about the bytes themselves, and so hold for every copy.
const INTRINSIC: [Code; 7] = [
    Code::TxMalformed,
    Code::TxBadAuth,
    Code::TxBadAuthExtra,
    Code::TxSorobanInvalid,
    Code::TxNotSupported,
    Code::TxMissingOperation,
    Code::TxFailed,
];

/// When a transaction can apply.
#[derive(Clone, Copy)]
pub struct Window {
    pub sequence: i64,
    pub since_ledger: u32,
    pub max_time: u64,
    /// Whether it has been signed at several bids. A rejection is about only one of them.
    pub is_rebid: bool,
}

/// An account's sequence number as of a ledger; none if the account is gone.
#[derive(Clone, Copy)]
pub struct Account {
    pub sequence: Option<i64>,
    pub ledger: u32,
}

/// What the ledgers since it was built hold for its source and sequence number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scan {
    #[default]
    NotMade,
    Ours(Fate),
    Another,
    /// The server has no such method, or its pages do not show either.
    NoUse,
}

/// Gathered after `getTransaction` failed to find it.
#[derive(Default)]
pub struct Evidence {
    /// Of the server that did not find it.
    pub missing_from: Option<History>,
    pub account: Option<Account>,
    pub scan: Scan,
    pub rejection: Option<TransactionResult>,
}

impl Window {
    pub fn is_used(&self, account: Account) -> bool {
        account.ledger >= self.since_ledger
            && account.sequence.is_none_or(|sequence| sequence >= self.sequence)
    }
}

/// None while it may yet apply, or may have.
pub fn decide(window: &Window, evidence: &Evidence) -> Option<Fate> {
    let account = evidence.account?;
    let ended = evidence.missing_from.filter(|history| history.close_time > window.max_time);
    if window.is_used(account) {
        return match (&evidence.scan, ended) {
            (Scan::Ours(fate), _) => Some(fate.clone()),
            (Scan::Another, _) => Some(Fate::Superseded),
            (_, Some(history)) if history.oldest > window.since_ledger.saturating_add(1) => {
                Some(Fate::Unknown)
            }
            (Scan::NoUse, Some(_)) => Some(Fate::Superseded),
            _ => None,
        };
    }
    if account.ledger < window.since_ledger {
        return None;
    }
    let failure = |result| Failure::of_transaction(result, &[]);
    match &evidence.rejection {
        Some(result) if !window.is_rebid && INTRINSIC.contains(&result_code(result)) => {
            Some(Fate::Invalid { failure: failure(result) })
        }
        rejection if ended.is_some_and(|history| account.ledger >= history.latest) => {
            // These two say only that the server lagged, or that the time ran out.
            let telling = |result: &&_| ![Code::TxBadSeq, Code::TxTooLate].contains(&result_code(result));
            Some(Fate::Expired { failure: rejection.as_ref().filter(telling).map(failure) })
        }
        _ => None,
    }
}

/// For a transaction that is in a ledger.
pub fn of_record(record: &Record) -> Option<Fate> {
    let result = record.result.as_ref()?;
    let fee_stroops = result.fee_charged;
    Some(if result_code(result) == Code::TxSuccess {
        let value = record.return_value().map(|value| value::to_json(&value)).unwrap_or_default();
        Fate::Applied(Receipt { value, fee_stroops, ledger: record.ledger.unwrap_or_default() })
    } else {
        Fate::Failed {
            failure: Failure::of_transaction(result, &record.events.diagnostic_events),
            fee_stroops,
        }
    })
}

// The cases that the npm client shares are in cases.rs.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_used_number_takes_the_ledgers_word_that_it_applied() {
        let window = Window { sequence: 8, since_ledger: 100, max_time: 1_030, is_rebid: false };
        let ours = Fate::Applied(Receipt { value: 1.into(), fee_stroops: 5, ledger: 101 });
        for sequence in [Some(8), Some(20), None] {
            let evidence = Evidence {
                missing_from: Some(History { oldest: 1, latest: 107, close_time: 1_031 }),
                account: Some(Account { sequence, ledger: 107 }),
                scan: Scan::Ours(ours.clone()),
                rejection: None,
            };
            assert_eq!(decide(&window, &evidence), Some(ours.clone()));
        }
    }
}
