//! A file's fields, each refused by name.

use alloc::string::String;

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

pub fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|text| text.len() <= MAX_NAME_BYTES).map(String::from)
}
