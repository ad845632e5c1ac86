//! One Connect Four match.
//!
//! The rules are in `connect-four-rules`, the clock, offers and delegates in `dots-table`, and the
//! public types in `dots-interface`, which is the crate that other contracts should depend on.
#![no_std]

mod contract;
#[cfg(feature = "testutils")]
pub mod testutils;
mod view;
mod world;

pub use connect_four_interface::Error;
pub use contract::{ConnectFour, ConnectFourArgs, ConnectFourClient};
pub use world::World;
