//! The rules of Dots and Boxes, for the contract, the bots and the browser alike.
//!
//! Two seats take turns joining adjacent dots. Closing a square scores it and keeps the turn. The
//! game ends when every edge is drawn. A move is the five [`systems`], run in order on a [`Position`].
//!
//! ```
//! use dots_rules::{Finish, Grid, Position, Seat};
//!
//! let mut position = Position::new(Grid::new(2, 2)?, Seat::Zero);
//! for (from, to) in [((0, 0), (1, 0)), ((0, 0), (0, 1)), ((1, 1), (1, 0)), ((0, 1), (1, 1))] {
//!     position.play(position.turn(), from, to)?;
//! }
//! assert_eq!(position.finish(), Some(Finish::Won(Seat::One)));
//! # Ok::<(), dots_rules::Refusal>(())
//! ```
#![no_std]
#![warn(missing_docs)]

mod bits;
mod grid;
pub mod log;
mod packing;
mod position;
pub mod systems;
mod variants;

pub use dots_table_rules::{Finish, Seat, Standing, Status};
pub use grid::{Dot, Edge, Grid, MAX_DOTS, MAX_EDGES, MAX_SQUARES, MIN_DOTS, Square};
pub use position::Position;
pub use systems::Move;

dots_table_rules::refusals! {
    /// Why the rules refuse a board or a move.
    pub enum Refusal {
        /// The match is over.
        GameOver = 100,
        /// It is the other player's turn.
        NotYourTurn = 102,
        /// That dot is off the board.
        OutOfBounds = 200,
        /// An edge joins two dots side by side or one above the other.
        NotAdjacent = 201,
        /// That edge is already drawn.
        EdgeDrawn = 202,
        /// A board has 2 to 32 dots each way.
        InvalidGridSize = 203,
        /// That square is off the board.
        InvalidSquare = 204,
    }
}
