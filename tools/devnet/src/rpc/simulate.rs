//! `simulateTransaction`. A failed simulation is a result with an `error`, not a JSON-RPC error.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use soroban_env_host::HostError;
use soroban_env_host::events::HostEvent;
use soroban_simulation::simulation::{InvokeHostFunctionSimulationResult, LedgerEntryDiff};
use stellar_xdr::{DiagnosticEvent, SorobanTransactionData};

use super::error::Answer;
use super::merge;
use crate::codec::{self, base64, base64_each};
use crate::ledger::Snapshot;
use crate::node::Node;
use crate::simulation::{AuthMode, Choices, Simulated, Simulator};
use crate::transaction::Submitted;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    transaction: String,
    #[serde(default)]
    auth_mode: String,
    #[serde(default)]
    use_upgraded_auth: bool,
    #[serde(default)]
    resource_config: ResourceConfig,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ResourceConfig {
    instruction_leeway: u32,
}

pub fn simulate(node: &Node, params: Params) -> Answer {
    let snapshot = node.snapshot()?;
    let latest = json!({ "latestLedger": snapshot.latest.ledger_seq });
    let outcome = match run(node, snapshot, &params) {
        Ok(Simulated::Call(call)) => describe_call(&call)?,
        Ok(Simulated::Rent { data, restore_first: None }) => price(&data)?,
        Ok(Simulated::Rent { data, restore_first: Some(restoration) }) => {
            merge(price(&data)?, json!({ "restorePreamble": price(&restoration)? }))
        }
        Err(error) => json!({ "error": format!("{error:#}") }),
    };
    Ok(merge(outcome, latest))
}

fn run(node: &Node, snapshot: Snapshot, params: &Params) -> Result<Simulated> {
    let envelope = codec::parse(&params.transaction).context("transaction is not valid base64 XDR")?;
    let auth_mode = match params.auth_mode.as_str() {
        "" => None,
        "enforce" => Some(AuthMode::Enforce),
        "record" => Some(AuthMode::Record),
        "record_allow_nonroot" => Some(AuthMode::RecordAllowNonroot),
        _ => bail!("authMode must be enforce, record or record_allow_nonroot"),
    };
    let choices = Choices {
        auth_mode,
        upgraded_auth: params.use_upgraded_auth,
        instruction_leeway: params.resource_config.instruction_leeway,
    };
    let ledger = node.as_clients_see(&snapshot).info(&node.settings);
    Simulator::new(snapshot, ledger, &node.settings).run(&Submitted::new(envelope)?, &choices)
}

fn describe_call(call: &InvokeHostFunctionSimulationResult) -> Result<Value> {
    let mut outcome = match &call.invoke_result {
        Ok(value) => json!({
            "results": [{ "auth": base64_each(&call.auth)?, "xdr": base64(value)? }],
            "stateChanges": state_changes(&call.modified_entries)?,
        }),
        Err(error) => json!({ "error": explain(error, &call.diagnostic_events) }),
    };
    outcome["events"] = base64_each(&call.diagnostic_events)?.into();
    Ok(merge(outcome, call.transaction_data.as_ref().map(price).transpose()?.unwrap_or_default()))
}

/// The error and its event log, as stellar-rpc words them. Only the log has a constructor's error number.
fn explain(error: &HostError, diagnostics: &[DiagnosticEvent]) -> String {
    let mut text = format!("HostError: {:?}\n", error.error);
    if !diagnostics.is_empty() {
        text += "\nEvent log (newest first):\n";
    }
    for (index, diagnostic) in diagnostics.iter().rev().enumerate() {
        let event = HostEvent { event: diagnostic.event.clone(), failed_call: false };
        text += &format!("   {index}: {event}\n");
    }
    text
}

fn price(data: &SorobanTransactionData) -> Result<Value> {
    Ok(json!({ "transactionData": base64(data)?, "minResourceFee": data.resource_fee.to_string() }))
}

fn state_changes(diffs: &[LedgerEntryDiff]) -> Result<Vec<Value>> {
    let mut changes = Vec::new();
    for LedgerEntryDiff { state_before, state_after } in diffs {
        let (kind, entry) = match (state_before, state_after) {
            (None, Some(entry)) => ("created", entry),
            (Some(entry), None) => ("deleted", entry),
            (Some(entry), Some(_)) => ("updated", entry),
            (None, None) => continue,
        };
        changes.push(json!({
            "type": kind,
            "key": base64(&entry.to_key())?,
            "before": state_before.as_ref().map(base64).transpose()?,
            "after": state_after.as_ref().map(base64).transpose()?,
        }));
    }
    Ok(changes)
}
