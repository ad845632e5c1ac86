//! JSON-RPC 2.0, with the methods and the field types of stellar-rpc.

mod entries;
mod error;
mod event_filter;
mod events;
mod ledgers;
mod network;
mod paging;
mod room;
mod simulate;
mod transactions;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use self::error::{Answer, Error};
use self::room::{REPLY_BYTES, Room};
use crate::node::Node;

/// stellar-rpc's limit. The largest transaction is about a third of it in base64.
pub const MAX_REQUEST_BYTES: usize = 512 << 10;
const MAX_BATCH: usize = 20;

/// Answers a request or a batch. Notifications, which have no id, get no answer.
pub fn answer(node: &Node, body: &[u8]) -> Option<Value> {
    if body.len() > MAX_REQUEST_BYTES {
        return Some(unreadable(&format!("the request is over the limit of {MAX_REQUEST_BYTES} bytes")));
    }
    match serde_json::from_slice(body) {
        Err(error) => Some(respond(Value::Null, Err(Error::parse(error)))),
        Ok(Value::Array(batch)) if !(1..=MAX_BATCH).contains(&batch.len()) => {
            Some(unreadable(&format!("a batch holds 1 to {MAX_BATCH} requests")))
        }
        Ok(Value::Array(batch)) => {
            let mut answers = Room::default();
            for request in batch {
                let answer = if answers.is_full() { no_room(&request) } else { answer_one(node, request) };
                answer.into_iter().for_each(|answer| answers.push(answer));
            }
            (!answers.items.is_empty()).then(|| answers.items.into())
        }
        Ok(one) => answer_one(node, one),
    }
}

/// The answer to a request whose id could not be read.
pub fn unreadable(reason: &str) -> Value {
    respond(Value::Null, Err(Error::request(reason)))
}

/// The answer when the devnet failed before it could read the request.
pub fn fault(error: anyhow::Error) -> Value {
    respond(Value::Null, Err(error.into()))
}

fn no_room(request: &Value) -> Option<Value> {
    let reason = format!("this was not run: the batch's reply is already over {REPLY_BYTES} bytes");
    request.get("id").map(|id| respond(id.clone(), Err(Error::request(reason))))
}

fn answer_one(node: &Node, request: Value) -> Option<Value> {
    let Value::Object(mut request) = request else { return Some(unreadable("a request must be an object")) };
    let id = request.remove("id");
    if matches!(id, Some(Value::Array(_) | Value::Object(_) | Value::Bool(_))) {
        return Some(unreadable("id must be a string or a number"));
    }
    let params = request.remove("params").unwrap_or_default();
    let text = |field: &str| request.get(field).and_then(Value::as_str);
    let (Some("2.0"), Some(method)) = (text("jsonrpc"), text("method")) else {
        let error = Error::request(r#"a request needs "jsonrpc": "2.0" and a method"#);
        return Some(respond(id.unwrap_or_default(), Err(error)));
    };
    let answer = call(node, method, params);
    id.map(|id| respond(id, answer))
}

fn call(node: &Node, method: &str, params: Value) -> Answer {
    match method {
        "getHealth" => network::health(node),
        "getNetwork" => Ok(network::identity(node)),
        "getVersionInfo" => Ok(network::version()),
        "getFeeStats" => network::fee_stats(node),
        "getLatestLedger" => ledgers::latest(node),
        "getLedgers" => ledgers::page(node, named(params)?),
        "getLedgerEntries" => entries::get(node, named(params)?),
        "getEvents" => events::page(node, named(params)?),
        "getTransaction" => transactions::get(node, named(params)?),
        "getTransactions" => transactions::page(node, named(params)?),
        "sendTransaction" => transactions::send(node, named(params)?),
        "simulateTransaction" => simulate::simulate(node, named(params)?),
        "devnet_advance" => ledgers::advance(node, named(params)?),
        "devnet_congest" => network::congest(node, named(params)?),
        "devnet_degrade" => Ok(network::degrade(node, named(params)?)),
        _ => Err(Error::no_method()),
    }
}

fn named<Params: DeserializeOwned>(params: Value) -> Result<Params, Error> {
    let mut fields = match params {
        Value::Null => Map::new(),
        Value::Object(fields) => fields,
        _ => return Err(Error::params("params must be an object")),
    };
    // stellar-rpc reads null as it reads a field that is left out.
    fields.retain(|_, value| !value.is_null());
    if fields.remove("xdrFormat").is_some_and(|format| format != "base64" && format != "") {
        return Err(Error::params("the devnet's only xdrFormat is base64"));
    }
    serde_json::from_value(fields.into()).map_err(Error::params)
}

fn respond(id: Value, answer: Answer) -> Value {
    let mut response = json!({ "jsonrpc": "2.0", "id": id });
    match answer {
        Ok(result) => response["result"] = result,
        Err(Error { code, message }) => response["error"] = json!({ "code": code, "message": message }),
    }
    response
}

/// Joins two JSON objects.
fn merge(mut base: Value, more: Value) -> Value {
    if let (Value::Object(base), Value::Object(more)) = (&mut base, more) {
        base.extend(more);
    }
    base
}
