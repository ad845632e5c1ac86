//! Instant play: turns that are signed off chain, and settled by the contract.
//!
//! A [`Player`] is told what its user does, what the relay brings and what the contract stores. It says what to
//! save ([`Player::record`]), what to send ([`Player::message`]) and what to submit ([`Player::next`]). Its shell
//! must keep one rule: **save the record before anything is sent or submitted**. A [`Spectator`] listens,
//! and can rescue a seat that has lost its record. A [`Tower`] defends players who are away, within a [`Budget`].
//!
//! Some words recur. A seat's *line* is the one sequence of moves that it has committed to. To *post* is to give the
//! contract a log that both seats have signed. A log's *rank* is its number of turns, and the contract takes a log only
//! if it *outranks* the stored one. A *retreat* is the reason why a match left the relay for the chain.
//!
//! In a *pooled* match, which an arena seats again and again, a seat may also resign off chain and keep a clock for the
//! whole game. [`Closing`] gets its stakes paid out. [`live`] has the games that no contract judges, the lobby in which
//! players find each other, and the handshake by which two keys start a rated game.
//!
//! Nothing here reads a clock or a network. Times are Unix seconds, by the ledger's clock, unless named otherwise.
#![cfg_attr(not(feature = "typescript"), no_std)]
#![warn(missing_docs)]

extern crate alloc;

mod budget;
mod closing;
mod contact;
mod due_call;
mod evidence;
mod game_clock;
mod keys;
pub mod live;
mod message;
mod player;
mod record;
mod spectator;
mod tower;
mod view;
mod waits;

pub use budget::{Budget, Caps};
pub use closing::{Closing, ClosingStep};
pub use due_call::{DueCall, Purpose};
pub use keys::Site;
pub use message::MAX_MESSAGE_BYTES;
pub use player::Player;
pub use record::Record;
pub use spectator::Spectator;
pub use tower::Tower;
