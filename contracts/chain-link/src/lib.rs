//! Chain Link on chain. One deployment, with no admin, serves every player.
//!
//! Each player has one entry, holding their progress and their current run, and each day has one
//! leaderboard. Both keep one size for good. The rules are in `chain-link-rules`: every score here is
//! computed from paths, never taken from a caller.
#![no_std]

mod contract;
mod input;
mod leaderboard;
mod puzzle;
mod record;
mod storage;
mod view;

pub use chain_link_interface::Error;
pub use contract::{ChainLink, ChainLinkArgs, ChainLinkClient};
