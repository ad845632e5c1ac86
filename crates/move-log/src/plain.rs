//! A log as plain data, in the rules crates' own types.

use alloc::string::String;
use alloc::vec::Vec;

use dots_match::games::{connect_four, dots};
use dots_match::{Move, State};

use crate::write::File;
use crate::{Edge, Ending, Error, Grid, Seat};

/// A game's moves, in the order played. The rules decide who made each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// A game of Dots and Boxes.
    Dots {
        /// The board's size.
        grid: Grid,
        /// The edges drawn.
        edges: Vec<Edge>,
    },
    /// A game of Connect Four.
    ConnectFour {
        /// The columns played, 0 to 6.
        columns: Vec<u8>,
    },
}

impl Moves {
    /// The game's name in the file.
    pub fn game(&self) -> &'static str {
        match self {
            Self::Dots { .. } => dots::GAME.name,
            Self::ConnectFour { .. } => connect_four::GAME.name,
        }
    }
}

/// One game, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveLog {
    /// The game and its moves.
    pub moves: Moves,
    /// The seat that started.
    pub first_seat: Seat,
    /// Any text, control characters included: escape it for display.
    pub match_id: Option<String>,
    /// By seat. Any text, like `match_id`.
    pub players: Option<[String; 2]>,
    /// How the game ended. A log read from a file has one whenever its moves finish the game, unless the
    /// file calls that provisional. Only [`write`](crate::write) writes that mark.
    pub ending: Option<Ending>,
}

impl MoveLog {
    /// A log with nothing but moves.
    pub fn new(moves: Moves, first_seat: Seat) -> Self {
        Self { moves, first_seat, match_id: None, players: None, ending: None }
    }

    /// As [`read`](crate::read), for the two games that [`Moves`] can hold.
    pub fn read(bytes: &[u8], grid: Option<Grid>) -> Result<Self, Error> {
        let State { board, match_id, players, ending, .. } = crate::read(bytes, grid)?;
        let moves = match board.size() {
            Some(grid) if *board.game() == dots::GAME => {
                Moves::Dots { grid, edges: dots::edges(grid, board.steps()) }
            }
            _ if *board.game() == connect_four::GAME => {
                Moves::ConnectFour { columns: connect_four::columns(board.steps()) }
            }
            _ => return Err(Error::BadField { name: "game", expected: r#""dots" or "connect-four""# }),
        };
        Ok(Self { moves, first_seat: board.standing().first_seat, match_id, players, ending })
    }

    /// As [`write`](crate::write). It does not check that the moves are legal.
    pub fn write(&self) -> String {
        let (size, moves) = match &self.moves {
            Moves::Dots { grid, edges } => {
                (Some(*grid), edges.iter().map(|edge| dots::as_move(*grid, *edge)).collect())
            }
            Moves::ConnectFour { columns } => {
                (None, columns.iter().map(|column| Move::Column((*column).into())).collect())
            }
        };
        let Self { first_seat, match_id, players, ending, .. } = self.clone();
        File {
            game: self.moves.game(),
            size,
            mode: None,
            moves,
            first_seat,
            match_id,
            players,
            ending,
            is_provisional: false,
        }
        .text()
    }
}
