//! The rules of Connect Four, for the contract, the bots and the browser alike.
//!
//! Two seats take turns dropping a piece into one of seven columns, six rows high. Four in a line
//! win. A move is the six [`systems`], run in order on a [`Position`].
//!
//! ```
//! use connect_four_rules::{Finish, Position, Seat};
//!
//! let mut position = Position::new(Seat::Zero);
//! for column in [3, 4, 3, 4, 3, 4, 3] {
//!     position.play(position.turn(), column)?;
//! }
//! assert_eq!(position.finish(), Some(Finish::Won(Seat::Zero)));
//! # Ok::<(), connect_four_rules::Refusal>(())
//! ```
#![no_std]
#![warn(missing_docs)]

mod bitboard;
pub mod log;
mod packing;
mod position;
pub mod systems;

pub use bitboard::{Bitboard, CELLS, COLUMNS, Cell, ROWS};
pub use dots_table_rules::{Finish, Seat, Standing, Status};
pub use position::Position;
pub use systems::Move;

dots_table_rules::refusals! {
    /// Why the rules refuse a move.
    pub enum Refusal {
        /// The match is over.
        GameOver = 100,
        /// It is the other player's turn.
        NotYourTurn = 102,
        /// Columns run from 0 to 6.
        InvalidColumn = 300,
        /// That column is full.
        ColumnFull = 301,
    }
}
