//! The arguments that several modules take.

use alloc::vec::Vec;

use dots_match::wire::{self, Moves, RecordRequest, TermsRequest};
use dots_match::{Board, Budget, Error, GameInfo, Move, Result, Seat, Terms};

pub fn seat(number: u32) -> Result<Seat> {
    Seat::from_number(number).ok_or_else(|| Error::bad_input("A seat is 0 or 1."))
}

/// From its name in JSON.
pub fn game(name: &str) -> Result<&'static GameInfo> {
    GameInfo::named(wire::parse(name)?.as_str().unwrap_or_default())
}

pub fn turn(game: &GameInfo, moves: &str) -> Result<Vec<Move>> {
    wire::read::<Moves>(moves, "The moves")?.turn(game)
}

pub fn board(record: &str) -> Result<Board> {
    wire::read::<RecordRequest>(record, "A game record")?.board()
}

pub fn terms(terms: &str) -> Result<Terms> {
    wire::read::<TermsRequest>(terms, "The terms")?.terms()
}

pub fn budget(nodes: Option<u32>) -> Budget {
    nodes.map_or(Budget::BROWSER, |nodes| Budget::BROWSER.with_nodes(nodes.into()))
}
