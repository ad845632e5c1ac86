use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use dots_match::{Board, GameInfo, Grid, Move, Seat};

use crate::{MAX_FILE_BYTES, VERSION};

/// Why a file is not a legal move log. Moves are numbered from 1. No message quotes the file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The file is longer than [`MAX_FILE_BYTES`].
    TooLarge,
    /// It holds nothing but blanks.
    Empty,
    /// It is neither UTF-8 nor UTF-16.
    NotText,
    /// It is not JSON, for this reason.
    NotJson(String),
    /// It has no list of moves.
    NotALog,
    /// Its version is not [`VERSION`].
    UnknownVersion,
    /// It names no game that this program has.
    UnknownGame,
    /// A field has the wrong shape.
    BadField {
        /// The field.
        name: &'static str,
        /// What it must be, in words.
        expected: &'static str,
    },
    /// A move has the wrong shape.
    BadMove {
        /// Which move.
        number: usize,
        /// What a move must be.
        expected: &'static str,
    },
    /// The rules refuse a move.
    IllegalMove {
        /// Which move.
        number: usize,
        /// The move in the file's own numbers, if it is made of numbers.
        written: Option<String>,
        /// Why.
        refusal: dots_match::Error,
    },
    /// A dots-engine record whose `field` is not what the moves before it lead to.
    WrongRecord {
        /// Which move.
        number: usize,
        /// The field, as dots-engine names it.
        field: &'static str,
    },
    /// The file's outcome does not follow from its moves.
    WrongOutcome,
    /// A dots-engine log does not say how large its board is.
    GridNeeded,
    /// The caller named a grid, and the file has this other one.
    OtherGrid(Grid),
}

/// Plays a file's next move.
pub(crate) fn play(board: &mut Board, seat: Seat, next: Move) -> Result<(), Error> {
    let number = board.steps().len() + 1;
    board.play(seat, next).map_err(|refusal| Error::IllegalMove {
        number,
        written: board.in_numbers(next),
        refusal,
    })
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::NotJson(error.to_string())
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(out, "A move log has at most {} MiB.", MAX_FILE_BYTES >> 20),
            Self::Empty => out.write_str("The file is empty."),
            Self::NotText => out.write_str("The file is not UTF-8 or UTF-16 text."),
            Self::NotJson(reason) => write!(out, "The file is not JSON: {reason}."),
            Self::NotALog => out.write_str("The file is not a move log: it has no \"moves\" list."),
            Self::UnknownVersion => write!(out, "Only version {VERSION} of the move log can be read."),
            Self::UnknownGame => write!(out, "\"game\" must be {}.", GameInfo::all_names()),
            Self::BadField { name, expected } => write!(out, "\"{name}\" must be {expected}."),
            Self::BadMove { number, expected } => write!(out, "Move {number} must be {expected}."),
            Self::IllegalMove { number, written: Some(written), refusal } => {
                write!(out, "Move {number} ({written}) is illegal. {refusal}")
            }
            Self::IllegalMove { number, refusal, .. } => write!(out, "Move {number} is illegal. {refusal}"),
            Self::WrongRecord { number, field } => {
                write!(out, "Move {number} has a \"{field}\" that does not follow from the moves before it.")
            }
            Self::WrongOutcome => out.write_str("\"outcome\" does not follow from the moves."),
            Self::GridNeeded => out.write_str("A dots-engine log needs its grid size to be given."),
            Self::OtherGrid(grid) => {
                write!(
                    out,
                    "The file's board has {}x{} dots, not the size given.",
                    grid.width(),
                    grid.height()
                )
            }
        }
    }
}

impl core::error::Error for Error {}
