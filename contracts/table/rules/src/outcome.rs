use crate::{Finish, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Status {
    NotStarted = 1,
    InProgress = 2,
    Won = 3,
    Drawn = 4,
    Aborted = 5,
}

impl Status {
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::NotStarted | Self::InProgress)
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Played(Finish),
    Resignation {
        winner: Seat,
    },
    Timeout {
        winner: Seat,
    },
    AgreedDraw,
    /// Time ran out before both players had moved.
    Aborted,
}

impl Ending {
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Played(Finish::Won(winner)) | Self::Resignation { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
            Self::Played(Finish::Drawn) | Self::AgreedDraw | Self::Aborted => None,
        }
    }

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
    pub wins: [u16; 2],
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
