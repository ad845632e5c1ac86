//! For a match on chain: reading what contracts answer, and saying what to call. The client does the I/O.

use dots_match::wire::{self, StepRequest, ViewerRequest};
use dots_match::{Call, Error, State};
use dots_web_glue::state::{from_contract, match_state};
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
        action = action.answering(seat, state.offer());
    }
    Ok(to_json(state.board.calls(&action, signer, step.revision.unwrap_or(state.revision()))?))
}

#[wasm_bindgen]
pub fn require_no_signed_turns(stored: &str, step: &str) -> Result<(), Failure> {
    let (state, step) = read_step(stored, step)?;
    let action = step.action(state.board.game())?;
    action.require_no_signed_turns(state.stage()).map_err(|error| Failure::new("no-signer", error))
}
