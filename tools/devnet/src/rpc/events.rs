//! `getEvents`.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use stellar_xdr::ContractEventBody;

use super::error::{Answer, Error};
use super::event_filter::{FilterParams, Filters};
use super::merge;
use super::paging::{Paging, Start, window_fields};
use super::room::Room;
use crate::codec::{base64, base64_each};
use crate::ledger::{EventId, Position, RecordedEvent, Snapshot};
use crate::node::Node;

const DEFAULT_LIMIT: usize = 100;
const MAX_LIMIT: usize = 10_000;
/// stellar-rpc searches this many ledgers at a time, so an empty page need not be the last.
const SCAN_LEDGERS: u32 = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    #[serde(flatten)]
    paging: Paging,
    /// The first ledger that is left out.
    #[serde(default)]
    end_ledger: u32,
    #[serde(default)]
    filters: Vec<FilterParams>,
}

pub fn page(node: &Node, Params { paging, end_ledger, filters }: Params) -> Answer {
    let filters = Filters::new(filters)?;
    if node.degradation().scans_time_out && !filters.is_indexed() {
        return Err(Error::timeout());
    }
    let limit = paging.limit(DEFAULT_LIMIT, MAX_LIMIT)?;
    let snapshot = node.fresh_snapshot()?;
    let window = snapshot.window()?;
    let after = match paging.start(&window, |cursor: EventId| cursor.0.ledger())? {
        Start::Ledger(ledger) => EventId(Position::start_of(ledger), 0),
        Start::After(_) if end_ledger != 0 => {
            return Err(Error::params("endLedger and cursor cannot both be set"));
        }
        Start::After(cursor) => cursor,
    };
    let first = after.0.ledger();
    let last = window.latest.min(first + SCAN_LEDGERS - 1).min(end_ledger.checked_sub(1).unwrap_or(u32::MAX));

    // A page that is not full has searched its whole range, and the next one starts beyond it.
    let mut cursor = EventId(Position::end_of(last), u32::MAX);
    let mut events = Room::default();
    for recorded in snapshot.events(after, cursor)? {
        let recorded = recorded?;
        if filters.admit(&recorded.event) {
            events.push(describe(&snapshot, &recorded)?);
            if events.items.len() == limit || events.is_full() {
                cursor = recorded.id;
                break;
            }
        }
    }
    Ok(merge(json!({ "events": events.items, "cursor": cursor.to_string() }), window_fields(&window)))
}

fn describe(snapshot: &Snapshot, RecordedEvent { id, transaction, event }: &RecordedEvent) -> Result<Value> {
    let ContractEventBody::V0(body) = &event.body;
    let closed_at = UNIX_EPOCH + Duration::from_secs(snapshot.close_time(id.0.ledger())?);
    Ok(json!({
        "type": event.type_.name().to_lowercase(),
        "ledger": id.0.ledger(),
        "ledgerClosedAt": humantime::format_rfc3339_seconds(closed_at).to_string(),
        "contractId": event.contract_id.as_ref().map(ToString::to_string).unwrap_or_default(),
        "id": id.to_string(),
        "operationIndex": 0,
        "transactionIndex": id.0.transaction(),
        "txHash": transaction.to_string(),
        "inSuccessfulContractCall": true,
        "topic": base64_each(&body.topics)?,
        "value": base64(&body.data)?,
    }))
}
