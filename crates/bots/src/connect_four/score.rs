//! What a position is worth to the seat on turn, from the rules' bitboards: seven bits a column, from the
//! bottom up.

use connect_four_rules::{CELLS, COLUMNS, Position, ROWS, Seat};

const STRIDE: u32 = ROWS + 1;
const BOTTOM_ROW: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const BOARD: u64 = BOTTOM_ROW * ((1 << ROWS) - 1);
/// The first, third and fifth from the bottom.
const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;

/// Nested blocks around the centre. The more of them a cell is in, the more lines pass through it.
const CENTRAL_BLOCKS: [u64; 5] = [block(1, 0), block(2, 0), block(3, 0), block(2, 1), block(1, 2)];

const THREAT: i32 = 4;
/// When the board fills up, the seat that started gets the odd rows and the other the even ones, so a
/// threat on one's own rows is likely to be played.
const THREAT_ON_OWN_ROW: i32 = 8;

/// Above every guess.
const LATEST_WIN: i32 = 1_000;
pub const INFINITE: i32 = LATEST_WIN + CELLS as i32;

/// The board without this many columns at each side, and rows at the top and the bottom.
const fn block(side_margin: u32, row_margin: u32) -> u64 {
    let columns = BOTTOM_ROW >> (2 * side_margin * STRIDE) << (side_margin * STRIDE);
    columns * (((1 << (ROWS - 2 * row_margin)) - 1) << row_margin)
}

/// Winning with the game's `piece`th piece. Sooner is better.
pub fn win_with(piece: u32) -> i32 {
    INFINITE - piece as i32
}

pub fn is_decided(score: i32) -> bool {
    score.abs() >= LATEST_WIN
}

/// The cells where the next piece can land.
pub fn playable(position: &Position) -> u64 {
    (position.occupied().bits() + BOTTOM_ROW) & BOARD
}

pub fn column_cells(column: u32) -> u64 {
    ((1 << ROWS) - 1) << (column * STRIDE)
}

/// The empty cells that would give `seat` four in a line.
pub fn threats(position: &Position, seat: Seat) -> u64 {
    let pieces = position.pieces(seat).bits();
    let mut cells = (pieces << 1) & (pieces << 2) & (pieces << 3);
    for step in [STRIDE - 1, STRIDE, STRIDE + 1] {
        let two_before = (pieces << step) & (pieces << (2 * step));
        let two_after = (pieces >> step) & (pieces >> (2 * step));
        cells |= two_before & ((pieces << (3 * step)) | (pieces >> step));
        cells |= two_after & ((pieces >> (3 * step)) | (pieces << step));
    }
    cells & BOARD & !position.occupied().bits()
}

/// For a position that the search does not follow to its end.
pub fn guess(position: &Position) -> i32 {
    let prospects = |seat: Seat| {
        let count = |cells: u64| cells.count_ones() as i32;
        let own_rows = if seat == position.first_seat() { ODD_ROWS } else { !ODD_ROWS };
        let (pieces, threats) = (position.pieces(seat).bits(), threats(position, seat));
        let centre: i32 = CENTRAL_BLOCKS.iter().map(|block| count(pieces & block)).sum();
        centre + THREAT * count(threats) + THREAT_ON_OWN_ROW * count(threats & own_rows)
    };
    prospects(position.turn()) - prospects(position.turn().other())
}
