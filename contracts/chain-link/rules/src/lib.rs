//! The rules of Chain Link, a one-player puzzle in which a path through neighbouring pieces clears
//! them (colours) or merges them (numbers).
//!
//! A [`Game`] is a pure function of its [`Config`], its seed and the paths played, so the contract,
//! the browser and a native program all reach the same board.
//!
//! ```
//! use chain_link_rules::*;
//!
//! // A 6x6 board of four colours, with loops, two goals and twenty moves.
//! let config = Config {
//!     width: 6,
//!     height: 6,
//!     adjacency: Adjacency::Four,
//!     mode: Mode::Colours(Colours {
//!         count: 4,
//!         loops: true,
//!         loop_refill: LoopRefill::SkipColour,
//!         goals: goals([(0, 15), (2, 15)])?,
//!     }),
//!     move_limit: Some(20),
//!     on_stuck: OnStuck::Shuffle,
//! };
//! let mut game = Game::new(config, 7)?;
//! assert_eq!(game.check(&[Cell::new(0, 0), Cell::new(2, 0)]), Err(Refusal::NotAdjacent));
//!
//! while let Some(path) = game.hint() {
//!     let events = game.link(&path)?;
//!     assert!(matches!(events[0], Event::Cleared { .. }));
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(not(feature = "typescript"), no_std)]
#![warn(missing_docs)]

mod board;
mod config;
mod event;
mod game;
mod hint;
mod packed;
pub mod presets;
mod random;
mod refusal;

pub use board::{Cell, MAX_CELLS};
pub use config::{
    Adjacency, Colours, Config, LoopRefill, MAX_COLOURS, MAX_GOAL, MAX_MOVE_LIMIT, MAX_RISES_AT, MAX_SIDE,
    MAX_STARTING_POWER, MIN_SIDE, Merge, Mode, Numbers, OnStuck, goals,
};
pub use event::{Event, Events, Status};
pub use game::trail::{MAX_PATH, Path, Preview};
pub use game::{Game, Goal};
pub use hint::HINT_STEPS_PER_CELL;
pub use packed::PACKED_BYTES;
pub use refusal::{ConfigError, Refusal};
