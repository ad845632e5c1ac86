//! The grid and who neighbours whom.

use crate::{Adjacency, Config, MAX_SIDE};

/// The most cells on a board.
pub const MAX_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;

/// Marks a cell between a piece leaving and the refill. No finished move leaves one.
pub(crate) const EMPTY: u8 = u8::MAX;

/// A place on the board, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "[x: number, y: number]"))]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(serializer)
    }
}

impl Cell {
    /// The cell in column `x` and row `y`. Coordinates too large for a byte stay off every board.
    pub fn new(x: u32, y: u32) -> Self {
        let narrow = |value: u32| u8::try_from(value).unwrap_or(u8::MAX);
        Self { x: narrow(x), y: narrow(y) }
    }
}

/// Pieces are held as ranks: a colour, or a number's power of two less the times the range has
/// risen. So a byte holds a piece however long the game goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub width: u8,
    pub height: u8,
    adjacency: Adjacency,
    /// Row by row, then zeros.
    ranks: [u8; MAX_CELLS],
}

impl Board {
    /// A board of rank 0, for a configuration that passed validation.
    pub fn new(config: &Config) -> Self {
        let (width, height) = (config.width as u8, config.height as u8);
        Self { width, height, adjacency: config.adjacency, ranks: [0; MAX_CELLS] }
    }

    pub fn len(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn ranks(&self) -> &[u8] {
        &self.ranks[..self.len()]
    }

    pub fn ranks_mut(&mut self) -> &mut [u8] {
        let len = self.len();
        &mut self.ranks[..len]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell { x: index as u8 % self.width, y: index as u8 / self.width }
    }

    pub fn rank(&self, cell: Cell) -> u8 {
        self.ranks[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, rank: u8) {
        self.ranks[self.index(cell)] = rank;
    }

    pub fn are_adjacent(&self, a: Cell, b: Cell) -> bool {
        match (a.x.abs_diff(b.x), a.y.abs_diff(b.y)) {
            (0, 1) | (1, 0) => true,
            (1, 1) => self.adjacency == Adjacency::Eight,
            _ => false,
        }
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        const STEPS: [(i8, i8); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let steps = if self.adjacency == Adjacency::Eight { &STEPS[..] } else { &STEPS[..4] };
        steps
            .iter()
            .map(move |&(dx, dy)| Cell {
                x: cell.x.wrapping_add_signed(dx),
                y: cell.y.wrapping_add_signed(dy),
            })
            .filter(|&next| self.contains(next))
    }

    /// In both modes, a link exists exactly when two neighbours are equal.
    pub fn has_link(&self) -> bool {
        (0..self.len())
            .any(|index| self.neighbours(self.cell(index)).any(|next| self.rank(next) == self.ranks[index]))
    }
}
