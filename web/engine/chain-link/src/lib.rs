//! Chain Link for the npm client. It is a Wasm of its own, so that the other games do not download it.
//!
//! It keeps no state: a run goes in and out as the hex of its packed bytes. All else is JSON, in the
//! shapes of the client's `chain-link/types.ts`.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod failure;
mod request;
mod view;

use alloc::string::{String, ToString};

use chain_link_rules::presets;
use dots_web_runtime as _;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;

type Answer = Result<String, Failure>;

#[wasm_bindgen]
pub fn levels() -> u32 {
    presets::LEVELS
}

#[wasm_bindgen]
pub fn day_of(unix_seconds: f64) -> u32 {
    presets::day_of(unix_seconds as u64)
}

#[wasm_bindgen]
pub fn start(puzzle: &str, seed: u64) -> Answer {
    Ok(view::run(&request::puzzle(puzzle, seed)?).to_string())
}

#[wasm_bindgen]
pub fn open(packed: &str) -> Answer {
    Ok(view::run(&request::game(packed)?).to_string())
}

/// A refusal is an answer here, since a drag meets many.
#[wasm_bindgen]
pub fn check(packed: &str, path: &str) -> Answer {
    Ok(view::verdict(request::game(packed)?.check(&request::path(path)?)).to_string())
}

#[wasm_bindgen]
pub fn link(packed: &str, path: &str) -> Answer {
    let mut game = request::game(packed)?;
    let events: Value = game.link(&request::path(path)?)?.into_iter().map(view::event).collect();
    Ok(json!({ "run": view::run(&game), "events": events }).to_string())
}

#[wasm_bindgen]
pub fn hint(packed: &str) -> Answer {
    let hint = request::game(packed)?.hint();
    Ok(hint.map_or(Value::Null, |path| path.into_iter().map(view::cell).collect()).to_string())
}
