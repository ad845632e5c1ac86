//! Connect Four.

pub mod book;

use core::fmt::{self, Display, Formatter};

use connect_four_rules::{COLUMNS, Cell, Refusal, log};
use dots_bots::connect_four::{self as bots, Level, Solver};
use dots_bots::{Progress, Unsolved};
use serde::{Deserialize, Serialize};

use crate::error::from_refusal;
use crate::names;
use crate::prelude::*;
use crate::scanner::Scanner;
use crate::{
    Argument, Bot, Budget, Call, Contract, Error, Facts, Game, Labels, LosingMove, Result, Review, Seat,
    Solution, Solved, Standing, Step, Turns,
};

from_refusal!(Refusal);

/// A position of Connect Four.
pub type ConnectFour = connect_four_rules::Position;

/// A move: a column, from 0 at the left. It displays as a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column(pub u32);

impl Display for Column {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&names::letters(self.0).to_ascii_lowercase())
    }
}

/// What the contract keeps of a board.
#[derive(Clone, Deserialize)]
pub struct Stored {
    moves: Vec<Column>,
}

/// A board of Connect Four, as clients draw it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ConnectFourPosition {
    #[cfg_attr(feature = "typescript", ts(type = "'connect-four'"))]
    game: &'static str,
    #[serde(flatten)]
    turns: Turns,
    /// Columns, 0 to 6 from the left.
    moves: Vec<u8>,
    /// Where each of `moves` landed. Row 0 is the top.
    rows: Vec<u32>,
    /// Each cell's owner, row by row: cell (row, column) is at `row * 7 + column`.
    owners: Vec<Option<Seat>>,
    /// The places in `owners` of every piece in a winning line.
    winning_cells: Vec<u32>,
}

impl Game for ConnectFour {
    type Setup = ();
    type Move = Column;
    type Secret = ();
    type Stored = Stored;
    type Picture = ConnectFourPosition;

    const FACTS: Facts = Facts {
        name: "connect-four",
        title: "Connect Four",
        how_to_move: "A move is a column, a to g.",
        move_shape: "a column from 0 to 6",
        levels: &[Level::Easy.name(), Level::Medium.name(), Level::Hard.name(), bots::PERFECT],
        default_size: None,
        modes: &[],
        contract: Contract {
            play: "drop_piece",
            moves_per_call: 1,
            reset: Some("reset_game"),
            has_match_id: false,
        },
        refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
    };

    fn start((): (), first_seat: Seat) -> Result<Self> {
        Ok(Self::new(first_seat))
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, made: Column) -> Result<Step<Column>> {
        self.play(seat, made.0)?;
        Ok(Step { seat, made, squares_closed: 0 })
    }

    fn legal_moves(&self) -> Vec<Column> {
        (0..COLUMNS).filter(|column| { *self }.play(self.turn(), *column).is_ok()).map(Column).collect()
    }

    fn kept_by_takeback(&self, moves: &[Column], asker: Seat) -> Result<u32> {
        Ok(log::take_back(self.first_seat(), &Self::packed((), moves), asker)?.move_count())
    }

    fn choose(&self, bot: Bot) -> Option<Column> {
        if bot.level == bots::PERFECT {
            let choice = bots::choose_perfectly(self, book::current(), bot.seed, bot.budget)?;
            return Some(Column(choice.column));
        }
        bots::choose_with(self, bot.level.parse().ok()?, bot.seed, bot.budget).map(Column)
    }

    fn picture(&self, turns: Turns, steps: &[Step<Column>]) -> ConnectFourPosition {
        let (moves, mut replay) = (columns(steps), Self::new(self.first_seat()));
        let landings = moves.iter().filter_map(|column| replay.play(replay.turn(), (*column).into()).ok());
        ConnectFourPosition {
            game: Self::FACTS.name,
            turns,
            rows: landings.map(|played| played.cell.row).collect(),
            moves,
            owners: Cell::all().map(|cell| self.owner(cell)).collect(),
            winning_cells: self
                .winning_cells()
                .cells()
                .map(|cell| cell.row * COLUMNS + cell.column)
                .collect(),
        }
    }

    fn labels(&self) -> Labels {
        Labels { columns: (0..COLUMNS).map(|column| Column(column).to_string()).collect(), rows: Vec::new() }
    }

    /// A letter, or the contract's number, either of them after the word `column`.
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Column>>> {
        let _ = text.word("column") || text.word("col");
        let letter = text.attempt(|ahead| ahead.lettered_column().filter(|column| *column < COLUMNS));
        let column = letter.or_else(|| text.number())?;
        Some(match { *self }.play(self.turn(), column) {
            // The contract's own words know nothing of the letters on a board.
            Err(refusal @ Refusal::InvalidColumn) => Err(Error::Refused {
                reason: refusal.name(),
                code: refusal.code(),
                message: format!("{column}: Columns run from a to g. Bare numbers count from 0, so g is 6."),
            }),
            _ => Ok(vec![Column(column)]),
        })
    }

    fn constructor((): (), [one, two]: [Argument; 2], _: &str) -> Call {
        Call::new(Call::CONSTRUCTOR).with("player_one", one).with("player_two", two)
    }

    fn with_moves(call: Call, mover: Argument, moves: &[Column], _: &mut Option<()>) -> Result<Call> {
        Ok(call.with("player", mover).with("column", Argument::U32(moves[0].0)))
    }

    fn restore(stored: &Stored) -> Option<((), Vec<Column>)> {
        Some(((), stored.moves.clone()))
    }

    fn packed((): (), moves: &[Column]) -> Vec<u8> {
        moves.iter().map(|column| column.0 as u8).collect()
    }

    fn unpacked((): (), packed: &[u8]) -> Vec<Column> {
        packed.iter().map(|column| Column((*column).into())).collect()
    }

    fn in_numbers(Column(column): Column) -> Option<String> {
        Some(format!("column {column}"))
    }

    /// With the book it is over too soon to report on.
    fn solve(&self, budget: Budget, _: &mut dyn FnMut(Progress)) -> Result<Solved<Column>> {
        let mut solver = Solver::new(book::current(), budget);
        let (lower, upper) = solver.value(self).map_or((-1, 1), |value| (value, value));
        Ok(match solver.solve(self) {
            Some(found) => {
                Ok(Solution { value: found.value, best: found.best.into_iter().map(Column).collect() })
            }
            None => Err(Unsolved::OutOfBudget(Progress { nodes: solver.nodes(), lower, upper })),
        })
    }

    fn review(&self, steps: &[Step<Column>], seat: Seat, budget: Budget) -> Result<Review<Column>> {
        let start = Self::new(self.first_seat());
        let verdicts = bots::verdicts(&start, &columns(steps), book::current(), budget)?;
        for ((index, step), verdict) in steps.iter().enumerate().rev().zip(verdicts.iter().rev()) {
            if (if step.seat == seat { verdict.played } else { -verdict.played }) >= 0 {
                return Ok(Review::NoMistake);
            }
            if let Some(better) = verdict.better.filter(|_| step.seat == seat) {
                return Ok(Review::Blames { mistake: LosingMove { index, seat, better: Column(better) } });
            }
        }
        Ok(if verdicts.len() == steps.len() { Review::NoMistake } else { Review::GaveUp })
    }
}

fn columns(steps: &[Step<Column>]) -> Vec<u8> {
    steps.iter().map(|step| step.made.0 as u8).collect()
}
