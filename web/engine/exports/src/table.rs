//! A local match.

use alloc::vec::Vec;

use dots_match::wire::{self, StepRequest, TermsRequest};
use dots_match::{LocalMatch, Viewer};
use dots_web_glue::state::match_state;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure};
use crate::request;

#[wasm_bindgen]
pub struct Table(LocalMatch);

#[wasm_bindgen]
impl Table {
    pub fn open(record: &str, terms: &str, now_ms: u64) -> Result<Table, Failure> {
        let board = request::board(record)?;
        Ok(Self(wire::read::<TermsRequest>(terms, "The terms")?.local_match(board, now_ms)?))
    }

    pub fn reopen(record: &str, referee: &[u8], clock: Option<Vec<u8>>) -> Result<Table, Failure> {
        let reopened = LocalMatch::reopen(request::board(record)?, referee);
        let timed = match clock {
            Some(clock) => reopened.and_then(|local| local.with_clock(&clock)),
            None => reopened,
        };
        timed
            .map(Self)
            .ok_or_else(|| Failure::new("bad-save", "The saved match does not agree with its own moves."))
    }

    pub fn packed_referee(&self) -> Vec<u8> {
        self.0.packed_referee().to_vec()
    }

    pub fn packed_clock(&self) -> Option<Vec<u8>> {
        self.0.clock().map(|clock| clock.pack().to_vec())
    }

    /// A step that names no seat is taken by the one on turn.
    pub fn act(&mut self, step: &str, now_ms: u64) -> Result<(), Failure> {
        let step: StepRequest = wire::read(step, "An action")?;
        let seat = step.seat.unwrap_or(self.0.turn());
        Ok(self.0.act_at_ms(seat, &step.action(self.0.game())?, step.revision, now_ms)?)
    }

    /// With both hands, since the client saves a match from its state. `view` gives what a player may see.
    pub fn state(&self, now_ms: u64) -> Answer {
        Ok(match_state(&self.0.state_at_ms(Viewer::Referee, now_ms)?, None))
    }
}
