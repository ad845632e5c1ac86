//! A position as bytes, of one length for a given grid. Integers are little-endian.
//!
//! ```text
//!  0      format version, 1
//!  1, 2   width and height in dots
//!  3      bit 0: the seat that started; bit 1: the seat on turn
//!  4..16  move count, two scores, two longest chains, this turn's chain (u16 each)
//! 16..    a bit for each edge: drawn; then, from the next byte, a bit for each square: seat 1's
//! ```

use crate::{Grid, MAX_EDGES, MAX_SQUARES, Position, Seat};

const VERSION: u8 = 1;
const HEADER_LEN: usize = 16;

fn bitboard_lens(grid: Grid) -> (usize, usize) {
    (grid.edge_count().div_ceil(8) as usize, grid.square_count().div_ceil(8) as usize)
}

impl Position {
    /// The bytes of a packed position on the largest grid.
    pub const MAX_PACKED_LEN: usize = HEADER_LEN + MAX_EDGES.div_ceil(8) + MAX_SQUARES.div_ceil(8);

    /// Writes into the start of `buffer`, and gives the part written.
    pub fn pack<'a>(&self, buffer: &'a mut [u8; Self::MAX_PACKED_LEN]) -> &'a [u8] {
        buffer[0] = VERSION;
        buffer[1] = self.grid.width() as u8;
        buffer[2] = self.grid.height() as u8;
        buffer[3] = self.first_seat as u8 + 2 * self.turn as u8;
        [buffer[4], buffer[5]] = self.move_count.to_le_bytes();
        [buffer[6], buffer[7]] = self.score[0].to_le_bytes();
        [buffer[8], buffer[9]] = self.score[1].to_le_bytes();
        [buffer[10], buffer[11]] = self.longest_chain[0].to_le_bytes();
        [buffer[12], buffer[13]] = self.longest_chain[1].to_le_bytes();
        [buffer[14], buffer[15]] = self.chain.to_le_bytes();
        let (edges_len, squares_len) = bitboard_lens(self.grid);
        let squares_at = HEADER_LEN + edges_len;
        let end = squares_at + squares_len;
        buffer[HEADER_LEN..squares_at].copy_from_slice(&self.drawn.0[..edges_len]);
        buffer[squares_at..end].copy_from_slice(&self.closed_by_one.0[..squares_len]);
        &buffer[..end]
    }

    /// None for another version, a wrong length or a count out of range. The bitboards are not
    /// rescanned; to check a position from an untrusted source, replay its log.
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (header, bitboards) = bytes.split_first_chunk::<HEADER_LEN>()?;
        let [VERSION, width, height, seats @ 0..=3, ..] = *header else { return None };
        let grid = Grid::new(width.into(), height.into()).ok()?;
        let (edges_len, squares_len) = bitboard_lens(grid);
        if bitboards.len() != edges_len + squares_len {
            return None;
        }
        let count = |at: usize, most: u32| {
            Some(u16::from_le_bytes([header[at], header[at + 1]])).filter(|count| u32::from(*count) <= most)
        };
        let squares = grid.square_count();
        let mut position = Self::new(grid, Seat::BOTH[usize::from(seats % 2)]);
        position.turn = Seat::BOTH[usize::from(seats / 2)];
        position.move_count = count(4, grid.edge_count())?;
        position.score = [count(6, squares)?, count(8, squares)?];
        position.longest_chain = [count(10, squares)?, count(12, squares)?];
        position.chain = count(14, squares)?;
        position.drawn.0[..edges_len].copy_from_slice(&bitboards[..edges_len]);
        position.closed_by_one.0[..squares_len].copy_from_slice(&bitboards[edges_len..]);
        Some(position)
    }
}
