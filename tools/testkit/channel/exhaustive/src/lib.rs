//! The real referee and the real [`dots_channel::Player`] against every order of a cheat's acts, with `stateright`.
//!
//! A match begins with its channel open. The cheat may send any turn, or start of one, that continues the seat's
//! line, with any word about a draw. It may make any call for which it has the signatures, and learns the seat's as
//! soon as they are in a message or a transaction. The seat's own transaction lands at any later step. The seat's
//! user draws the first free edge; on 2x2 dots all edges are alike, so that loses little. There the cheat draws any
//! edge, and on 3x2 dots the middle one or the first free one of either square.
//!
//! # Time
//!
//! The referee compares the time with nothing but its deadline, and the player's waits only put a transaction off. So
//! a step takes no time, the player is asked both before and after its waits, and time passes in three jumps:
//!
//! - Once, as the clock starts, by the answer window less one allowance, whatever the seat has left undone.
//! - To the last second before the deadline, once the seat is *idle*: it has read the contract, has nothing on its way,
//!   asks within 20 seconds for nothing that the contract would take, and its user has no move. That is what acting in
//!   time means here.
//! - From that second past the deadline, whatever has happened in it.
//!
//! The user of an unranked match may also be late until both have moved, as the rules allow.

mod cheat;
mod ledger;
mod model;
mod scope;
mod seat;
mod table;

pub use model::{Report, check};
pub use scope::{Draw, Flaw, Scope};
