//! One face on both games. Every decision is the rules crates'.

mod bot;
pub mod notation;

use clap::ValueEnum;
use dots_move_log::Moves;
use dots_rules::{Dot, Grid, Seat, Standing};

pub use bot::Bot;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Dots,
    ConnectFour,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Dots => "Dots and Boxes",
            Self::ConnectFour => "Connect Four",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Edge(Dot, Dot),
    Column(u32),
}

impl Move {
    pub fn edge(grid: Grid, edge: dots_rules::Edge) -> Self {
        let (from, to) = grid.ends(edge);
        Self::Edge(from, to)
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub seat: Seat,
    pub made: Move,
    pub squares_closed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    Dots(Box<dots_rules::Position>),
    ConnectFour(connect_four_rules::Position),
}

/// A board and the moves that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    steps: Vec<Step>,
}

impl Game {
    pub fn dots(grid: Grid, first_seat: Seat) -> Self {
        Self { board: Board::Dots(Box::new(dots_rules::Position::new(grid, first_seat))), steps: Vec::new() }
    }

    pub fn connect_four(first_seat: Seat) -> Self {
        Self { board: Board::ConnectFour(connect_four_rules::Position::new(first_seat)), steps: Vec::new() }
    }

    pub fn replay(moves: &Moves, first_seat: Seat) -> Result<Self> {
        match moves {
            Moves::Dots { grid, edges } => {
                Self::dots(*grid, first_seat).then(edges.iter().map(|edge| Move::edge(*grid, *edge)))
            }
            Moves::ConnectFour { columns } => Self::connect_four(first_seat)
                .then(columns.iter().map(|column| Move::Column((*column).into()))),
        }
    }

    /// The game after its first `count` moves.
    pub fn rewound(&self, count: usize) -> Result<Self> {
        let first_seat = self.standing().first_seat;
        let empty = match &self.board {
            Board::Dots(position) => Self::dots(position.grid(), first_seat),
            Board::ConnectFour(_) => Self::connect_four(first_seat),
        };
        empty.then(self.steps.iter().take(count).map(|step| step.made))
    }

    /// The game just before `asker`'s last move.
    pub fn taken_back(&self, asker: Seat) -> Result<Self> {
        let first_seat = self.standing().first_seat;
        let count = match self.logged_moves() {
            Moves::Dots { grid, edges } => {
                dots_rules::log::take_back(grid, first_seat, edges, asker)?.move_count()
            }
            Moves::ConnectFour { columns } => {
                connect_four_rules::log::take_back(first_seat, &columns, asker)?.move_count()
            }
        };
        self.rewound(count as usize)
    }

    /// A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, next: Move) -> Result<()> {
        let (made, squares_closed) = match (&mut self.board, next) {
            (Board::Dots(position), Move::Edge(from, to)) => {
                let played = position.play(seat, from, to)?;
                (Move::edge(position.grid(), played.edge), played.squares_closed)
            }
            (Board::ConnectFour(position), Move::Column(column)) => {
                position.play(seat, column)?;
                (next, 0)
            }
            _ => return Err(Error::Failed(format!("{next} is not a move of {}.", self.kind().title()))),
        };
        self.steps.push(Step { seat, made, squares_closed });
        Ok(())
    }

    /// An edge that would close a square now.
    pub fn capture(&self) -> Option<Move> {
        let Board::Dots(position) = &self.board else { return None };
        let grid = position.grid();
        let square = grid.squares().find(|square| position.sides_drawn(*square) == 3)?;
        let edge = grid.sides(square).into_iter().find(|side| !position.is_drawn(*side))?;
        Some(Move::edge(grid, edge))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn kind(&self) -> Kind {
        match self.board {
            Board::Dots(_) => Kind::Dots,
            Board::ConnectFour(_) => Kind::ConnectFour,
        }
    }

    pub fn standing(&self) -> Standing {
        match &self.board {
            Board::Dots(position) => position.standing(),
            Board::ConnectFour(position) => position.standing(),
        }
    }

    pub fn logged_moves(&self) -> Moves {
        let made = self.steps.iter().map(|step| step.made);
        match &self.board {
            Board::Dots(position) => {
                let grid = position.grid();
                let edge =
                    |made| if let Move::Edge(from, to) = made { grid.edge(from, to).ok() } else { None };
                Moves::Dots { grid, edges: made.filter_map(edge).collect() }
            }
            Board::ConnectFour(_) => {
                let column =
                    |made| if let Move::Column(column) = made { column.try_into().ok() } else { None };
                Moves::ConnectFour { columns: made.filter_map(column).collect() }
            }
        }
    }

    fn then(mut self, moves: impl Iterator<Item = Move>) -> Result<Self> {
        for next in moves {
            self.play(self.standing().turn, next)?;
        }
        Ok(self)
    }
}
