//! From a file's bytes to its text.

use alloc::borrow::Cow;

use crate::{Error, MAX_FILE_BYTES};

/// UTF-16 is what Windows PowerShell makes of `export > file`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => Err(Error::TooLarge),
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => str::from_utf8(text).map(Cow::from).or(Err(Error::NotText)),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Error> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return Err(Error::NotText) };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().or(Err(Error::NotText))
}
