//! Runs tests/outbox-cases.json, which the npm client's outbox runs too.

use serde_json::{Value, json};
use stellar_xdr::{TransactionResult, TransactionResultResult as Rejection};

use super::bid::Bid;
use super::fate::{self, Account, Evidence, Scan, Window};
use super::{Failure, Fate, command_run, request, resender, store};
use crate::rpc::History;

fn cases() -> Value {
    serde_json::from_str(include_str!("../../../tests/outbox-cases.json")).unwrap()
}

fn number<T: TryFrom<u64, Error: std::fmt::Debug>>(value: &Value) -> T {
    value.as_u64().unwrap().try_into().unwrap()
}

fn rejection(code: &Value) -> Option<TransactionResult> {
    let result = match code.as_str()? {
        "txBadAuth" => Rejection::TxBadAuth,
        "txBadSeq" => Rejection::TxBadSeq,
        "txTooLate" => Rejection::TxTooLate,
        "txInsufficientFee" => Rejection::TxInsufficientFee,
        "txInsufficientBalance" => Rejection::TxInsufficientBalance,
        "txNoAccount" => Rejection::TxNoAccount,
        other => panic!("no case has had {other} before"),
    };
    Some(TransactionResult { result, ..TransactionResult::default() })
}

#[test]
fn the_limits_are_the_shared_ones() {
    let limits = json!({
        "attempts": command_run::MOST_EXPIRIES,
        "lostRaces": command_run::MOST_RACES,
        "entries": store::MOST_ENTRIES,
        "failedScans": resender::MOST_FAILED_SCANS,
        "scannedTransactions": resender::MOST_PAGES * crate::rpc::PAGE,
        "keyLifetimeSeconds": request::LIFE_SECONDS,
        "promptLifetimeSeconds": request::SLOW_LIFE_SECONDS,
    });
    assert_eq!(limits, cases()["limits"]);
}

#[test]
fn the_bids_are_the_shared_ones() {
    for case in cases()["bids"].as_array().unwrap() {
        let first =
            Bid::over(number(&case["goingRate"]), case["secondsLeft"].as_u64(), number(&case["expiredBid"]));
        let ladder: Vec<_> =
            std::iter::successors(Some(first), |bid| bid.raised()).map(|bid| bid.stroops).collect();
        let expected = json!([case["ladder"], case["patienceLedgers"]]);
        assert_eq!(json!([ladder, first.patience_ledgers]), expected, "{}", case["name"]);
    }
}

#[test]
fn the_fates_are_the_shared_ones() {
    let cases = cases();
    let shared = &cases["window"];
    for case in cases["fates"].as_array().unwrap() {
        let window = Window {
            sequence: number(&shared["sequence"]),
            since_ledger: number(&shared["sinceLedger"]),
            max_time: number(&shared["maxTime"]),
            is_rebid: case["isRebid"] == true,
        };
        let (history, account) = (&case["history"], case["account"].as_array());
        let evidence = Evidence {
            missing_from: Some(History {
                oldest: number(&history[0]),
                latest: number(&history[1]),
                close_time: number(&history[2]),
            }),
            account: account.map(|read| Account { sequence: read[0].as_i64(), ledger: number(&read[1]) }),
            scan: match case["scan"].as_str() {
                Some("another") => Scan::Another,
                Some("no-use") => Scan::NoUse,
                _ => Scan::NotMade,
            },
            rejection: rejection(&case["refusal"]),
        };
        let failure = rejection(&case["reason"]).map(|result| Failure::of_transaction(&result, &[]));
        let expected = match case["fate"].as_str().unwrap() {
            "pending" => None,
            "expired" => Some(Fate::Expired { failure }),
            "invalid" => Some(Fate::Invalid { failure: failure.unwrap() }),
            "superseded" => Some(Fate::Superseded),
            "unknown" => Some(Fate::Unknown),
            other => panic!("no case has had {other} before"),
        };
        assert_eq!(fate::decide(&window, &evidence), expected, "{}", case["name"]);
    }
}
