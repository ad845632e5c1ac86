//! Questions about a `GameRecord`: its position and its notation.

use alloc::string::{String, ToString};

use dots_match::wire::{self, GameFacts, Moves};
use dots_match::{Board, Error, GAMES, MAX_MOVES, Viewer, notation};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure, to_json};
use crate::request;

#[wasm_bindgen]
pub fn max_moves() -> usize {
    MAX_MOVES
}

#[wasm_bindgen]
pub fn facts(game: &str) -> Answer {
    Ok(to_json(GameFacts::from(request::game(game)?)))
}

/// A record that has been played through, so that each question about it need not do that again.
#[wasm_bindgen]
pub struct Replay(Board);

#[wasm_bindgen]
impl Replay {
    pub fn open(record: &str) -> Result<Replay, Failure> {
        Ok(Self(request::board(record)?))
    }

    /// After `further` moves, by whoever is on turn.
    pub fn after(&self, further: &str) -> Result<Replay, Failure> {
        let further = wire::read::<Moves>(further, "The moves")?.of(self.0.game())?;
        Ok(Self(self.0.clone().then(further)?))
    }

    /// [After](Self::after) `further` moves.
    pub fn position(&self, further: &str) -> Answer {
        Ok(to_json(self.after(further)?.0.position()))
    }

    /// Without a seat, a spectator's.
    pub fn view(&self, seat: Option<u32>) -> Answer {
        let viewer = seat.map(request::seat).transpose()?.map_or(Viewer::Spectator, Viewer::Seat);
        Ok(to_json(self.0.view(viewer)?.position()))
    }

    /// The refusal of one seat's moves, or null.
    pub fn check_turn(&self, moves: &str) -> Answer {
        Ok(to_json(self.0.after_turn(&request::turn(self.0.game(), moves)?).err()))
    }

    pub fn legal_moves(&self) -> String {
        to_json(self.0.legal_moves())
    }

    pub fn labels(&self) -> String {
        to_json(self.0.labels())
    }

    pub fn read_moves(&self, text: &str) -> Answer {
        Ok(to_json(notation::moves(text, &self.0)?))
    }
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
