//! The checked-in state file, which also gives tests real Wasm without building any.

use std::fs;
use std::path::PathBuf;

use dots_devnet::Network;
use serde_json::{Value, json};
use stellar_xdr::{OperationBody, ScAddress, ScVal};
use tempfile::{TempDir, tempdir};

use crate::client::{Player, call, result};

/// Format 1, frozen. It holds a match of 3x3 dots between players 1 and 2, with the Wasm of its day. The
/// first move is in a ledger and the second is waiting for one. The clock is a day ahead.
pub const SAMPLE: &[u8] = include_bytes!("../../../devnet/samples/state-v1.redb");

pub fn state_with(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("state");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

pub fn events(network: &Network) -> Vec<Value> {
    result(network, "getEvents", json!({ "startLedger": 1 }))["events"].as_array().unwrap().clone()
}

/// A legal move for player 1 in the sample's match.
pub fn third_move(network: &Network) -> OperationBody {
    let game: ScAddress = events(network)[0]["contractId"].as_str().unwrap().parse().unwrap();
    let dot = |x: u32, y: u32| ScVal::try_from(vec![x, y]).unwrap();
    call(&game, "play", vec![Player::new(1).address(), dot(0, 1), dot(1, 1)])
}
