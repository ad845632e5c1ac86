//! Who looks at a match. In a game with secrets, each viewer sees another board.

use crate::{Error, Result, Seat, json};

/// Whose hidden moves lie face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// Nobody's.
    Spectator,
    /// This seat's.
    Seat(Seat),
    /// Everyone's. It is for saving a local match, and never for showing one.
    Referee,
}

impl Viewer {
    pub(crate) fn sees(self, seat: Seat) -> bool {
        self == Self::Referee || self == Self::Seat(seat)
    }
}

/// The secret behind all of a device's hidden moves on chain. Whoever has it can read them. It signs nothing.
#[derive(Clone)]
pub struct CardKey(pub [u8; 32]);

impl CardKey {
    /// From 64 hex digits.
    pub fn parse(text: &str) -> Result<Self> {
        json::bytes(text.trim()).map(Self).ok_or_else(|| Error::bad_input("A card key is 64 hex digits."))
    }
}

/// What [opens](crate::State::opened) a match on chain as one of its players.
pub struct SeatKey<'a> {
    /// The match's contract.
    pub address: &'a str,
    /// The player's seat.
    pub seat: Seat,
    /// Their device's key.
    pub key: CardKey,
}
