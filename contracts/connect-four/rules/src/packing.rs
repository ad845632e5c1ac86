//! A position as 20 bytes.
//!
//! ```text
//!  0      format version, 1
//!  1      the seat that started
//!  2      the seat on turn
//!  3      0 going on, 1 won by the seat on turn, 2 drawn
//!  4..12  seat 0's bitboard, little-endian
//! 12..20  seat 1's bitboard
//! ```

use crate::{Bitboard, Finish, Position, Seat};

const VERSION: u8 = 1;

impl Position {
    /// The bytes of every packed position.
    pub const PACKED_LEN: usize = 20;

    /// The bytes that the contract stores.
    pub fn pack(&self) -> [u8; Self::PACKED_LEN] {
        let finish = match self.finish {
            None => 0,
            Some(Finish::Won(_)) => 1,
            Some(Finish::Drawn) => 2,
        };
        let mut bytes = [0; Self::PACKED_LEN];
        bytes[..4].copy_from_slice(&[VERSION, self.first_seat as u8, self.turn as u8, finish]);
        bytes[4..12].copy_from_slice(&self.pieces[0].bits().to_le_bytes());
        bytes[12..].copy_from_slice(&self.pieces[1].bits().to_le_bytes());
        bytes
    }

    /// None for another version, a field out of range, or pieces that overlap, float or are off the board.
    pub fn unpack(bytes: &[u8; Self::PACKED_LEN]) -> Option<Self> {
        let [VERSION, first_seat, turn, finish, ref bitboards @ ..] = *bytes else { return None };
        let turn = Seat::from_number(turn.into())?;
        let zero = u64::from_le_bytes(*bitboards.first_chunk()?);
        let one = u64::from_le_bytes(*bitboards.last_chunk()?);
        let position = Self {
            pieces: [Bitboard::from_bits(zero), Bitboard::from_bits(one)],
            first_seat: Seat::from_number(first_seat.into())?,
            turn,
            finish: match finish {
                0 => None,
                1 => Some(Finish::Won(turn)),
                2 => Some(Finish::Drawn),
                _ => return None,
            },
        };
        (zero & one == 0 && position.occupied().is_stacked()).then_some(position)
    }
}
