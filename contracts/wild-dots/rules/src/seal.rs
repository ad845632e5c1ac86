//! What a seal is the SHA-256 of. The caller hashes, so that a contract can use its host's function.
//!
//! ```text
//!   0..16   "wild-dots-seal-1"
//!  16..72   the match's contract address, as its 56 letters
//!  72..76   the round, big-endian
//!  76, 77   the seat and the slot
//!  78       the card's code
//!  79..111  the salt
//! ```

use crate::{Card, Seat};

/// The letters of a contract's address.
pub const ADDRESS_LEN: usize = 56;
/// The bytes that are hashed.
pub const PREIMAGE_LEN: usize = 111;

/// A new match's round. Code in which [silence](crate::Position::silence) always loses counts from 0, so the round
/// tells a client which rule a match has: its state can gain no field for that.
pub const FIRST_ROUND: u32 = 1_000_000_000;

/// A seal, or a salt.
pub type Hash = [u8; 32];

/// Where a sealed card lies. A seal opens nowhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The match's contract address, as ASCII.
    pub address: [u8; ADDRESS_LEN],
    /// Rises whenever the hands are to be sealed anew.
    pub round: u32,
    /// Whose hand it is in.
    pub seat: Seat,
    /// Its place in the hand, 0 to 2.
    pub slot: u8,
}

impl Place {
    /// The bytes whose SHA-256 seals `card` here.
    pub fn preimage(&self, card: Card, salt: &Hash) -> [u8; PREIMAGE_LEN] {
        let mut bytes = [0; PREIMAGE_LEN];
        bytes[..16].copy_from_slice(b"wild-dots-seal-1");
        bytes[16..72].copy_from_slice(&self.address);
        bytes[72..76].copy_from_slice(&self.round.to_be_bytes());
        bytes[76..79].copy_from_slice(&[self.seat as u8, self.slot, card.code()]);
        bytes[79..].copy_from_slice(salt);
        bytes
    }
}
