//! Connect Four.

use connect_four_rules::{COLUMNS, Cell, Position, Refusal, log};
use dots_bots::connect_four::{self as bots, Level, Solver};
use dots_bots::dots::{Progress, Unsolved};
use serde::Serialize;
use serde_json::Value;

use crate::error::from_refusal;
use crate::game::{Solved, Stored};
use crate::notation::Scanner;
use crate::prelude::*;
use crate::{
    Bot, Budget, Call, Contract, Error, Game, Labels, LosingMove, Move, Result, Review, Rules, Seat,
    Solution, Standing, Step, Turns, book, json,
};

from_refusal!(Refusal);

/// Its entry in [`GAMES`](crate::GAMES).
pub static GAME: Game = Game {
    name: "connect-four",
    title: "Connect Four",
    how_to_move: "A move is a column, a to g.",
    move_shape: "a column from 0 to 6",
    is_move: |next| matches!(next, Move::Column(_)),
    levels: &[Level::Easy.name(), Level::Medium.name(), Level::Hard.name(), bots::PERFECT],
    default_size: None,
    modes: &[],
    has_secrets: false,
    contract: Contract {
        play: "drop_piece",
        moves_per_call: 1,
        reset: Some("reset_game"),
        has_match_id: false,
        with_moves: |call, mover, moves, _| Ok(call.with("player", mover).with("column", moves[0].into())),
        constructor: |_, [one, two], _| {
            Call::new(Call::CONSTRUCTOR).with("player_one", one).with("player_two", two)
        },
        stored,
        packed: |_, steps| columns(steps),
        unpacked: |_, packed| packed.iter().map(|column| Move::Column((*column).into())).collect(),
    },
    start: |size, _, first_seat| size.is_none().then(|| Ok(Box::new(Position::new(first_seat)) as _)),
    refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
};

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

impl Rules for Position {
    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, made: Move) -> Result<Step> {
        let Move::Column(column) = made else { return Err(GAME.misshapen()) };
        self.play(seat, column)?;
        Ok(Step { seat, made, squares_closed: 0 })
    }

    fn kept_by_takeback(&self, steps: &[Step], asker: Seat) -> Result<u32> {
        Ok(log::take_back(self.first_seat(), &columns(steps), asker)?.move_count())
    }

    fn legal_moves(&self) -> Vec<Move> {
        (0..COLUMNS).filter(|column| { *self }.play(self.turn(), *column).is_ok()).map(Move::Column).collect()
    }

    fn choose(&self, bot: Bot) -> Option<Move> {
        if bot.level == bots::PERFECT {
            let choice = bots::choose_perfectly(self, book::current(), bot.seed, bot.budget)?;
            return Some(Move::Column(choice.column));
        }
        bots::choose_with(self, bot.level.parse().ok()?, bot.seed, bot.budget).map(Move::Column)
    }

    fn position(&self, turns: Turns, steps: &[Step]) -> crate::Position {
        let (moves, mut replay) = (columns(steps), Position::new(self.first_seat()));
        let landings = moves.iter().filter_map(|column| replay.play(replay.turn(), (*column).into()).ok());
        crate::Position::ConnectFour(ConnectFourPosition {
            game: GAME.name,
            turns,
            rows: landings.map(|played| played.cell.row).collect(),
            moves,
            owners: Cell::all().map(|cell| self.owner(cell)).collect(),
            winning_cells: self
                .winning_cells()
                .cells()
                .map(|cell| cell.row * COLUMNS + cell.column)
                .collect(),
        })
    }

    fn labels(&self) -> Labels {
        Labels {
            columns: (0..COLUMNS).map(|column| Move::Column(column).to_string()).collect(),
            rows: Vec::new(),
        }
    }

    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>> {
        let column = text.column(COLUMNS)?;
        Some(match { *self }.play(self.turn(), column) {
            // The contract's own words know nothing of the letters on a board.
            Err(refusal @ Refusal::InvalidColumn) => Err(Error::Refused {
                reason: refusal.name(),
                code: refusal.code(),
                message: format!("{column}: Columns run from a to g. Bare numbers count from 0, so g is 6."),
            }),
            _ => Ok(vec![Move::Column(column)]),
        })
    }

    /// With the book it is over too soon to report on.
    fn solve(&self, budget: Budget, _: &mut dyn FnMut(Progress)) -> Result<Solved> {
        let mut solver = Solver::new(book::current(), budget);
        let (lower, upper) = solver.value(self).map_or((-1, 1), |value| (value, value));
        Ok(match solver.solve(self) {
            Some(found) => {
                Ok(Solution { value: found.value, best: found.best.into_iter().map(Move::Column).collect() })
            }
            None => Err(Unsolved::OutOfBudget(Progress { nodes: solver.nodes(), lower, upper })),
        })
    }

    fn review(&self, steps: &[Step], seat: Seat, budget: Budget) -> Result<Review> {
        let start = Position::new(self.first_seat());
        let verdicts = bots::verdicts(&start, &columns(steps), book::current(), budget)?;
        for ((index, step), verdict) in steps.iter().enumerate().rev().zip(verdicts.iter().rev()) {
            if (if step.seat == seat { verdict.played } else { -verdict.played }) >= 0 {
                return Ok(Review::NoMistake);
            }
            if let Some(better) = verdict.better.filter(|_| step.seat == seat) {
                return Ok(Review::Blames {
                    mistake: LosingMove { index, seat, better: Move::Column(better) },
                });
            }
        }
        Ok(if verdicts.len() == steps.len() { Review::NoMistake } else { Review::GaveUp })
    }
}

/// The columns that these steps played.
pub fn columns(steps: &[Step]) -> Vec<u8> {
    let column =
        |step: &Step| if let Move::Column(column) = step.made { column.try_into().ok() } else { None };
    steps.iter().filter_map(column).collect()
}

fn stored(state: &Value) -> Option<Stored> {
    let moves = state["moves"].as_array()?.iter().map(|column| json::whole(column).map(Move::Column));
    Some((None, moves.collect::<Option<_>>()?))
}
