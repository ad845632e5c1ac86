//! What a room is for.

use alloc::vec::Vec;

use dots_match::{Board, Result, Seat, TimeControl};
use sha2::{Digest, Sha256};

use super::bytes::Reader;
use super::{Key, Preset};

const ROOM_TAG: &[u8] = b"dots-live-room-v1\0";

/// A host's offer of a game. The host has seat 0, and the guest seat 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub(super) host: Key,
    nonce: [u8; 16],
    pub(super) preset: Preset,
    /// Empty, as the room's first game begins.
    pub(super) board: Board,
    pub(super) control: Option<TimeControl>,
}

impl Terms {
    /// A host never uses a `nonce` twice. Without a `first_seat`, the nonce picks who starts.
    ///
    /// # Errors
    /// As [`Preset::checked`].
    pub fn new(host: Key, nonce: [u8; 16], preset: &Preset, first_seat: Option<Seat>) -> Result<Self> {
        let preset = preset.checked()?;
        let first_seat = first_seat.unwrap_or(Seat::BOTH[usize::from(nonce[0] & 1)]);
        Ok(Self { host, nonce, board: preset.board(first_seat)?, control: preset.control()?, preset })
    }

    /// The room's name. It is a hash of the terms, so a link proves who the host is and what is played.
    pub fn room(&self) -> [u8; 32] {
        Sha256::new().chain_update(ROOM_TAG).chain_update(self.to_bytes()).finalize().into()
    }

    /// What is played.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// The host's key, the nonce, the seat that starts, and the preset.
    pub fn to_bytes(&self) -> Vec<u8> {
        let first_seat = [self.board.standing().first_seat as u8];
        [&self.host[..], &self.nonce, &first_seat, &self.preset.to_bytes()].concat()
    }

    /// None unless [`Self::to_bytes`] wrote them.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let (host, nonce, first_seat) = (reader.array()?, reader.array()?, reader.seat()?);
        Self::new(host, nonce, &Preset::from_bytes(reader.0)?, Some(first_seat)).ok()
    }
}
