//! The table that both 1v1 games sit at: two players, a clock, offers, delegates, a channel and the outcome.
//!
//! The decisions are the SDK-free [`Referee`](dots_table_rules::Referee)'s. This crate gives it the
//! ledger's time, turns addresses into seats, and publishes the events. A game's world embeds a
//! [`PackedTable`], and its entry points call `require_auth` and then one method of [`Table`].
#![no_std]

mod channel;
pub mod key;
mod lifetime;
mod table;
#[cfg(feature = "testutils")]
pub mod testutils;
mod values;
mod view;

pub use channel::Posted;
pub use lifetime::Renewal;
pub use table::{PackedTable, Table};
pub use values::{empty_vec, pair};
