//! What two keys sign to start a live game.

use dots_table_rules::{Key, MIN_MOVE_SECONDS};
use zerocopy::IntoBytes as _;
use zerocopy::little_endian::{I128, U32, U64};
use zerocopy_derive::{FromBytes, Immutable, IntoBytes};

use crate::LiveRefusal;

/// The longest time for a move in a live game.
pub const MAX_LIVE_MOVE_SECONDS: u32 = 300;

/// A pooled match rests this long between a settlement and the next seating. `resign`, `play` and `offer` name no round,
/// so no signature for a transaction may last that long.
pub const REST_SECONDS: u64 = 10 * 60;

/// One side of [`LiveTerms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct LiveSeat {
    /// The player's address: 0 for an account or 1 for a contract, then its 32 bytes.
    pub player: Key,
    /// The ed25519 public key that the player has given the arena.
    pub key: [u8; 32],
    /// How many live games the player has started. Starting one voids all else that the key has offered.
    pub starts: U32,
}

/// The terms of a live game. They name no match, so that the sender can try another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct LiveTerms {
    /// Player one, who moves first, then player two.
    pub seats: [LiveSeat; 2],
    /// Dots each way, or 0 for Connect Four.
    pub board: u8,
    /// From each player.
    pub stake: I128,
    /// The time for each move, which the match enforces.
    pub move_seconds: U32,
    /// Each player's time for the whole game, or 0. Only the clients enforce it.
    pub game_seconds: U32,
    /// What each turn adds to that.
    pub increment_seconds: U32,
    /// The last Unix second at which the game may start.
    pub expires_at: U64,
}

impl LiveTerms {
    /// Each key signs these, joined and not hashed. `network` is the network's id, and `arena` the contract's.
    pub fn parts<'a>(&'a self, network: &'a [u8; 32], arena: &'a [u8; 32]) -> [&'a [u8]; 4] {
        [b"dots-live-terms-v1\0", network, arena, self.as_bytes()]
    }

    /// Checks what a live game asks beyond a challenge's board and stake.
    ///
    /// # Errors
    ///
    /// `SamePlayer`, `InvalidClock`, `InvalidGameClock` or `TermsExpired`.
    pub fn check(&self, now: u64) -> Result<(), LiveRefusal> {
        // No contract can prove time that was spent off chain, so no stake may rest on it.
        let may_have_game_clock = self.stake == 0;
        let game_clock_fits =
            if self.game_seconds == 0 { self.increment_seconds == 0 } else { may_have_game_clock };
        if self.seats[0].player == self.seats[1].player {
            Err(LiveRefusal::SamePlayer)
        } else if !(MIN_MOVE_SECONDS..=MAX_LIVE_MOVE_SECONDS).contains(&self.move_seconds.get()) {
            Err(LiveRefusal::InvalidClock)
        } else if !game_clock_fits {
            Err(LiveRefusal::InvalidGameClock)
        } else if now > self.expires_at.get() {
            Err(LiveRefusal::TermsExpired)
        } else {
            Ok(())
        }
    }
}
