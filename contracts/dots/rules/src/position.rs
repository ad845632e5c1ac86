use core::cmp::Ordering;

use crate::bits::Bits;
use crate::{Edge, Finish, Grid, MAX_EDGES, MAX_SQUARES, Seat, Square, Standing, Status};

/// A game at one moment. Only the [`systems`](crate::systems) change it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) grid: Grid,
    pub(crate) first_seat: Seat,
    pub(crate) turn: Seat,
    pub(crate) move_count: u16,
    pub(crate) score: [u16; 2],
    pub(crate) longest_chain: [u16; 2],
    /// Squares closed so far in this turn.
    pub(crate) chain: u16,
    pub(crate) drawn: Bits<{ MAX_EDGES.div_ceil(8) }>,
    /// Squares that seat 1 closed; every other square with four sides is seat 0's.
    pub(crate) closed_by_one: Bits<{ MAX_SQUARES.div_ceil(8) }>,
}

impl Position {
    /// An empty board.
    pub const fn new(grid: Grid, first_seat: Seat) -> Self {
        Self {
            grid,
            first_seat,
            turn: first_seat,
            move_count: 0,
            score: [0; 2],
            longest_chain: [0; 2],
            chain: 0,
            drawn: Bits::EMPTY,
            closed_by_one: Bits::EMPTY,
        }
    }

    /// The board's size.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The seat that started.
    pub fn first_seat(&self) -> Seat {
        self.first_seat
    }

    /// After the last move, the seat that made it.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The edges drawn.
    pub fn move_count(&self) -> u32 {
        self.move_count.into()
    }

    /// The squares that this seat owns.
    pub fn score(&self, seat: Seat) -> u32 {
        self.score[seat.index()].into()
    }

    /// The most squares that this seat has closed in one turn.
    pub fn longest_chain(&self, seat: Seat) -> u32 {
        self.longest_chain[seat.index()].into()
    }

    /// Whether either seat has drawn this edge.
    pub fn is_drawn(&self, edge: Edge) -> bool {
        self.drawn.contains(edge.index())
    }

    /// The edges not yet drawn, by number.
    pub fn free_edges(&self) -> impl Iterator<Item = Edge> {
        self.grid.edges().filter(|edge| !self.is_drawn(*edge))
    }

    /// 0 to 4.
    pub fn sides_drawn(&self, square: Square) -> u32 {
        let [top, bottom, left, right] = self.grid.sides(square);
        let count = |side: Edge| u32::from(self.is_drawn(side));
        count(top) + count(bottom) + count(left) + count(right)
    }

    /// None while the square is open.
    pub fn owner(&self, square: Square) -> Option<Seat> {
        let seat = if self.closed_by_one.contains(square.index()) { Seat::One } else { Seat::Zero };
        (self.sides_drawn(square) == 4).then_some(seat)
    }

    /// None until every edge is drawn.
    pub fn finish(&self) -> Option<Finish> {
        (self.move_count() >= self.grid.edge_count()).then(|| match self.score[0].cmp(&self.score[1]) {
            Ordering::Greater => Finish::Won(Seat::Zero),
            Ordering::Less => Finish::Won(Seat::One),
            Ordering::Equal => Finish::Drawn,
        })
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
            finish: self.finish(),
        }
    }
}
