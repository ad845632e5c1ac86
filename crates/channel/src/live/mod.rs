//! Live games: a [`Lobby`] in which players pair up, and *casual* games, which need only keys and a relay.
//!
//! A *host* draws up [`Terms`], whose hash names a *room* on the relays. A *guest* asks for the other seat by signing
//! in that room, and the host seats the first that it hears. From then on each [`CasualPlayer`] signs the whole game
//! whenever it acts, and a [`CasualSpectator`] follows the two of them. No third party puts their actions in order, so
//! `merge` says which stands when two cross.
//!
//! A casual player has the same shell as a channel's, and the same rule: save the record before anything is sent.
//! Times are Unix milliseconds by the device's clock. Two devices need not agree on it.
//!
//! The room of a *rated* preset holds only a [`Handshake`], in which both keys sign an [`Offer`] for the arena's
//! `start`. The game is then a channel's.

mod bytes;
mod game;
mod greeting;
mod handshake;
mod line_up;
mod lobby;
mod merge;
mod message;
mod offer;
mod player;
mod preset;
mod record;
mod seek;
mod spectator;
mod terms;

pub use handshake::{Handshake, HandshakeStep};
pub use lobby::{Lobby, MAX_SEEKS, Pairing, Seeker};
pub use offer::{Account, Offer, OfferedSeat, Unfit};
pub use player::{CasualPlayer, Seating, SeatingStage};
pub use preset::{Preset, Rated};
pub use record::CasualRecord;
pub use spectator::CasualSpectator;
pub use terms::Terms;

/// An ed25519 public key.
pub type Key = [u8; 32];

/// The public key of this ed25519 seed.
pub fn key_of(secret: &[u8; 32]) -> Key {
    ed25519_dalek::SigningKey::from_bytes(secret).verifying_key().to_bytes()
}
