//! The arena's arithmetic and its shared lists.
//!
//! Each type here is stored as its own bytes, so its size never changes: numbers are little-endian,
//! and fields follow each other without padding.
#![no_std]
#![warn(missing_docs)]

mod length;
mod lifetime;
mod lobby;
mod rating;
mod top_list;

pub use length::longest_match_seconds;
pub use lifetime::{DAY_LEDGERS, RENEWED_LEDGERS, StakeLifetime};
pub use lobby::{Id, LOBBY_SIZE, Lobby};
pub use rating::{FIRST_ELO, RATED_INTERVAL_SECONDS, Rating, Verdict};
pub use top_list::{Place, TOP_SIZE, TopList};

/// The most challenges or matches in one answer, which stays within the network's 16 KiB.
pub const PAGE: u32 = 20;
