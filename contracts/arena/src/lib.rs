//! The arena: players find each other, stake one token on a match, and earn a rating.
//!
//! ```text
//! challenge ──> Open ──accept──> Accepted ──settle──> Settled ──┐
//!                 └────cancel──> Cancelled ─────────────────────┴──> credit ──withdraw──> the player
//!
//! set_key ──> budget ──start──> a round of a pooled match ──conclude or settle──> budget, and the rest credit
//! ```
//!
//! A transaction declares the entries and bytes that it will touch when it is simulated, and fails if
//! they differ when it lands. So no key here depends on a counter that someone else can move, every
//! entry keeps one size, and no read or write depends on what a shared list holds.
//!
//! The public types are in `dots-interface`, which is the crate that other contracts should depend on.
#![no_std]
#![expect(clippy::too_many_arguments, reason = "a challenge takes each of its terms by name")]

mod board;
mod budget;
mod contract;
mod funds;
mod id;
mod lifecycle;
mod live;
mod live_view;
mod pool;
mod record;
mod settlement;
mod storage;
mod terms;
#[cfg(feature = "testutils")]
pub mod testutils;
mod view;

pub use arena_interface::Error;
pub use contract::{Arena, ArenaArgs, ArenaClient};
