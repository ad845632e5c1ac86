//! Sets of cells. Each column takes seven bits, from the bottom up. The seventh stays clear, so
//! that no line wraps from one column into the next.
//!
//! ```text
//! row 0   5 12 19 26 33 40 47
//!   ...
//! row 5   0  7 14 21 28 35 42
//! ```

/// The board's width.
pub const COLUMNS: u32 = 7;
/// The board's height.
pub const ROWS: u32 = 6;
/// Also the most moves in a game.
pub const CELLS: u32 = COLUMNS * ROWS;

const STRIDE: u32 = ROWS + 1;
/// Up, across, and the two diagonals.
const DIRECTIONS: [u32; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];

/// A place on the board. Row 0 is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// 0 to 5, from the top.
    pub row: u32,
    /// 0 to 6, from the left.
    pub column: u32,
}

impl Cell {
    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CELLS).map(|index| Self { row: index / COLUMNS, column: index % COLUMNS })
    }

    /// No bit for a cell off the board.
    fn bit(self) -> u64 {
        if self.row < ROWS && self.column < COLUMNS {
            1 << (self.column * STRIDE + ROWS - 1 - self.row)
        } else {
            0
        }
    }
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No cell.
    pub const EMPTY: Self = Self(0);

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Seven bits for each column, its bottom cell lowest. The seventh is always clear.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// False for a cell off the board.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 & cell.bit() != 0
    }

    /// Whether it has no cell.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cells it has.
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |cell| self.contains(*cell))
    }

    /// The cells that lie in a line of four or more.
    pub fn lines_of_four(self) -> Self {
        let mut lines = 0;
        for step in DIRECTIONS {
            let pairs = self.0 & (self.0 >> step);
            let starts = pairs & (pairs >> (2 * step));
            let halves = starts | (starts << (2 * step));
            lines |= halves | (halves << step);
        }
        Self(lines)
    }

    pub(crate) fn with(self, cell: Cell) -> Self {
        Self(self.0 | cell.bit())
    }

    /// The bits of a column on the board, its bottom cell lowest.
    pub(crate) const fn column(self, column: u32) -> u64 {
        (self.0 >> (column * STRIDE)) % (1 << STRIDE)
    }

    /// Whether every cell is on the board, and at the bottom or on top of another.
    pub(crate) const fn is_stacked(self) -> bool {
        const BOTTOM: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
        const BOARD: u64 = BOTTOM * ((1 << ROWS) - 1);
        self.0 & !BOARD == 0 && (self.0 + BOTTOM) & self.0 == 0
    }
}
