//! The whole engine, for the npm client in `web/client`: what `dots-web-exports` has, the bots and the solver.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

use alloc::vec::Vec;

use dots_match::{Budget, Error, Refusal, book};
use dots_web_exports as _;
use dots_web_glue::failure::{Answer, to_json};
use dots_web_glue::request::{self, budget};
use dots_web_runtime as _;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn provide_book(bytes: Vec<u8>) -> Answer {
    Ok(to_json(book::provide(bytes).map(|()| true)?))
}

/// With the plugin's budget, so that a level and a seed give the same moves in both.
#[wasm_bindgen]
pub fn bot_turn(record: &str, level: &str, seed: u32) -> Answer {
    let board = request::board(record)?;
    let moves = board.bot_turn(board.game().bot(Some(level), seed.into(), Budget::DEFAULT)?);
    if moves.is_empty() { Err(Error::from(Refusal::GameOver).into()) } else { Ok(to_json(moves)) }
}

#[wasm_bindgen]
pub fn hint(record: &str) -> Answer {
    let board = request::board(record)?;
    // A level that needs the book waits for it.
    let level = board.game().levels.iter().rfind(|level| book::suffices_for(level));
    let first = board.bot_moves(board.game().bot(level.copied(), 0, Budget::DEFAULT)?).next();
    Ok(to_json(first.ok_or(Error::from(Refusal::GameOver))?))
}

#[wasm_bindgen]
pub fn solve(record: &str, nodes: Option<u32>) -> Answer {
    Ok(to_json(request::board(record)?.solve(budget(nodes), &mut |_| {})?.ok()))
}

#[wasm_bindgen]
pub fn review(record: &str, winner: u32, nodes: Option<u32>) -> Answer {
    Ok(to_json(request::board(record)?.review(request::seat(winner)?.other(), budget(nodes))?))
}
