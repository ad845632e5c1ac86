//! One Dots and Boxes match.
//!
//! The rules are in `dots-rules`, the clock, offers and delegates in `dots-table`, and the public
//! types in `dots-interface`, which is the crate that other contracts should depend on.
#![no_std]
#![expect(clippy::too_many_arguments, reason = "the constructor takes each term of the match by name")]

mod contract;
#[cfg(feature = "testutils")]
pub mod testutils;
mod view;
mod world;

pub use contract::{Dots, DotsArgs, DotsClient};
pub use dots_game_interface::Error;
pub use world::World;
