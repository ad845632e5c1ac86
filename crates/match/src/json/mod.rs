//! Reading JSON: into a derived type, or one small value at a time.

mod reader;

use serde::Deserialize;
use serde_json::Value;

pub use reader::Misfit;
pub(crate) use reader::Reader;

use crate::Seat;
use crate::prelude::*;

/// A derived type. Its `u32`s are read by [`whole`] and its `u64`s by [`seconds`]. Only an `Option` may be left
/// out, and an enum's cases must hold nothing.
pub fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Misfit> {
    T::deserialize(Reader { value, count: whole })
}

/// Takes `3.0` too, which is the same number in JSON.
pub fn whole(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|whole| f64::from(*whole) == number)
}

/// A time, which comes as text from JavaScript's 64-bit integers.
pub fn seconds(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// An amount of a token, which comes as text since it takes 128 bits.
pub(crate) fn amount(value: &Value) -> Option<i128> {
    value.as_str()?.parse().ok()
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

/// 32 bytes, from hex.
pub(crate) fn bytes(hex: &str) -> Option<[u8; 32]> {
    hex::decode(hex).ok()?.try_into().ok()
}
