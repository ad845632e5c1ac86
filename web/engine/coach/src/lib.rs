//! dots-coach, for the npm client. It is a Wasm of its own, so that a game without a hint never loads it.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

use alloc::string::String;
use alloc::vec::Vec;

use dots_coach::Exercise;
use dots_match::{Board, Move, Outcome, Position, Result, State, book, wire};
use dots_web_glue::failure::{Answer, to_json};
use dots_web_glue::request::{self, budget};
use dots_web_runtime as _;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
struct Sheet {
    title: String,
    text: &'static str,
    position: Position,
}

fn sheet(Exercise { title, text, board, .. }: Exercise) -> Sheet {
    Sheet { title, text, position: board.position() }
}

/// `moves` is a list of one.
fn board_and_move(record: &str, moves: &str) -> Result<(Board, Move)> {
    let board = request::board(record)?;
    let next = request::turn(board.game(), moves)?[0];
    Ok((board, next))
}

#[wasm_bindgen]
pub fn provide_book(bytes: Vec<u8>) -> Answer {
    Ok(to_json(book::provide(bytes).map(|()| true)?))
}

#[wasm_bindgen]
pub fn explain(record: &str, moves: &str) -> Answer {
    let (board, next) = board_and_move(record, moves)?;
    Ok(to_json(dots_coach::explain(&board, next)?))
}

#[wasm_bindgen]
pub fn judge(record: &str, moves: &str, nodes: Option<u32>) -> Answer {
    let (board, next) = board_and_move(record, moves)?;
    Ok(to_json(dots_coach::judge(&board, next, budget(nodes))?))
}

#[wasm_bindgen]
extern "C" {
    /// It must not throw.
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, percent: u8);
}

/// What a record does not say of its match.
#[derive(Deserialize)]
struct Facts {
    outcome: Option<Outcome>,
    names: Option<(String, String)>,
}

#[wasm_bindgen]
pub fn review(record: &str, facts: &str, nodes: Option<u32>, listener: &Listener) -> Answer {
    let Facts { outcome, names } = wire::read(facts, "A review")?;
    let mut state = State::of(request::board(record)?);
    state.ending = state.ending.or(outcome.and_then(Outcome::ending));
    let names = names.as_ref().map_or(dots_coach::PLAYERS, |(one, two)| [one, two]);
    let mut progress = |percent| listener.progress(percent);
    Ok(to_json(dots_coach::review_match(&state, names, budget(nodes), &mut progress)?))
}

#[wasm_bindgen]
pub fn lessons() -> Answer {
    Ok(to_json(dots_coach::lessons()?.into_iter().map(sheet).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn puzzle_count() -> u32 {
    dots_coach::PUZZLES
}

#[wasm_bindgen]
pub fn puzzle(number: u32) -> Answer {
    Ok(to_json(sheet(dots_coach::puzzle(number)?)))
}
