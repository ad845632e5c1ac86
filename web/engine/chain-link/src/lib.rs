//! Chain Link for the npm client. It is a Wasm of its own, so that the other games do not download it.
//!
//! It keeps no state: a run goes in and out as the hex of its packed bytes. All else is JSON, in the
//! shapes of the client's `chain-link/types.ts`.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod failure;
mod request;

use alloc::string::{String, ToString};

use chain_link_rules::{Game, Mode, presets};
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
    Ok(run(&request::puzzle(puzzle, seed)?).to_string())
}

#[wasm_bindgen]
pub fn open(packed: &str) -> Answer {
    Ok(run(&request::game(packed)?).to_string())
}

/// A refusal is an answer here, since a drag meets many.
#[wasm_bindgen]
pub fn check(packed: &str, path: &str) -> Answer {
    let checked = request::game(packed)?.check(&request::path(path)?);
    let mut verdict = checked.map_or_else(
        |refusal| json!({ "reason": refusal.name(), "code": refusal.code(), "message": refusal.message() }),
        |preview| json!(preview),
    );
    verdict["ok"] = checked.is_ok().into();
    Ok(verdict.to_string())
}

#[wasm_bindgen]
pub fn link(packed: &str, path: &str) -> Answer {
    let mut game = request::game(packed)?;
    let events = game.link(&request::path(path)?)?;
    Ok(json!({ "run": run(&game), "events": events[..] }).to_string())
}

#[wasm_bindgen]
pub fn hint(packed: &str) -> Answer {
    Ok(json!(request::game(packed)?.hint().as_deref()).to_string())
}

fn run(game: &Game) -> Value {
    let config = game.config();
    json!({
        "mode": if matches!(config.mode, Mode::Colours(_)) { "colours" } else { "numbers" },
        "width": config.width,
        "height": config.height,
        "adjacency": config.adjacency,
        "board": game.pieces().collect::<Value>(),
        "goals": game.goals().map(|goal| json!(goal)).collect::<Value>(),
        "moves": game.moves(),
        "movesLeft": game.moves_left(),
        "score": game.score(),
        "status": game.status(),
        "packed": hex::encode(game.pack()),
    })
}
