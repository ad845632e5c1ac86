//! How dots and columns are named, and when two names are the same.

use crate::Dot;
use crate::prelude::*;

/// Like `B2`.
pub fn dot((x, y): Dot) -> String {
    format!("{}{}", letters(x), u64::from(y) + 1)
}

/// A column's letters, as in a spreadsheet: 0 is `A`, and 26 is `AA`.
pub fn letters(column: u32) -> String {
    let mut before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    before.push(char::from(b'A' + (column % 26) as u8));
    before
}

/// Whether two names differ only in case, blanks and signs, as `first_seat` and `firstSeat` do.
pub fn same_word(one: &str, other: &str) -> bool {
    plain_letters(one).eq(plain_letters(other))
}

/// A name in lower case, without its blanks, dashes and underscores.
pub fn plain_letters(name: &str) -> impl Iterator<Item = char> {
    let kept = name.chars().filter(|letter| !letter.is_whitespace() && !matches!(letter, '-' | '_'));
    kept.map(|letter| letter.to_ascii_lowercase())
}
