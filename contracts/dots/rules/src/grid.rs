//! The board's geometry: how dots, edges and squares are numbered, and which touch which.
//!
//! Horizontal edges come first, row by row, then vertical ones. Squares are row-major.
//!
//! ```text
//! +--0--+--1--+
//! 6 (0) 7 (1) 8
//! +--2--+--3--+
//! 9 (2) 10(3) 11
//! +--4--+--5--+
//! ```

use crate::Refusal;

/// The fewest dots along a side.
pub const MIN_DOTS: u32 = 2;
/// The most dots along a side.
pub const MAX_DOTS: u32 = 32;
/// The edges of the largest board.
pub const MAX_EDGES: usize = (2 * MAX_DOTS * (MAX_DOTS - 1)) as usize;
/// The squares of the largest board.
pub const MAX_SQUARES: usize = ((MAX_DOTS - 1) * (MAX_DOTS - 1)) as usize;

/// `(x, y)`: column, then row, from the top left.
pub type Dot = (u32, u32);

/// An edge's number on the [`Grid`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u16);

impl Edge {
    /// From 0: horizontal edges row by row, then vertical ones.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A square's number on the [`Grid`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    /// From 0, row by row.
    pub const fn id(self) -> u32 {
        self.0 as u32
    }

    /// Its id, for an array by square.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A board's size in dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    height: u8,
}

impl Grid {
    /// Refuses a side of fewer than 2 or more than 32 dots.
    pub const fn new(width: u32, height: u32) -> Result<Self, Refusal> {
        match (width, height) {
            (MIN_DOTS..=MAX_DOTS, MIN_DOTS..=MAX_DOTS) => {
                Ok(Self { width: width as u8, height: height as u8 })
            }
            _ => Err(Refusal::InvalidGridSize),
        }
    }

    /// Dots across.
    pub const fn width(self) -> u32 {
        self.width as u32
    }

    /// Dots down.
    pub const fn height(self) -> u32 {
        self.height as u32
    }

    /// Also the number of moves in a whole game.
    pub const fn edge_count(self) -> u32 {
        self.horizontal_count() + self.width() * (self.height() - 1)
    }

    /// The squares to be won.
    pub const fn square_count(self) -> u32 {
        self.columns() * (self.height() - 1)
    }

    /// The edge between two dots, given in either order.
    pub fn edge(self, from: Dot, to: Dot) -> Result<Edge, Refusal> {
        if from.0.max(to.0) >= self.width() || from.1.max(to.1) >= self.height() {
            return Err(Refusal::OutOfBounds);
        }
        let (x, y) = (from.0.min(to.0), from.1.min(to.1));
        match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
            (1, 0) => Ok(self.edge_right_of(x, y)),
            (0, 1) => Ok(self.edge_below(x, y)),
            _ => Err(Refusal::NotAdjacent),
        }
    }

    /// The edge with this number.
    pub fn edge_at(self, index: usize) -> Option<Edge> {
        (index < self.edge_count() as usize).then_some(Edge(index as u16))
    }

    /// Every edge, by number.
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        (0..self.edge_count() as u16).map(Edge)
    }

    /// An edge's dots, the left or upper one first.
    pub fn ends(self, edge: Edge) -> (Dot, Dot) {
        let index = u32::from(edge.0);
        match index.checked_sub(self.horizontal_count()) {
            None => {
                let (x, y) = (index % self.columns(), index / self.columns());
                ((x, y), (x + 1, y))
            }
            Some(index) => {
                let (x, y) = (index % self.width(), index / self.width());
                ((x, y), (x, y + 1))
            }
        }
    }

    /// The squares on either side of an edge: above or left, then below or right.
    pub fn squares_beside(self, edge: Edge) -> [Option<Square>; 2] {
        let ((x, y), (to_x, _)) = self.ends(edge);
        // Wrapping below zero lands far off the board, where there is no square.
        let before = if to_x == x { (y, x.wrapping_sub(1)) } else { (y.wrapping_sub(1), x) };
        [self.square(before.0, before.1).ok(), self.square(y, x).ok()]
    }

    /// The square in this row and column, each from 0.
    pub fn square(self, row: u32, column: u32) -> Result<Square, Refusal> {
        if row >= self.height() - 1 || column >= self.columns() {
            return Err(Refusal::InvalidSquare);
        }
        Ok(Square((row * self.columns() + column) as u16))
    }

    /// The square with this number.
    pub fn square_with_id(self, id: u32) -> Result<Square, Refusal> {
        if id < self.square_count() { Ok(Square(id as u16)) } else { Err(Refusal::InvalidSquare) }
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.square_count() as u16).map(Square)
    }

    /// Where a square lies, each from 0.
    pub fn row_and_column(self, square: Square) -> (u32, u32) {
        (square.id() / self.columns(), square.id() % self.columns())
    }

    /// Top, bottom, left and right.
    pub fn sides(self, square: Square) -> [Edge; 4] {
        let (y, x) = self.row_and_column(square);
        [
            self.edge_right_of(x, y),
            self.edge_right_of(x, y + 1),
            self.edge_below(x, y),
            self.edge_below(x + 1, y),
        ]
    }

    /// The dot at this place in the list of all dots, column by column.
    pub fn point(self, index: u32) -> Option<Dot> {
        let (x, y) = (index / self.height(), index % self.height());
        (x < self.width()).then_some((x, y))
    }

    const fn columns(self) -> u32 {
        self.width() - 1
    }

    const fn horizontal_count(self) -> u32 {
        self.columns() * self.height()
    }

    const fn edge_right_of(self, x: u32, y: u32) -> Edge {
        Edge((y * self.columns() + x) as u16)
    }

    const fn edge_below(self, x: u32, y: u32) -> Edge {
        Edge((self.horizontal_count() + y * self.width() + x) as u16)
    }
}
