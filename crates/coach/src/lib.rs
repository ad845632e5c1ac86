//! A coach: it says why a move is good, finds the mistakes of a game, and sets exercises.
//!
//! Every sentence is worked out from the position, by the rules and the solvers. What it says of best play
//! has been proved; where the search does not reach, it says so, and calls an estimate an estimate.
//!
//! ```
//! use dots_match::{Board, Budget, GameInfo, Seat, notation};
//!
//! let empty = Board::new(GameInfo::named("connect-four")?, None, Seat::Zero)?;
//! let review = dots_coach::review(&empty.after_turn(&notation::moves("a", &empty)?)?, Budget::DEFAULT)?;
//! assert_eq!(review.values, [Some(1), Some(-1)]);
//! assert_eq!(review.mistakes[0].better.to_string(), "d");
//! # Ok::<(), dots_match::Error>(())
//! ```
#![cfg_attr(not(feature = "typescript"), no_std)]
#![warn(missing_docs)]

extern crate alloc;

mod connect_four;
mod dots;
mod estimate;
mod meter;
mod report;
mod review;
mod summary;
mod tutor;
mod wild_dots;

/// What std's prelude would bring.
mod prelude {
    pub use alloc::string::{String, ToString};
    pub use alloc::{format, vec, vec::Vec};
}

use dots_match::games;

pub use dots::{Exercise, PUZZLES, lessons, puzzle};
pub use report::{Mistake, Report};
pub use review::{PLAYERS, judge, review, review_match};
pub use tutor::explain;

/// The games that have a coach. A new one adds its module above, and itself here.
const TUTORS: &[tutor::Finder] =
    &[tutor::of::<games::Dots>, tutor::of::<games::ConnectFour>, tutor::of::<games::WildDots>];
