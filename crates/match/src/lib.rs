//! A 1v1 match off chain, for the plugin and the browser alike.
//!
//! Each game implements [`Game`] in [`games`], and has a [`GameInfo`] in [`GAMES`]. A [`Board`] is any game's position
//! and the moves that led to it. A [`State`] adds the players and the clock; it comes from a contract, a file or a
//! [`LocalMatch`]. An [`Action`] changes a local match, or becomes the [`Call`]s that change one on chain.
//! A match gives out only what one [`Viewer`] may see, so no caller has a hand to hide.
//! Nothing here reads a clock or a network.
//!
//! ```
//! use dots_match::{Action, Board, GameInfo, LocalMatch, Seat, Terms, Viewer, notation};
//!
//! let board = Board::new(GameInfo::named("dots")?, Some(notation::size("3×3")?), Seat::Zero)?;
//! let moves = notation::moves("A1 to B1", &board)?;
//! let mut local = LocalMatch::new(board, Terms::CASUAL, 0);
//! local.act(Seat::Zero, &Action::Play(moves), None, 0)?;
//! assert_eq!(local.state(Viewer::Spectator, 0)?.turn(), Some(Seat::One));
//! # Ok::<(), dots_match::Error>(())
//! ```
#![cfg_attr(not(feature = "typescript"), no_std)]
#![warn(missing_docs)]

extern crate alloc;

mod action;
pub mod arena;
mod board;
mod call;
mod channel;
mod clock;
mod error;
mod game;
pub mod games;
pub mod json;
mod local;
mod names;
pub mod notation;
mod outcome;
mod scanner;
mod search;
mod situation;
mod state;
mod stored;
mod token;
mod viewer;
pub mod wire;

/// What std's prelude would bring.
mod prelude {
    pub use alloc::string::{String, ToString};
    pub use alloc::{boxed::Box, format, vec, vec::Vec};
}

pub use action::Action;
pub use board::{Board, MAX_MOVES};
pub use call::{Argument, Call};
pub use channel::{AgreedDraw, Channel, Retreat};
pub use clock::{Clock, GameClock, LAG_MS, TimeControl};
pub use dots_bots::Budget;
pub use dots_rules::{Dot, Grid};
pub use dots_table_rules::{
    ANSWER_SECONDS, Ending, Finish, Line, NO_EXPIRY, Offer, OfferKind, Refusal, Seat, Series, Stage,
    Standing, Status, Terms,
};
pub use error::{Error, Result};
pub use game::{Contract, Facts, Game, Labels, Secret, Setup, Step, Turns};
pub use games::{GAMES, GameInfo, Move, Position, book};
pub use local::LocalMatch;
pub use outcome::{Outcome, Reason};
pub use search::{Bot, LosingMove, Review, Solution, Solved};
pub use situation::{MatchResult, Progress, Situation};
pub use state::{Delegate, Ruling, State, Table};
pub use token::Token;
pub use viewer::{CardKey, SeatKey, Viewer};
