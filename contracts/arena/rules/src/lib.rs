//! The arena's arithmetic, its shared lists, and the terms and budgets of live games.
//!
//! Each type here is stored as its own bytes, so its size never changes: numbers are little-endian,
//! and fields follow each other without padding.
#![no_std]
#![warn(missing_docs)]

mod length;
mod lifetime;
mod live_account;
mod live_refusal;
mod live_terms;
mod lobby;
mod rating;
mod top_list;

pub use length::longest_match_seconds;
pub use lifetime::{DAY_LEDGERS, RENEWED_LEDGERS, StakeLifetime, key_lifetime_ledgers, live_game_ledgers};
pub use live_account::{LiveAccount, MAX_KEY_SECONDS, MAX_LIVE_GAMES};
pub use live_refusal::LiveRefusal;
pub use live_terms::{LiveSeat, LiveTerms, MAX_LIVE_MOVE_SECONDS, REST_SECONDS};
pub use lobby::{Id, LOBBY_SIZE, Lobby};
pub use rating::{FIRST_ELO, RATED_INTERVAL_SECONDS, Rating, Verdict};
pub use top_list::{Place, TOP_SIZE, TopList};

/// The most challenges or matches in one answer, which stays within the network's 16 KiB.
pub const PAGE: u32 = 20;
