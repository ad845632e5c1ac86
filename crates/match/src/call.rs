//! A call of a contract, for whichever shell sends it.

use core::fmt::Debug;

use serde::Serialize;

use crate::prelude::*;
use crate::{Board, Move, Terms};

/// A function and its arguments, by name and in the contract's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    pub function: &'static str,
    pub arguments: Vec<(&'static str, Argument)>,
}

/// A value with its contract type. It serialises as the JS SDK takes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Argument {
    /// An optional argument that is left out.
    Void,
    Bool(bool),
    U32(u32),
    U64(u64),
    I128(i128),
    Bytes(Vec<u8>),
    Text(String),
    Address(String),
    /// A case of an enum.
    Case {
        tag: String,
    },
    /// A list or a tuple.
    List(Vec<Argument>),
}

impl Argument {
    /// The contracts name their cases as Rust does.
    pub fn case(case: impl Debug) -> Self {
        Self::Case { tag: format!("{case:?}") }
    }

    pub fn address(address: &str) -> Self {
        Self::Address(address.into())
    }
}

impl From<Move> for Argument {
    fn from(next: Move) -> Self {
        let dot = |(x, y)| Self::List(vec![Self::U32(x), Self::U32(y)]);
        match next {
            Move::Edge(from, to) => Self::List(vec![dot(from), dot(to)]),
            Move::Column(column) => Self::U32(column),
        }
    }
}

impl Call {
    pub const CONSTRUCTOR: &str = "__constructor";

    pub fn new(function: &'static str) -> Self {
        Self { function, arguments: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: Argument) -> Self {
        self.arguments.push((name, value));
        self
    }

    /// Creates a match on an empty `board`, which the first of `players` starts.
    pub fn constructor(board: &Board, players: [&str; 2], match_id: &str, terms: Terms) -> Self {
        (board.game().contract.constructor)(board.size(), players.map(Argument::address), match_id)
            .with("move_seconds", terms.move_seconds().map_or(Argument::Void, Argument::U32))
            .with("ranked", Argument::Bool(terms.ranked()))
    }
}
