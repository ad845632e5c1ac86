use crate::{Bitboard, COLUMNS, Cell, Finish, ROWS, Seat, Standing, Status};

/// A game at one moment. Only the [`systems`](crate::systems) change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) pieces: [Bitboard; 2],
    pub(crate) first_seat: Seat,
    pub(crate) turn: Seat,
    pub(crate) finish: Option<Finish>,
}

impl Position {
    /// An empty board.
    pub const fn new(first_seat: Seat) -> Self {
        Self { pieces: [Bitboard::EMPTY; 2], first_seat, turn: first_seat, finish: None }
    }

    /// The seat that started.
    pub fn first_seat(&self) -> Seat {
        self.first_seat
    }

    /// After the last move, the seat that made it.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The pieces on the board.
    pub fn move_count(&self) -> u32 {
        self.occupied().count()
    }

    /// The cells that this seat holds.
    pub fn pieces(&self, seat: Seat) -> Bitboard {
        self.pieces[seat.index()]
    }

    /// The cells that either seat holds.
    pub fn occupied(&self) -> Bitboard {
        Bitboard::from_bits(self.pieces[0].bits() | self.pieces[1].bits())
    }

    /// None for an empty cell.
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.pieces(*seat).contains(cell))
    }

    /// Whether this column is on the board and not full.
    pub fn has_room(&self, column: u32) -> bool {
        column < COLUMNS && self.height(column) < ROWS
    }

    /// Every piece of every winning line; empty unless the game is won.
    pub fn winning_cells(&self) -> Bitboard {
        match self.finish {
            Some(Finish::Won(seat)) => self.pieces(seat).lines_of_four(),
            _ => Bitboard::EMPTY,
        }
    }

    /// None until a line is made or the board is full.
    pub fn finish(&self) -> Option<Finish> {
        self.finish
    }

    /// The status by the board alone.
    pub fn status(&self) -> Status {
        self.standing().status()
    }

    /// What the table's referee needs to know.
    pub fn standing(&self) -> Standing {
        Standing {
            first_seat: self.first_seat,
            turn: self.turn,
            move_count: self.move_count(),
            finish: self.finish,
        }
    }

    pub(crate) fn height(&self, column: u32) -> u32 {
        self.occupied().column(column).count_ones()
    }
}
