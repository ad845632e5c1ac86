//! The Connect Four opening book that this program has.
//!
//! A native program holds the full one, and the system reads its pages in as they are used. A page must not
//! download 2 MB to play Dots, so Wasm holds the short one until it is handed another.

use dots_bots::connect_four::{Book, PERFECT};
use once_cell::race::OnceBox;

use crate::prelude::*;
use crate::{Error, Result};

static PROVIDED: OnceBox<Book<'static>> = OnceBox::new();

/// The book that was [provided](provide), or else the one that is built in.
pub fn current() -> Book<'static> {
    let built_in = || if cfg!(target_family = "wasm") { Book::SHORT } else { Book::full() };
    PROVIDED.get().copied().unwrap_or_else(built_in)
}

/// Uses the full book in these bytes from now on. Only the first one that is accepted is kept.
pub fn provide(bytes: Vec<u8>) -> Result<()> {
    if Book::read(&bytes).map_err(Error::bad_input)?.pieces() <= Book::SHORT.pieces() {
        return Err(Error::bad_input("That book is no deeper than the one that is built in."));
    }
    PROVIDED.get_or_init(|| Box::new(Book::read(bytes.leak()).unwrap_or(Book::SHORT)));
    Ok(())
}

/// Whether a bot of this level, of any game, has all that it needs to play at full strength.
pub fn suffices_for(level: &str) -> bool {
    level != PERFECT || current().pieces() > Book::SHORT.pieces()
}
