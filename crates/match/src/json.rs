//! JSON's small values, which people and programs write in more ways than serde takes by itself.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::Seat;
use crate::prelude::*;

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

/// 32 bytes, from hex.
pub(crate) fn bytes(hex: &str) -> Option<[u8; 32]> {
    hex::decode(hex).ok()?.try_into().ok()
}

/// `value` with each number that `read` takes, however deep in lists, as a plain `u32`.
pub(crate) fn with_numbers(value: &Value, read: fn(&Value) -> Option<u32>) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| with_numbers(item, read)).collect(),
        _ => read(value).map_or_else(|| value.clone(), Value::from),
    }
}

/// A field of a derived type, read by one of the functions above and refused in words of our own.
pub(crate) fn field<'de, D: Deserializer<'de>, T>(
    reader: D,
    read: fn(&Value) -> Option<T>,
    refusal: &str,
) -> Result<T, D::Error> {
    read(&Value::deserialize(reader)?).ok_or_else(|| D::Error::custom(refusal))
}

/// A [`seat`] in a derived type.
#[derive(Clone, Copy)]
pub struct SeatNumber(pub Seat);

impl<'de> Deserialize<'de> for SeatNumber {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        field(reader, seat, "a seat is 0 or 1").map(Self)
    }
}

/// [`seconds`] in a derived type.
#[derive(Clone, Copy)]
pub struct Seconds(pub u64);

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        field(reader, seconds, "a time is a whole number of seconds").map(Self)
    }
}
