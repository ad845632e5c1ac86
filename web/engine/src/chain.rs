//! For a match on chain: reading what contracts answer, and saying what to call. The client does the I/O.

use alloc::string::String;
use alloc::vec::Vec;

use arena_rules::StakeLifetime;
use dots_match::agenda::{Agenda, Read};
use dots_match::{Call, CardKey, Error, Grid, Offer, Sleeve, Stage, State, json};
use dots_web_glue::state::{from_contract, match_state};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure, to_json};
use crate::request::{self, parse};

/// Null until `stored` has the channel that it needs. `cards` is null, or has the `key` to a `seat`'s hand.
#[wasm_bindgen]
pub fn stored_state(address: String, stored: &str, cards: &str) -> Answer {
    let Some(state) = from_contract(stored)? else { return Ok(to_json(())) };
    let shown = sleeve(&state, &address, &parse(cards)?)?.map(|sleeve| sleeve.show(&state));
    Ok(match_state(&shown.unwrap_or(state), Some(address)))
}

fn sleeve(state: &State, address: &str, cards: &Value) -> Result<Option<Sleeve>, Error> {
    let Some((key, seat)) = cards["key"].as_str().zip(json::seat(&cards["seat"])) else { return Ok(None) };
    Ok(Sleeve::new(state, address, seat, CardKey::parse(key)?))
}

#[wasm_bindgen]
pub fn constructor_call(record: &str, terms: &str, one: &str, two: &str, match_id: &str) -> Answer {
    Ok(to_json(Call::constructor(
        &request::board(record)?,
        [one, two],
        match_id,
        request::terms(&parse(terms)?)?,
    )))
}

/// `step` is an action with its `game`, its `revision`, the signer's `seat` and the standing `offer`. For a
/// game with secrets it has `cards` too: as for `stored_state`, with that function's `address` and `stored`.
#[wasm_bindgen]
pub fn calls(step: &str, signer: &str) -> Answer {
    let step = parse(step)?;
    let game = request::game(&step["game"])?;
    let mut action = request::action(game, &step)?;
    if let Some((seat, by)) = json::seat(&step["seat"]).zip(json::seat(&step["offer"]["by"])) {
        action =
            action.answering(seat, Some(Offer { by, kind: request::offer_kind(&step["offer"]["kind"])? }));
    }
    let cards = &step["cards"];
    let read =
        cards["stored"].as_str().map(from_contract).transpose()?.flatten().zip(cards["address"].as_str());
    let sleeve = read.map(|(state, address)| sleeve(&state, address, cards)).transpose()?.flatten();
    Ok(to_json(action.calls_with(
        game,
        signer,
        json::whole(&step["revision"]).unwrap_or_default(),
        sleeve,
    )?))
}

/// `step` is an action with its `game` and the channel's `stage`.
#[wasm_bindgen]
pub fn require_no_signed_turns(step: &str) -> Result<(), Failure> {
    let step = parse(step)?;
    let stages = [("open", Stage::Open), ("on-chain", Stage::OnChain)];
    let Some((_, stage)) = stages.into_iter().find(|(name, _)| step["stage"] == *name) else { return Ok(()) };
    let action = request::action(request::game(&step["game"])?, &step)?;
    action.require_no_signed_turns(stage).map_err(|error| Failure::new("no-signer", error))
}

#[wasm_bindgen]
pub fn is_overtaken(code: u32) -> bool {
    dots_match::agenda::is_overtaken(code)
}

/// Gives the fields of [`StakeLifetime`] in order, or null for a size that the arena will refuse by name.
#[wasm_bindgen]
pub fn stake_lifetime(game: &str, grid_size: Option<u32>, move_seconds: u32, open_seconds: u64) -> Answer {
    let size = grid_size.or(request::game(&parse(game)?)?.default_size);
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
    let batches = parse(batches)?;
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
