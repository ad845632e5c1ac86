//! Players for Dots and Boxes, Connect Four and Wild Dots, and an exact solver for the first two.
//!
//! A bot is a pure function of the position, a seed and a [`Budget`]. It reads no clock, so the same
//! arguments give the same move on every machine, and in Wasm.
//!
//! ```
//! use dots_bots::{Budget, dots};
//! use dots_rules::{Grid, Position, Seat};
//!
//! let mut position = Position::new(Grid::new(3, 3)?, Seat::Zero);
//! assert_eq!(dots::solve(&position, Budget::DEFAULT, |_| {})?.value, 2);
//!
//! while let Some(edge) = dots::choose(&position, dots::Level::Expert, 7) {
//!     position.play_edge(edge)?;
//! }
//! assert_eq!([position.score(Seat::Zero), position.score(Seat::One)], [3, 1]);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
#![no_std]
#![warn(missing_docs)]

extern crate alloc;

mod budget;
mod chance;
pub mod connect_four;
pub mod dots;
mod level;
mod progress;
mod table;
pub mod wild_dots;

pub use budget::Budget;
pub use level::UnknownLevel;
pub use progress::{Progress, Unsolved};
