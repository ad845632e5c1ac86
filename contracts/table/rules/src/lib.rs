//! What every 1v1 game here shares around its board: seats, the clock, offers, delegates, the
//! channel, the pool and the outcome.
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
#![warn(missing_docs)]

mod domain;
mod line;
mod outcome;
mod packing;
mod referee;
mod refusal;
mod seat;
mod standing;
mod statement;
mod terms;

pub use domain::domain_parts;
pub use line::Line;
pub use outcome::{Ending, Finish, Series, Status};
pub use referee::Referee;
pub use referee::channel::{ANSWER_SECONDS, NO_EXPIRY, Stage, revision_after_post};
pub use referee::delegate::{Delegate, Key, Signer};
pub use referee::offer::{Agreement, Offer, OfferKind};
pub use referee::pool::ABANDONED_SECONDS;
pub use refusal::Refusal;
pub use seat::Seat;
pub use standing::Standing;
pub use statement::Statement;
pub use terms::{MAX_MOVE_SECONDS, MIN_MOVE_SECONDS, Terms};
