//! A local match.

use alloc::vec::Vec;

use dots_match::wire::{self, StepRequest};
use dots_match::{LocalMatch, Viewer};
use dots_web_glue::state::match_state;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure};
use crate::request;

#[wasm_bindgen]
pub struct Table(LocalMatch);

#[wasm_bindgen]
impl Table {
    pub fn open(record: &str, terms: &str, now: u64) -> Result<Table, Failure> {
        Ok(Self(LocalMatch::new(request::board(record)?, request::terms(terms)?, now)))
    }

    pub fn reopen(record: &str, referee: &[u8]) -> Result<Table, Failure> {
        let reopened = LocalMatch::reopen(request::board(record)?, referee).map(Self);
        reopened.ok_or_else(|| Failure::new("bad-save", "The saved match does not agree with its own moves."))
    }

    pub fn packed_referee(&self) -> Vec<u8> {
        self.0.packed_referee().to_vec()
    }

    /// A step that names no seat is taken by the one on turn.
    pub fn act(&mut self, step: &str, now: u64) -> Result<(), Failure> {
        let step: StepRequest = wire::read(step, "An action")?;
        let seat = step.seat.unwrap_or(self.0.turn());
        Ok(self.0.act(seat, &step.action(self.0.game())?, step.revision, now)?)
    }

    /// With both hands, since the client saves a match from its state. `view` gives what a player may see.
    pub fn state(&self, now: u64) -> Answer {
        Ok(match_state(&self.0.state(Viewer::Referee, now)?, None))
    }
}
