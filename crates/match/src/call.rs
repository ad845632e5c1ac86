//! A call of a contract, for whichever shell sends it.

use core::fmt::Debug;

use serde::{Serialize, Serializer};

use crate::prelude::*;

/// A function and its arguments, by name and in the contract's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    /// The function's name.
    pub function: &'static str,
    /// Each with its name.
    pub arguments: Vec<(&'static str, Argument)>,
}

/// A value with its contract type. It serialises as the JS SDK takes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Argument {
    /// An optional argument that is left out.
    Void,
    /// A `bool`.
    Bool(bool),
    /// A `u32`.
    U32(u32),
    /// A `u64`, such as a time.
    U64(u64),
    /// An `i128`, such as an amount.
    I128(i128),
    /// In JSON, which has no bytes, `{ "bytes": [1, 2] }`.
    Bytes(#[serde(serialize_with = "marked")] Vec<u8>),
    /// A `String`.
    Text(String),
    /// An `Address`, as its letters.
    Address(String),
    /// A case of an enum.
    Case {
        /// Its name.
        tag: String,
    },
    /// A case of an enum, with what it holds.
    Variant {
        /// Its name.
        tag: String,
        /// What it holds, in order.
        values: Vec<Argument>,
    },
    /// A list or a tuple.
    List(Vec<Argument>),
}

fn marked<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("bytes", bytes)])
}

impl Argument {
    /// The contracts name their cases as Rust does.
    pub fn case(case: impl Debug) -> Self {
        Self::Case { tag: format!("{case:?}") }
    }

    /// From a name like `two-words`.
    pub fn named_case(name: &str) -> Self {
        let capitalised = |word| {
            str::chars(word)
                .enumerate()
                .map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter })
        };
        Self::Case { tag: name.split('-').flat_map(capitalised).collect() }
    }

    /// An address, from its letters. They are not checked here.
    pub fn address(address: &str) -> Self {
        Self::Address(address.into())
    }
}

impl Call {
    /// The function that a deployment calls.
    pub const CONSTRUCTOR: &str = "__constructor";

    /// A call with no argument yet.
    pub fn new(function: &'static str) -> Self {
        Self { function, arguments: Vec::new() }
    }

    /// With one more argument, after the others.
    pub fn with(mut self, name: &'static str, value: Argument) -> Self {
        self.arguments.push((name, value));
        self
    }
}
