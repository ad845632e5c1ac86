//! What the network says of itself.

use serde_json::{Value, json};

use super::error::{Answer, Error};
use super::{merge, paging};
use crate::congestion::Congestion;
use crate::ledger::{Position, Snapshot};
use crate::node::{Degradation, Node};
use crate::settings::{PASSPHRASE, PROTOCOL, RETENTION_LEDGERS};
use crate::transaction::Submitted;

/// How many ledgers stellar-rpc's fee statistics look back over.
const SOROBAN_FEE_LEDGERS: u32 = 50;
const CLASSIC_FEE_LEDGERS: u32 = 10;

pub fn health(node: &Node) -> Answer {
    if node.degradation().unhealthy {
        return Err(Error::unhealthy());
    }
    let health = json!({ "status": "healthy", "ledgerRetentionWindow": RETENTION_LEDGERS });
    Ok(merge(health, paging::window_fields(&node.fresh_snapshot()?.window()?)))
}

pub fn identity(node: &Node) -> Value {
    json!({ "friendbotUrl": node.friendbot_url, "passphrase": PASSPHRASE, "protocolVersion": PROTOCOL })
}

pub fn version() -> Value {
    json!({
        "version": concat!("dots-devnet ", env!("CARGO_PKG_VERSION")),
        "commitHash": "",
        "buildTimestamp": "",
        "captiveCoreVersion": format!("none; soroban-env-host {}", soroban_env_host::VERSION.pkg),
        "protocolVersion": PROTOCOL,
    })
}

pub fn fee_stats(node: &Node) -> Answer {
    let snapshot = node.fresh_snapshot()?;
    let rate = node.congestion().reported_rate();
    Ok(json!({
        "sorobanInclusionFee": fee_distribution(&snapshot, rate, SOROBAN_FEE_LEDGERS, true)?,
        "inclusionFee": fee_distribution(&snapshot, rate, CLASSIC_FEE_LEDGERS, false)?,
        "latestLedger": snapshot.latest.ledger_seq,
    }))
}

pub fn congest(node: &Node, congestion: Congestion) -> Answer {
    node.congest(congestion)?;
    Ok(json!({ "inclusionFee": congestion.rate(), "reported": congestion.reported_rate() }))
}

pub fn degrade(node: &Node, degradation: Degradation) -> Value {
    node.degrade(degradation);
    json!(degradation)
}

/// Everyone in a ledger pays one rate, so every percentile is the same.
fn fee_distribution(snapshot: &Snapshot, rate: u32, ledgers: u32, soroban: bool) -> anyhow::Result<Value> {
    let latest = snapshot.latest.ledger_seq;
    let ledgers = ledgers.min(latest);
    let mut count = 0_u32;
    for row in snapshot.transactions(Position::start_of(latest - ledgers + 1), Position::end_of(latest))? {
        count += u32::from(Submitted::new(row?.1.envelope)?.declared().is_some() == soroban);
    }
    let mut stats = json!({ "transactionCount": count.to_string(), "ledgerCount": ledgers });
    for name in "min max mode p10 p20 p30 p40 p50 p60 p70 p80 p90 p95 p99".split(' ') {
        stats[name] = rate.to_string().into();
    }
    Ok(stats)
}
