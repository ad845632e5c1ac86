use crate::{Ending, Finish, Seat, Status};

/// All that the table needs to know about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The seat that started this game.
    pub first_seat: Seat,
    /// The seat to move.
    pub turn: Seat,
    /// The moves on the board.
    pub move_count: u32,
    /// None while moves remain.
    pub finish: Option<Finish>,
}

impl Standing {
    /// An empty board.
    pub const fn opening(first_seat: Seat) -> Self {
        Self { first_seat, turn: first_seat, move_count: 0, finish: None }
    }

    /// A game's first move always passes the turn, so the count tells who has moved.
    pub fn has_moved(self, seat: Seat) -> bool {
        self.move_count > u32::from(seat != self.first_seat)
    }

    /// Whether each seat has made a move, after which time can lose the match.
    pub fn both_have_moved(self) -> bool {
        self.has_moved(self.first_seat.other())
    }

    /// How the match ends if its deadline passes. A finished board keeps its result, and nobody loses a match
    /// that they never moved in.
    pub fn ending_on_time(self) -> Ending {
        match self.finish {
            Some(finish) => Ending::Played(finish),
            None if self.both_have_moved() => Ending::Timeout { winner: self.turn.other() },
            None => Ending::Aborted,
        }
    }

    /// The status by the board alone, which knows of no resignation or clock.
    pub fn status(self) -> Status {
        match self.finish {
            Some(Finish::Won(_)) => Status::Won,
            Some(Finish::Drawn) => Status::Drawn,
            None if self.move_count == 0 => Status::NotStarted,
            None => Status::InProgress,
        }
    }
}
