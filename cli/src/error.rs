//! Why a command stopped. Each kind has an exit status of its own.

use std::fmt::{self, Display, Formatter};

use dots_bots::Unsolved;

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
    /// The RPC answered with an HTTP status that blames its URL or key, which a script should not retry.
    Denied(String),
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

    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// Whether waiting may help. A gateway in trouble denies requests too.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Network(_) | Self::Denied(_))
    }

    /// The same kind of trouble, with these words before its own.
    pub fn after(self, words: impl Display) -> Self {
        match self {
            Self::Refused { code, message } => Self::Refused { code, message: format!("{words} {message}") },
            Self::Network(message) => Self::Network(format!("{words} {message}")),
            Self::Denied(message) => Self::Denied(format!("{words} {message}")),
            Self::Failed(message) => Self::Failed(format!("{words} {message}")),
            other => other,
        }
    }

    /// For a failure that the user can do something about.
    pub fn advising(self, advice: &str) -> Self {
        Self::Failed(format!("{self} {advice}"))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::OutputClosed => 0,
            Self::Failed(_) | Self::Denied(_) => 1,
            Self::Refused { .. } => 3,
            Self::Network(_) => 4,
            Self::Unsolved(_) => 5,
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { message, .. }
            | Self::Network(message)
            | Self::Denied(message)
            | Self::Failed(message) => out.write_str(message),
            Self::Unsolved(reason @ Unsolved::OutOfBudget(_)) => write!(out, "{reason} Try more --nodes."),
            Self::Unsolved(reason) => reason.fmt(out),
            Self::OutputClosed => out.write_str("The output was closed."),
        }
    }
}

impl std::error::Error for Error {}

impl From<dots_match::Error> for Error {
    fn from(error: dots_match::Error) -> Self {
        match error.code() {
            Some(code) => Self::Refused { code, message: error.to_string() },
            None => Self::failed(error),
        }
    }
}

impl From<stellar_xdr::Error> for Error {
    fn from(error: stellar_xdr::Error) -> Self {
        Self::Failed(format!("That does not fit in a transaction: {error}"))
    }
}

impl From<dots_match::Refusal> for Error {
    fn from(refusal: dots_match::Refusal) -> Self {
        dots_match::Error::from(refusal).into()
    }
}
