//! One Wild Dots match.
//!
//! The rules are in `wild-dots-rules`, the clock, offers and delegates in `dots-table`, and the public types in
//! `dots-interface`. This crate adds the seals.
#![no_std]
#![expect(clippy::too_many_arguments, reason = "the constructor takes each term of the match by name")]

mod contract;
mod input;
mod seals;
#[cfg(feature = "testutils")]
pub mod testutils;
mod view;
mod world;

pub use contract::{WildDots, WildDotsArgs, WildDotsClient};
pub use wild_dots_interface::Error;
pub use world::World;
