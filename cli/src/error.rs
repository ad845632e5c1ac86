//! Why a command stopped. Each kind has an exit status of its own.

use std::fmt::{self, Display, Formatter};

use dots_bots::dots::Unsolved;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The rules or a contract said no, and nothing changed. `code` is the contract's error number.
    Refused {
        code: u32,
        message: String,
    },
    /// The RPC did not answer, or did not confirm a transaction. Trying again may work.
    Network(String),
    Unsolved(Unsolved),
    /// Whoever read our output has gone, as `head` does.
    OutputClosed,
    /// Anything else, in words.
    Failed(String),
}

impl Error {
    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    /// The refusal with this number, if the games' rules have one.
    pub fn from_rules(code: u32) -> Option<Self> {
        let table = dots_table_rules::Refusal::ALL.iter().copied().map(Self::from);
        let dots = dots_rules::Refusal::ALL.iter().copied().map(Self::from);
        let four = connect_four_rules::Refusal::ALL.iter().copied().map(Self::from);
        table.chain(dots).chain(four).find(|refusal| refusal.code() == Some(code))
    }

    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// Says which of several things a refusal is about.
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::Refused { code, message } => {
                Self::Refused { code, message: format!("{subject}: {message}") }
            }
            other => other,
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::OutputClosed => 0,
            Self::Failed(_) => 1,
            Self::Refused { .. } => 3,
            Self::Network(_) => 4,
            Self::Unsolved(_) => 5,
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { message, .. } | Self::Network(message) | Self::Failed(message) => {
                out.write_str(message)
            }
            Self::Unsolved(reason @ Unsolved::OutOfBudget(_)) => write!(out, "{reason} Try more --nodes."),
            Self::Unsolved(reason) => reason.fmt(out),
            Self::OutputClosed => out.write_str("The output was closed."),
        }
    }
}

impl std::error::Error for Error {}

macro_rules! from_refusals {
    ($($rules:ident),*) => {$(
        impl From<$rules::Refusal> for Error {
            fn from(refusal: $rules::Refusal) -> Self {
                Self::Refused { code: refusal.code(), message: refusal.message().to_owned() }
            }
        }
    )*};
}

from_refusals!(dots_table_rules, dots_rules, connect_four_rules);
