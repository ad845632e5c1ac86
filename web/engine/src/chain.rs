//! For a match on chain: reading what contracts answer, and saying what to call. The client does the I/O.

use alloc::vec::Vec;

use arena_rules::StakeLifetime;
use dots_match::agenda::{Agenda, Read};
use dots_match::wire::{self, StepRequest, ViewerRequest};
use dots_match::{Call, Error, Grid, State};
use dots_web_glue::state::{from_contract, match_state};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure, to_json};
use crate::request;

/// Null until `stored` has the channel that it needs.
#[wasm_bindgen]
pub fn stored_state(stored: &str, viewer: &str) -> Answer {
    let Some(state) = from_contract(stored)? else { return Ok(to_json(())) };
    let viewer: ViewerRequest = wire::read(viewer, "A viewer")?;
    Ok(match_state(&viewer.open(state)?, Some(viewer.address)))
}

fn read_step(stored: &str, step: &str) -> Result<(State, StepRequest), Failure> {
    let state = from_contract(stored)?.ok_or_else(|| Error::bad_input("The state lacks its channel."))?;
    Ok((state, wire::read(step, "An action")?))
}

#[wasm_bindgen]
pub fn constructor_call(record: &str, terms: &str, one: &str, two: &str, match_id: &str) -> Answer {
    Ok(to_json(Call::constructor(&request::board(record)?, [one, two], match_id, request::terms(terms)?)))
}

/// `viewer` is whoever moves, which matters in a game with secrets.
#[wasm_bindgen]
pub fn calls(stored: &str, step: &str, viewer: &str, signer: &str) -> Answer {
    let (state, step) = read_step(stored, step)?;
    let state = wire::read::<ViewerRequest>(viewer, "A viewer")?.open(state)?;
    let mut action = step.action(state.board.game())?;
    if let Some(seat) = step.seat {
        action = action.answering(seat.0, state.offer());
    }
    Ok(to_json(state.board.calls(&action, signer, step.revision.unwrap_or(state.revision()))?))
}

#[wasm_bindgen]
pub fn require_no_signed_turns(stored: &str, step: &str) -> Result<(), Failure> {
    let (state, step) = read_step(stored, step)?;
    let action = step.action(state.board.game())?;
    action.require_no_signed_turns(state.stage()).map_err(|error| Failure::new("no-signer", error))
}

#[wasm_bindgen]
pub fn is_overtaken(code: u32) -> bool {
    dots_match::agenda::is_overtaken(code)
}

/// Gives the fields of [`StakeLifetime`] in order, or null for a size that the arena will refuse by name.
#[wasm_bindgen]
pub fn stake_lifetime(game: &str, grid_size: Option<u32>, move_seconds: u32, open_seconds: u64) -> Answer {
    let size = grid_size.or(request::game(game)?.default_size);
    let grid = size.map(|size| Grid::new(size, size)).transpose().ok();
    let lifetime = grid.map(|grid| StakeLifetime::new(grid, move_seconds, open_seconds));
    Ok(to_json(lifetime.map(|it| (it.least_ledgers, it.extend_to_ledgers, it.includes_instance))))
}

enum Stop {
    Needs(Vec<Read>),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Wasm cannot wait, so this starts over with each batch of answers: it gives either the agenda, or a list
/// of the reads to answer next. An answer is `{ value }`, or null for a refusal.
#[wasm_bindgen]
pub fn agenda(player: &str, batches: &str) -> Answer {
    let batches = wire::parse(batches)?;
    let mut batches = batches.as_array().into_iter().flatten().filter_map(Value::as_array);
    let found = Agenda::read(player, |reads| match batches.next() {
        Some(answers) => Ok(answers.iter().map(|answer| answer.get("value").cloned()).collect()),
        None => Err(Stop::Needs(reads)),
    });
    match found {
        Ok(agenda) => Ok(to_json(agenda)),
        Err(Stop::Needs(reads)) => Ok(to_json(reads)),
        Err(Stop::Failed(error)) => Err(Failure::new("untrusted-contract", error)),
    }
}
