//! Requests to the devnet. An input whose first byte is below 16 picks a sound transaction and overwrites
//! words in it before it is signed. Any other input is the body of a JSON-RPC request.
#![no_main]

use std::cell::Cell;

use serde_json::Value;
use testkit_devnet::trial::{Edit, Trial};

const INTERNAL_ERROR: i64 = -32603;

thread_local! {
    /// Opening a network is slow, so one serves until an input makes a change that the next could notice.
    static UNCHANGED: Cell<Option<Trial>> = const { Cell::new(None) };
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let trial = UNCHANGED.take().unwrap_or_else(Trial::start);
    let changed = match input {
        [kind @ ..16, edits @ ..] => send_damaged(&trial, *kind, edits),
        request => send_raw(&trial, request),
    };
    UNCHANGED.set((!changed).then_some(trial));
});

fn send_damaged(trial: &Trial, kind: u8, edits: &[u8]) -> bool {
    let edit = |&[index, a, b, c, d]: &[u8; 5]| (index.into(), u32::from_be_bytes([a, b, c, d]));
    let edits: Vec<Edit> = edits.as_chunks().0.iter().map(edit).collect();
    trial.send(kind.into(), &edits).is_some_and(|status| status == "SUCCESS")
}

fn send_raw(trial: &Trial, request: &[u8]) -> bool {
    let bytes = trial.network.answer(request);
    let answers = match serde_json::from_slice(&bytes) {
        Ok(Value::Array(batch)) => batch,
        Ok(answer) => vec![answer],
        Err(_) if bytes.is_empty() => Vec::new(),
        Err(error) => panic!("the answer is not JSON: {error}"),
    };
    for answer in answers {
        assert_ne!(answer["error"]["code"], INTERNAL_ERROR, "{answer}");
    }
    String::from_utf8_lossy(request).contains("devnet_advance")
}
