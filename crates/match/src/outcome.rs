use serde::{Deserialize, Serialize};

use crate::names::same_word;
use crate::{Ending, Finish, Seat};

/// Why a match ended. `no-show`: time ran out before both players had moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Reason {
    /// The board decided it.
    Played,
    /// The loser gave up.
    Resigned,
    /// The loser missed a deadline.
    Timeout,
    /// An offer of a draw was accepted.
    Agreed,
    /// Time ran out before both players had moved.
    NoShow,
}

impl Reason {
    /// In any spelling: `NoShow`, `no-show` or `No show`.
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Played, Self::Resigned, Self::Timeout, Self::Agreed, Self::NoShow];
        all.into_iter().find(|reason| same_word(name, reason.stored_name()))
    }

    /// As the contracts and the move log spell it.
    pub fn stored_name(self) -> &'static str {
        ["Played", "Resigned", "Timeout", "Agreed", "NoShow"][self as usize]
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcome {
    /// No seat, in a draw or an aborted match.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: Reason,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        let reason = match ending {
            Ending::Played(_) => Reason::Played,
            Ending::Resignation { .. } => Reason::Resigned,
            Ending::Timeout { .. } => Reason::Timeout,
            Ending::AgreedDraw => Reason::Agreed,
            Ending::Aborted => Reason::NoShow,
        };
        Self { winner: ending.winner(), reason }
    }
}

impl Outcome {
    /// None if the reason and the winner do not go together.
    pub fn ending(self) -> Option<Ending> {
        let endings = match self.winner {
            Some(winner) => [
                Ending::Played(Finish::Won(winner)),
                Ending::Resignation { winner },
                Ending::Timeout { winner },
            ],
            None => [Ending::Played(Finish::Drawn), Ending::AgreedDraw, Ending::Aborted],
        };
        endings.into_iter().find(|ending| Self::from(*ending) == self)
    }
}
