//! A match's state, from the contract and to the client.

use alloc::string::String;

use dots_match::{Position, State, Table, wire};
use serde::Serialize;

use crate::failure::{Failure, to_json};

/// `stored` is an answer of `get_state`, with that of `get_channel` as its `channel`, or null there if the contract
/// has no such function. None if the channel must be read, or read again.
pub fn from_contract(stored: &str) -> Result<Option<State>, Failure> {
    let stored = wire::parse(stored)?;
    let illegal = || Failure::new("untrusted-contract", "That contract's state is not a legal match.");
    let state = State::from_contract(&stored).ok_or_else(illegal)?;
    Ok(match stored.get("channel") {
        _ if !state.may_have_channel() => Some(state),
        Some(channel) if channel.is_null() => Some(state),
        channel => channel.and_then(|channel| state.with_channel(channel)),
    })
}

/// The client's `MatchState`.
pub fn match_state(state: &State, address: Option<String>) -> String {
    #[derive(Serialize)]
    struct Both {
        #[serde(flatten)]
        position: Position,
        #[serde(flatten)]
        table: Table,
    }
    to_json(Both { position: state.board.position(), table: state.table(address) })
}
