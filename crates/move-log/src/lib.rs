//! The move-log file: one game of Dots and Boxes or Connect Four, as JSON.
//!
//! [`MoveLog::read`] plays every move through the rules, so a log that it returns is legal. It also
//! reads the `moveLog` array of the npm package dots-engine.
//!
//! ```
//! use dots_move_log::MoveLog;
//!
//! let log = MoveLog::read(br#"{"version": 1, "dots": [3, 3], "moves": [[[0, 0], [1, 0]]]}"#, None)?;
//! assert_eq!(MoveLog::read(log.write().as_bytes(), None)?, log);
//!
//! let illegal = MoveLog::read(br#"{"version": 1, "game": "connect-four", "moves": [3, 7]}"#, None);
//! assert_eq!(illegal.unwrap_err().to_string(), "Move 2 (column 7) is illegal. Columns run from 0 to 6.");
//! # Ok::<(), dots_move_log::Error>(())
//! ```
#![no_std]

extern crate alloc;

mod dots_engine;
mod error;
mod fields;
mod outcome;
mod read;
mod text;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

pub use dots_rules::{Edge, Grid, Seat};
pub use dots_table_rules::Ending;
pub use error::Error;
pub use outcome::Outcome;

/// The format's version, which is the only one so far.
pub const VERSION: u32 = 1;
/// Holds the largest game as an indented dots-engine log in UTF-16.
pub const MAX_FILE_BYTES: usize = 2 << 20;
/// The longest match id or player name.
pub const MAX_NAME_BYTES: usize = 256;

const DOTS: &str = "dots";
const CONNECT_FOUR: &str = "connect-four";

/// A game's moves, in the order played. The rules decide who made each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    Dots { grid: Grid, edges: Vec<Edge> },
    ConnectFour { columns: Vec<u8> },
}

impl Moves {
    /// The game's name in the file.
    pub fn game(&self) -> &'static str {
        match self {
            Self::Dots { .. } => DOTS,
            Self::ConnectFour { .. } => CONNECT_FOUR,
        }
    }
}

/// One game, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveLog {
    pub moves: Moves,
    pub first_seat: Seat,
    /// Any text, control characters included: escape it for display.
    pub match_id: Option<String>,
    /// By seat. Any text, like `match_id`.
    pub players: Option<[String; 2]>,
    /// How the game ended. A log read from a file has one whenever its moves finish the game.
    pub ending: Option<Ending>,
}

impl MoveLog {
    /// A log with nothing but moves.
    pub fn new(moves: Moves, first_seat: Seat) -> Self {
        Self { moves, first_seat, match_id: None, players: None, ending: None }
    }
}
