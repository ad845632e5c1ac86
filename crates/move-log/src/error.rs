use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use dots_match::games::wild_dots;
use dots_match::{Dot, Grid, Move};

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
    /// A field has the wrong shape.
    BadField {
        /// The field.
        name: &'static str,
        /// What it must be, in words.
        expected: &'static str,
    },
    /// A move has the wrong shape, or breaks a rule of Wild Dots.
    BadMove {
        /// Which move.
        number: usize,
        /// What a move must be or, as a whole sentence, the rule of Wild Dots that this one breaks.
        expected: &'static str,
    },
    /// The rules of Dots refuse a move.
    IllegalEdge {
        /// Which move.
        number: usize,
        /// One end of its edge.
        from: Dot,
        /// The other end.
        to: Dot,
        /// Why.
        refusal: dots_rules::Refusal,
    },
    /// The rules of Connect Four refuse a move.
    IllegalColumn {
        /// Which move.
        number: usize,
        /// Its column, from 0.
        column: u32,
        /// Why.
        refusal: connect_four_rules::Refusal,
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

impl Error {
    /// Move `number` of a file, which the rules did not take. `expected` is the shape of its game's moves.
    pub(crate) fn illegal(
        number: usize,
        next: Move,
        error: &dots_match::Error,
        expected: &'static str,
    ) -> Self {
        let is_it = |code| error.code() == Some(code);
        let illegal = match next {
            Move::Edge(from, to) => (dots_rules::Refusal::ALL.iter().find(|refusal| is_it(refusal.code())))
                .map(|&refusal| Self::IllegalEdge { number, from, to, refusal }),
            Move::Column(column) => {
                (connect_four_rules::Refusal::ALL.iter().find(|refusal| is_it(refusal.code())))
                    .map(|&refusal| Self::IllegalColumn { number, column, refusal })
            }
            _ => None,
        };
        let broken = wild_dots::Refusal::ALL.iter().find(|refusal| is_it(refusal.code()));
        illegal.unwrap_or(Self::BadMove { number, expected: broken.map_or(expected, |rule| rule.message()) })
    }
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
            Self::BadField { name, expected } => write!(out, "\"{name}\" must be {expected}."),
            Self::BadMove { number, expected } if expected.ends_with('.') => {
                write!(out, "Move {number} is illegal. {expected}")
            }
            Self::BadMove { number, expected } => write!(out, "Move {number} must be {expected}."),
            Self::IllegalEdge { number, from: (x, y), to: (to_x, to_y), refusal } => {
                write!(out, "Move {number} ([{x},{y}] to [{to_x},{to_y}]) is illegal. {refusal}")
            }
            Self::IllegalColumn { number, column, refusal } => {
                write!(out, "Move {number} (column {column}) is illegal. {refusal}")
            }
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
