//! Reading ledgers, and jumping ahead to a later one.

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use stellar_xdr::LedgerHeader;

use super::error::{Answer, Error};
use super::paging::{Paging, Start};
use super::room::Room;
use crate::codec::{self, base64};
use crate::ledger::{Position, Snapshot, header};
use crate::node::Node;
use crate::refusal::Stop;

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;

pub fn latest(node: &Node) -> Answer {
    let snapshot = node.fresh_snapshot()?;
    let latest = &snapshot.latest;
    Ok(json!({
        "id": codec::hash(latest)?.to_string(),
        "protocolVersion": latest.ledger_version,
        "sequence": latest.ledger_seq,
        "closeTime": header::close_time(latest).to_string(),
        "headerXdr": base64(latest)?,
        "metadataXdr": metadata(&snapshot, latest)?,
    }))
}

pub fn page(node: &Node, paging: Paging) -> Answer {
    let snapshot = node.fresh_snapshot()?;
    let window = snapshot.window()?;
    let mut cursor = match paging.start(&window, |ledger: u32| ledger)? {
        Start::Ledger(first) => first - 1,
        Start::After(ledger) => ledger,
    };
    let mut ledgers = Room::default();
    for ledger in snapshot.headers(cursor + 1, paging.limit(DEFAULT_LIMIT, MAX_LIMIT)?)? {
        let entry = header::history_entry(&ledger)?;
        cursor = ledger.ledger_seq;
        ledgers.push(json!({
            "hash": entry.hash.to_string(),
            "sequence": ledger.ledger_seq,
            "ledgerCloseTime": header::close_time(&ledger).to_string(),
            "headerXdr": base64(&entry)?,
            "metadataXdr": metadata(&snapshot, &ledger)?,
        }));
        if ledgers.is_full() {
            break;
        }
    }
    Ok(json!({
        "ledgers": ledgers.items,
        "cursor": cursor.to_string(),
        "latestLedger": window.latest,
        "latestLedgerCloseTime": window.latest_close_time,
        "oldestLedger": window.oldest,
        "oldestLedgerCloseTime": window.oldest_close_time,
    }))
}

fn metadata(snapshot: &Snapshot, ledger: &LedgerHeader) -> Result<String> {
    let rows =
        snapshot.transactions(Position::start_of(ledger.ledger_seq), Position::end_of(ledger.ledger_seq))?;
    let applied = rows.map(|row| Ok(row?.1)).collect::<Result<_>>()?;
    base64(&header::metadata(ledger, applied)?)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advance {
    seconds: u32,
    ledgers: u32,
}

pub fn advance(node: &Node, by: Advance) -> Answer {
    match node.advance(by.seconds, by.ledgers) {
        Ok(ledger) => Ok(json!({ "sequence": ledger.ledger_seq, "closeTime": header::close_time(&ledger) })),
        Err(Stop::Refused((), reason)) => Err(Error::params(reason)),
        Err(Stop::Fault(error)) => Err(error.into()),
    }
}
