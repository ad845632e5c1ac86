//! The rules of Wild Dots: Dots and Boxes in which each seat holds three sealed cards.
//!
//! A [`Position`] names the one [`Decision`] that is open, and takes an [`Action`] in answer. It may know a seat's
//! cards or hold them face down. A contract holds all of them face down, and checks each against its [`seal`].
//!
//! ```
//! use wild_dots_rules::{Action, Card, Decision, Grid, Mode, Position, Seat, FACE_DOWN};
//!
//! let grid = Grid::new(3, 3)?;
//! let mut position = Position::new(grid, Mode::Cards, Seat::Zero)?;
//! position.act(Seat::Zero, Action::Seal(FACE_DOWN))?;
//! position.act(Seat::One, Action::Seal([Some(Card::Veto), Some(Card::Pass), Some(Card::Mine(grid.square(0, 0)?))]))?;
//! position.act(Seat::Zero, Action::Edge(grid.edge((0, 0), (1, 0))?))?;
//! position.act(Seat::One, Action::Card(Card::Veto))?;
//! assert_eq!(position.board().move_count(), 0);
//! # Ok::<(), wild_dots_rules::Refusal>(())
//! ```
#![no_std]
#![warn(missing_docs)]

mod card;
pub mod log;
mod packing;
mod position;
mod reducer;
mod ruleset;
pub mod seal;
mod view;

pub use card::{Card, FACE_DOWN, HAND, Hand, Picks};
pub use dots_rules::{Edge, Finish, Grid, Seat, Square, Standing};
pub use position::{Action, Answerable, Blast, Decision, MAX_DOTS, Position};
pub use ruleset::{Character, Mode, Ruleset};
pub use view::{LastTurn, View};

dots_table_rules::refusals! {
    /// Why the rules refuse a board or an action.
    pub enum Refusal {
        /// The match is over.
        GameOver = 100,
        /// It is the other player's turn.
        NotYourTurn = 102,
        /// That dot is off the board.
        OutOfBounds = 600,
        /// An edge joins two dots side by side or one above the other.
        NotAdjacent = 601,
        /// That edge is already drawn.
        EdgeDrawn = 602,
        /// A board of Wild Dots has 2 to 8 dots each way.
        InvalidGridSize = 603,
        /// That square is off the board.
        InvalidSquare = 604,
        /// Pick a character first.
        PickFirst = 605,
        /// Seal three cards first.
        SealFirst = 606,
        /// Answer your opponent's card first, or allow it.
        AnswerFirst = 607,
        /// There is no character to pick and no hand to seal now.
        AlreadyChosen = 608,
        /// There is nothing here that this can answer.
        NothingToAnswer = 609,
        /// You hold no such card.
        CardNotHeld = 610,
        /// That card has been played already.
        CardSpent = 611,
        /// You may play only two of Pass, Shield and Veto.
        InvalidHand = 612,
        /// A Mine goes off only on a square that your opponent owns.
        NotTheirSquare = 613,
        /// A vetoed turn may not begin with the same edge.
        EdgeVetoed = 614,
        /// A Pass takes the place of a whole turn, while edges are left.
        CannotPass = 615,
        /// That Mine cannot be shielded.
        CannotShield = 616,
        /// That card and salt do not open this seal.
        WrongSalt = 617,
        /// That seal is your opponent's.
        CopiedSeal = 618,
        /// A hand's slots are 0, 1 and 2.
        InvalidSlot = 619,
    }
}

impl From<dots_rules::Refusal> for Refusal {
    fn from(refusal: dots_rules::Refusal) -> Self {
        use dots_rules::Refusal as Dots;
        match refusal {
            Dots::GameOver | Dots::EdgeDrawn => Self::EdgeDrawn,
            Dots::NotYourTurn => Self::NotYourTurn,
            Dots::OutOfBounds => Self::OutOfBounds,
            Dots::NotAdjacent => Self::NotAdjacent,
            Dots::InvalidGridSize => Self::InvalidGridSize,
            Dots::InvalidSquare => Self::InvalidSquare,
        }
    }
}
