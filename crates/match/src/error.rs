use core::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::Refusal;
use crate::prelude::*;

/// What may fail with an [`Error`].
pub type Result<T> = core::result::Result<T, Error>;

/// Why something was not done. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    /// The rules said no, by the name and number that the contract would give.
    Refused {
        /// The error's name.
        reason: &'static str,
        /// Its number.
        code: u32,
        /// A sentence for the player.
        message: String,
    },
    /// It never reached the rules: the text or the shape is wrong.
    BadInput {
        /// A sentence for the player.
        message: String,
    },
}

impl Error {
    /// A [`Self::BadInput`] with this message.
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput { message: message.to_string() }
    }

    /// The contract's number for it; none for bad input.
    pub fn code(&self) -> Option<u32> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            Self::BadInput { .. } => None,
        }
    }

    /// Says which of several things it is about.
    pub fn about(mut self, subject: impl Display) -> Self {
        let (Self::Refused { message, .. } | Self::BadInput { message }) = &mut self;
        *message = format!("{subject}: {message}");
        self
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (Self::Refused { message, .. } | Self::BadInput { message }) = self;
        out.write_str(message)
    }
}

impl core::error::Error for Error {}

/// Lets `?` take a rules crate's refusal.
macro_rules! from_refusal {
    ($refusal:ty) => {
        impl From<$refusal> for $crate::Error {
            fn from(refusal: $refusal) -> Self {
                Self::Refused {
                    reason: refusal.name(),
                    code: refusal.code(),
                    message: refusal.message().into(),
                }
            }
        }
    };
}

pub(crate) use from_refusal;

from_refusal!(Refusal);
