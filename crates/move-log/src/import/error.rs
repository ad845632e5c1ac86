use core::fmt::{self, Display, Formatter};

use crate::Error;

/// Why a file holds no legal game. Lines and moves are numbered from 1. No message quotes the file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportError {
    /// A fault of a move log, or one that any file can have.
    Log(Error),
    /// It is in none of the formats that can be read.
    UnknownFormat,
    /// A line does not fit its format.
    BadLine {
        /// Which line.
        line: usize,
        /// What it must hold, in words.
        expected: &'static str,
    },
    /// The board is not 1 to 31 squares each way.
    BadSize,
    /// A record or a list names no size, and does not look like a game on the usual board.
    SizeNeeded,
    /// The rules refuse a move.
    Illegal {
        /// The line that it is on.
        line: usize,
        /// Which move of the game.
        number: usize,
        /// Why.
        refusal: dots_match::Error,
    },
    /// The file holds this many, and none was chosen.
    SeveralGames(usize),
    /// The file holds this many, and the chosen one is not among them.
    NoSuchGame(usize),
}

impl From<Error> for ImportError {
    fn from(error: Error) -> Self {
        Self::Log(error)
    }
}

impl Display for ImportError {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Log(error) => error.fmt(out),
            Self::UnknownFormat => out.write_str(
                "That is not a move log in JSON, a list of edges, a Little Golem record, a KSquares board or a Connect Four string.",
            ),
            Self::BadLine { line, expected } => write!(out, "Line {line} must hold {expected}."),
            Self::BadSize => out.write_str("A board has 1 to 31 squares each way."),
            Self::SizeNeeded => out.write_str("The record does not say how large its board is."),
            Self::Illegal { line, number, refusal } => {
                write!(out, "Move {number}, on line {line}, is illegal. {refusal}")
            }
            Self::SeveralGames(count) => write!(out, "There are {count} games in it."),
            Self::NoSuchGame(count) => write!(out, "The game's number must be from 1 to {count}."),
        }
    }
}

impl core::error::Error for ImportError {}
