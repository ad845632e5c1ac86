//! The move-log file: one game, as JSON.
//!
//! [`read`] plays every move through the rules, so a match that it returns is legal. It also reads the
//! `moveLog` array of the npm package dots-engine. [`import`] reads other programs' games as well.
//!
//! ```
//! use dots_move_log::{read, write};
//!
//! let state = read(br#"{"version": 1, "dots": [3, 3], "moves": [[[0, 0], [1, 0]]]}"#, None)?;
//! assert_eq!(read(write(&state).as_bytes(), None)?, state);
//!
//! let illegal = read(br#"{"dots": [3, 3], "moves": ["C1-D1"]}"#, None).unwrap_err();
//! assert_eq!(illegal.to_string(), "Move 1 ([2,0] to [3,0]) is illegal. That dot is off the board.");
//! # Ok::<(), dots_move_log::Error>(())
//! ```
#![no_std]
#![warn(missing_docs)]

extern crate alloc;

mod dots_engine;
mod error;
mod fields;
mod import;
mod outcome;
mod read;
mod sift;
mod text;
mod write;

pub use dots_match::{Ending, Grid, Seat};
pub use error::Error;
pub use import::{ImportError, ImportOptions, import, is_edge_list};
pub use outcome::Outcome;
pub use read::read;
pub use write::write;

/// The format's version, which is the only one so far.
pub const VERSION: u32 = 1;
/// Holds the largest game as an indented dots-engine log in UTF-16.
pub const MAX_FILE_BYTES: usize = 2 << 20;
/// The longest match id or player name.
pub const MAX_NAME_BYTES: usize = 256;
