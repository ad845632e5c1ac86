//! What every 1v1 game here shares around its board: seats, the clock, offers, delegates and the
//! outcome.
//!
//! A game describes its board as a [`Standing`]; the [`Referee`] decides who may move and how else
//! the match can end. Time is always an argument, in seconds, so the contracts pass the ledger's and
//! a local match passes the device's.
//!
//! ```
//! use dots_table_rules::{Referee, Seat, Standing, Status, Terms};
//!
//! let mut referee = Referee::new(Terms::new(Some(60), false)?, 1_000);
//! let standing = Standing::opening(Seat::Zero);
//! referee.claim_timeout(standing, 1_061)?;
//! assert_eq!(referee.status(standing), Status::Aborted);
//! # Ok::<(), dots_table_rules::Refusal>(())
//! ```
#![cfg_attr(not(feature = "typescript"), no_std)]

mod delegate;
mod offer;
mod outcome;
mod packing;
mod referee;
mod refusal;
mod seat;
mod standing;
mod terms;

pub use delegate::{Delegate, Key, Signer};
pub use offer::{Agreement, Offer, OfferKind};
pub use outcome::{Ending, Series, Status};
pub use referee::Referee;
pub use refusal::Refusal;
pub use seat::Seat;
pub use standing::{Finish, Standing};
pub use terms::{MAX_MOVE_SECONDS, MIN_MOVE_SECONDS, Terms};
