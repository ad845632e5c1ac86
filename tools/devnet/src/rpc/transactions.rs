//! Sending transactions, and reading what became of them.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use stellar_xdr::{Hash, TransactionEnvelope};

use super::error::{Answer, Error, xdr_param};
use super::merge;
use super::paging::{Paging, Start, window_fields};
use super::room::Room;
use crate::codec::{base64, base64_each};
use crate::ledger::{Applied, Position, header};
use crate::node::{Admission, Node};
use crate::refusal::{self, Stop};
use crate::transaction::Submitted;

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;

#[derive(Deserialize)]
pub struct Send {
    transaction: String,
}

pub fn send(node: &Node, params: Send) -> Answer {
    let tx = Submitted::new(xdr_param(&params.transaction, "transaction")?)?;
    // Read first, so that a client which watches events from this ledger on sees its own.
    let before = node.snapshot()?.latest;
    let status = match node.submit(&tx) {
        Ok(Admission::Pending) => json!({ "status": "PENDING" }),
        Ok(Admission::Duplicate) => json!({ "status": "DUPLICATE" }),
        Ok(Admission::TryAgainLater) => json!({ "status": "TRY_AGAIN_LATER" }),
        Err(Stop::Refused(code, reason)) => json!({
            "status": "ERROR",
            "errorResultXdr": base64(&tx.rejection(code, node.congestion().rate()))?,
            "diagnosticEventsXdr": [base64(&refusal::diagnostic(&reason)?)?],
        }),
        Err(Stop::Fault(error)) => return Err(error.into()),
    };
    let common = json!({
        "hash": tx.hash.to_string(),
        "latestLedger": before.ledger_seq,
        "latestLedgerCloseTime": header::close_time(&before).to_string(),
    });
    Ok(merge(status, common))
}

#[derive(Deserialize)]
pub struct Get {
    hash: String,
}

pub fn get(node: &Node, params: Get) -> Answer {
    let hash: Hash = params.hash.parse().map_err(|_| Error::params("hash must be 64 hexadecimal digits"))?;
    let snapshot = node.fresh_snapshot()?;
    let found = match snapshot.transaction(&hash)? {
        Some((position, applied)) => {
            describe(position, &applied, snapshot.close_time(position.ledger())?.to_string().into())?
        }
        None => json!({ "status": "NOT_FOUND", "txHash": hash.to_string() }),
    };
    Ok(merge(found, window_fields(&snapshot.window()?)))
}

pub fn page(node: &Node, paging: Paging) -> Answer {
    let snapshot = node.fresh_snapshot()?;
    let window = snapshot.window()?;
    let limit = paging.limit(DEFAULT_LIMIT, MAX_LIMIT)?;
    let first = match paging.start(&window, |cursor: u64| Position(cursor).ledger())? {
        Start::Ledger(ledger) => Position::start_of(ledger),
        Start::After(cursor) => Position(cursor + 1),
    };
    let mut cursor = Position::end_of(window.latest);
    let mut transactions = Room::default();
    for row in snapshot.transactions(first, Position(u64::MAX))?.take(limit) {
        let (position, applied) = row?;
        transactions.push(describe(position, &applied, snapshot.close_time(position.ledger())?.into())?);
        cursor = position;
        if transactions.is_full() {
            break;
        }
    }
    Ok(json!({
        "transactions": transactions.items,
        "cursor": cursor.0.to_string(),
        "latestLedger": window.latest,
        "latestLedgerCloseTimestamp": window.latest_close_time,
        "oldestLedger": window.oldest,
        "oldestLedgerCloseTimestamp": window.oldest_close_time,
    }))
}

/// stellar-rpc gives `createdAt` as a string for one transaction, and as a number in a page.
fn describe(position: Position, applied: &Applied, created_at: Value) -> Result<Value> {
    let events: Vec<_> = applied.events_by_operation().into_iter().map(base64_each).collect::<Result<_>>()?;
    Ok(json!({
        "status": if applied.succeeded() { "SUCCESS" } else { "FAILED" },
        "txHash": applied.hash().to_string(),
        "ledger": position.ledger(),
        "createdAt": created_at,
        "applicationOrder": position.transaction(),
        "feeBump": matches!(applied.envelope, TransactionEnvelope::TxFeeBump(_)),
        "envelopeXdr": base64(&applied.envelope)?,
        "resultXdr": base64(&applied.outcome.result.result)?,
        "resultMetaXdr": base64(&applied.outcome.tx_apply_processing)?,
        "diagnosticEventsXdr": base64_each(applied.diagnostics())?,
        "events": { "contractEventsXdr": events, "transactionEventsXdr": [] },
    }))
}
