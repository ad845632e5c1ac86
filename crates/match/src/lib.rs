//! A 1v1 match off chain, for the plugin and the browser alike.
//!
//! A [`Game`] is one entry of [`GAMES`], with its [`Rules`]. A [`Board`] is any game's position and the
//! moves that led to it. A [`State`] adds the players and the clock; it comes from a contract, a file or a
//! [`LocalMatch`]. An [`Action`] changes a local match, or becomes the [`Call`]s that change one on chain.
//! Nothing here reads a clock or a network.
//!
//! ```
//! use dots_match::{Action, Board, Game, LocalMatch, Seat, Terms, notation};
//!
//! let board = Board::new(Game::named("dots")?, Some(notation::size("3×3")?), Seat::Zero)?;
//! let moves = notation::moves("A1 to B1", &board)?;
//! let mut local = LocalMatch::new(board, Terms::CASUAL, 0);
//! local.act(Seat::Zero, &Action::Play(moves), None, 0)?;
//! assert_eq!(local.state(0).turn(), Some(Seat::One));
//! # Ok::<(), dots_match::Error>(())
//! ```
#![cfg_attr(not(feature = "typescript"), no_std)]
#![warn(missing_docs)]

extern crate alloc;

mod action;
pub mod agenda;
mod board;
pub mod book;
mod call;
mod channel;
mod error;
mod game;
pub mod games;
pub mod json;
mod local;
pub mod notation;
mod outcome;
mod state;
mod stored;

/// What std's prelude would bring.
mod prelude {
    pub use alloc::string::{String, ToString};
    pub use alloc::{boxed::Box, format, vec, vec::Vec};
}

pub use action::Action;
pub use board::{Board, MAX_MOVES, Move, Step, Turns};
pub use call::{Argument, Call};
pub use channel::{AgreedDraw, Channel, Retreat};
pub use dots_bots::Budget;
pub use dots_rules::{Dot, Grid};
pub use dots_table_rules::{
    Ending, Finish, Line, NO_EXPIRY, Offer, OfferKind, Refusal, Seat, Series, Stage, Standing, Status, Terms,
};
pub use error::{Error, Result};
pub use game::{Bot, Contract, Game, Labels, LosingMove, Review, Rules, Solution};
pub use games::wild_dots::{CardKey, Sleeve};
pub use games::{GAMES, Position};
pub use local::LocalMatch;
pub use outcome::{Outcome, Reason};
pub use state::{Delegate, Ruling, State, Table};
