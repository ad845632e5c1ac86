use crate::Seat;

/// How far a match has come, with the contracts' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Status {
    /// Nobody has moved.
    NotStarted = 1,
    /// It has begun and not ended.
    InProgress = 2,
    /// It ended with a winner.
    Won = 3,
    /// It ended level, on the board or by agreement.
    Drawn = 4,
    /// Time ran out before both players had moved.
    Aborted = 5,
}

impl Status {
    /// Whether it is won, drawn or aborted.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::NotStarted | Self::InProgress)
    }
}

/// How a game played to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// This seat won.
    Won(Seat),
    /// Neither won.
    Drawn,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The board decided it.
    Played(Finish),
    /// A player gave up.
    Resignation {
        /// That player's opponent.
        winner: Seat,
    },
    /// The player on turn missed the deadline.
    Timeout {
        /// That player's opponent.
        winner: Seat,
    },
    /// An offer of a draw was accepted.
    AgreedDraw,
    /// Time ran out before both players had moved.
    Aborted,
}

impl Ending {
    /// None for a draw or an aborted match.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Played(Finish::Won(winner)) | Self::Resignation { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
            Self::Played(Finish::Drawn) | Self::AgreedDraw | Self::Aborted => None,
        }
    }

    /// Won, drawn or aborted.
    pub const fn status(self) -> Status {
        match (self, self.winner()) {
            (Self::Aborted, _) => Status::Aborted,
            (_, Some(_)) => Status::Won,
            (_, None) => Status::Drawn,
        }
    }
}

/// The results of every game finished at this table, aborted ones aside. Counts stop at 65,535.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Series {
    /// Games won, by seat.
    pub wins: [u16; 2],
    /// Games drawn.
    pub draws: u16,
}

impl Series {
    pub(crate) fn record(&mut self, ending: Ending) {
        let count = match ending.winner() {
            Some(seat) => &mut self.wins[seat.index()],
            None if ending == Ending::Aborted => return,
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
    }
}
