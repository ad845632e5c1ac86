//! The table that every 1v1 game sits at: two players, a clock, offers, delegates, a channel and the outcome.
//!
//! The decisions are the SDK-free [`Referee`](dots_table_rules::Referee)'s. A [`Table`] gives it the
//! ledger's time, turns addresses into seats, and publishes the events.
//!
//! A game embeds a [`PackedTable`] in its world and implements [`StoredMatch`]. That gives it [`storage`] and the entry
//! points of [`TableContract`], so it writes only its constructor, its move and its views. [`ChannelMatch`] and
//! [`ChannelContract`] add instant play, and [`PoolContract`] lets a host seat new players.
#![no_std]

mod channel;
mod contract;
mod host;
pub mod key;
mod lifetime;
mod pool;
pub mod storage;
mod stored_match;
mod table;
#[cfg(feature = "testutils")]
pub mod testutils;
mod values;
mod view;

pub use channel::Posted;
pub use contract::{ChannelContract, PoolContract, TableClient, TableContract};
pub use stored_match::{ChannelMatch, StoredMatch};
pub use table::{PackedTable, Table};
pub use values::{empty_vec, joined, pair};
