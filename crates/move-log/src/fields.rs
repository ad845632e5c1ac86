//! The small JSON shapes that both kinds of log are made of.
//!
//! Walking a `Value` lets every message name its field or move, and compiles to less Wasm than a
//! derived reader for each shape.

use alloc::string::String;

use dots_rules::{Dot, Seat};
use serde_json::Value;

use crate::{Error, MAX_NAME_BYTES};

pub const NAME: &str = "text of at most 256 bytes";

/// A field that may be missing or null, and otherwise must have the shape that `parse` takes.
pub fn optional<'a, T>(
    object: &'a Value,
    name: &'static str,
    expected: &'static str,
    parse: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<Option<T>, Error> {
    match &object[name] {
        Value::Null => Ok(None),
        value => parse(value).map(Some).ok_or(Error::BadField { name, expected }),
    }
}

/// Takes `3.0` too, which is the same number in JSON.
pub fn whole(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|whole| f64::from(*whole) == number)
}

pub fn seat(value: &Value) -> Option<Seat> {
    Seat::from_number(whole(value)?)
}

pub fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|text| text.len() <= MAX_NAME_BYTES).map(String::from)
}

pub fn pair<T>(value: &Value, parse: fn(&Value) -> Option<T>) -> Option<(T, T)> {
    match value.as_array()?.as_slice() {
        [first, second] => Some((parse(first)?, parse(second)?)),
        _ => None,
    }
}

pub fn edge(value: &Value) -> Option<(Dot, Dot)> {
    pair(value, |dot| pair(dot, whole))
}
