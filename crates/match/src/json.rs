//! The small JSON shapes that contracts' answers, files and clients' arguments are made of.
//!
//! Walking a `Value` lets a message name its field, and compiles to less Wasm than a derived reader.

use serde_json::Value;

use crate::games::wild_dots::Play;
use crate::prelude::*;
use crate::{Move, Seat};

/// Takes `3.0` too, which is the same number in JSON.
pub fn whole(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|whole| f64::from(*whole) == number)
}

/// A time, which comes as text from JavaScript's 64-bit integers.
pub fn seconds(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// From 0 or 1.
pub fn seat(value: &Value) -> Option<Seat> {
    Seat::from_number(whole(value)?)
}

/// None for anything but a string.
pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

/// A list of exactly two, each read by `parse`.
pub fn pair<T>(value: &Value, parse: impl Fn(&Value) -> Option<T>) -> Option<(T, T)> {
    match value.as_array()?.as_slice() {
        [first, second] => Some((parse(first)?, parse(second)?)),
        _ => None,
    }
}

/// A move of any game, each of its numbers read by `number`.
pub fn any_move(value: &Value, number: fn(&Value) -> Option<u32>) -> Option<Move> {
    let edge = || pair(value, |dot| pair(dot, number)).map(|(from, to)| Move::Edge(from, to));
    number(value).map(Move::Column).or_else(edge).or_else(|| Play::read(value.as_str()?).map(Move::Wild))
}
