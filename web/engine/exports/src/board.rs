//! Questions about a `GameRecord`: its position and its notation.

use alloc::string::ToString;

use dots_match::wire::{self, GameFacts, Moves};
use dots_match::{Board, Error, GAMES, MAX_MOVES, Result, Viewer, notation};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, to_json};
use crate::request;

fn ask<T: Serialize>(record: &str, question: impl FnOnce(Board) -> Result<T>) -> Answer {
    Ok(to_json(question(request::board(record)?)?))
}

#[wasm_bindgen]
pub fn max_moves() -> usize {
    MAX_MOVES
}

#[wasm_bindgen]
pub fn facts(game: &str) -> Answer {
    Ok(to_json(GameFacts::from(request::game(game)?)))
}

/// After `further` moves, by whoever is on turn.
#[wasm_bindgen]
pub fn position(record: &str, further: &str) -> Answer {
    ask(record, |board| {
        let further = wire::read::<Moves>(further, "The moves")?.of(board.game())?;
        Ok(board.then(further)?.position())
    })
}

/// Without a seat, a spectator's.
#[wasm_bindgen]
pub fn view(record: &str, seat: Option<u32>) -> Answer {
    let viewer = seat.map(request::seat).transpose()?.map_or(Viewer::Spectator, Viewer::Seat);
    ask(record, |board| Ok(board.view(viewer)?.position()))
}

/// The refusal of one seat's moves, or null. A record that is itself illegal throws.
#[wasm_bindgen]
pub fn check_turn(record: &str, moves: &str) -> Answer {
    ask(record, |board| Ok(board.after_turn(&request::turn(board.game(), moves)?).err()))
}

#[wasm_bindgen]
pub fn legal_moves(record: &str) -> Answer {
    ask(record, |board| Ok(board.legal_moves()))
}

#[wasm_bindgen]
pub fn labels(record: &str) -> Answer {
    ask(record, |board| Ok(board.labels()))
}

#[wasm_bindgen]
pub fn read_moves(record: &str, text: &str) -> Answer {
    ask(record, |board| notation::moves(text, &board))
}

#[wasm_bindgen]
pub fn read_size(text: &str) -> Answer {
    Ok(to_json(notation::size(text).map(|grid| (grid.width(), grid.height()))?))
}

#[wasm_bindgen]
pub fn move_name(next: &str) -> Answer {
    let next = wire::parse(next)?;
    let found = GAMES.iter().find_map(|game| game.read_move(&next));
    Ok(to_json(found.ok_or(Error::bad_input("That is not a move."))?.to_string()))
}
