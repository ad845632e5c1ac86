//! Dots and Boxes.

use dots_bots::dots::{self as bots, Progress};
use dots_rules::{Edge, Position, Refusal, log};
use serde::Serialize;
use serde_json::Value;

use crate::error::from_refusal;
use crate::game::{Solved, Stored};
use crate::notation::{self, Scanner};
use crate::prelude::*;
use crate::{
    Argument, Bot, Budget, Call, Contract, Dot, Error, Game, Grid, Labels, LosingMove, Move, Result, Review,
    Rules, Seat, Sleeve, Solution, Standing, Step, Turns, json,
};

from_refusal!(Refusal);

/// Its entry in [`GAMES`](crate::GAMES).
pub static GAME: Game = Game {
    name: "dots",
    title: "Dots and Boxes",
    how_to_move: "An edge is two dots, like A1-B1, or a dot and r, d, l or u, like A1r.",
    move_shape: "[[x, y], [x, y]], in whole numbers from 0",
    is_move: |next| matches!(next, Move::Edge(..)),
    levels: bots::Level::NAMES,
    default_size: Some(6),
    modes: &[],
    has_secrets: false,
    contract: Contract {
        play: "play_turn",
        moves_per_call: 64,
        reset: None,
        has_match_id: true,
        with_moves,
        constructor,
        stored,
        packed,
        unpacked,
    },
    start: |size, _, first_seat| Some(Ok(Box::new(Position::new(size?, first_seat)))),
    refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
};

/// A dot is `[x, y]`: column, then row, from 0 at the top left.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DotsPosition {
    #[cfg_attr(feature = "typescript", ts(type = "'dots'"))]
    game: &'static str,
    /// Width and height in dots, 2 to 32 each.
    dots: (u32, u32),
    #[serde(flatten)]
    turns: Turns,
    /// Each edge has its left or upper dot first.
    moves: Vec<(Dot, Dot)>,
    /// The squares that each of `moves` closed: 0, 1 or 2.
    closed: Vec<u32>,
    /// Each square's owner, row by row: square (row, column) is at `row * (width - 1) + column`.
    owners: Vec<Option<Seat>>,
    score: [u32; 2],
    /// The most squares closed in one turn.
    longest_chain: [u32; 2],
}

impl Rules for Position {
    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, next: Move) -> Result<Step> {
        let (from, to) = ends(next).ok_or_else(|| GAME.misshapen())?;
        let played = self.play(seat, from, to)?;
        Ok(Step { seat, made: as_move(self.grid(), played.edge), squares_closed: played.squares_closed })
    }

    fn kept_by_takeback(&self, steps: &[Step], asker: Seat) -> Result<u32> {
        Ok(log::take_back(self.grid(), self.first_seat(), edges(self.grid(), steps), asker)?.move_count())
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.free_edges().map(|edge| as_move(self.grid(), edge)).collect()
    }

    fn choose(&self, bot: Bot) -> Option<Move> {
        Some(as_move(
            self.grid(),
            bots::choose_with(self, bot.level.parse().ok()?, bot.seed, bot.budget)?.edge,
        ))
    }

    fn position(&self, turns: Turns, steps: &[Step]) -> crate::Position {
        crate::Position::Dots(DotsPosition {
            game: GAME.name,
            dots: (self.grid().width(), self.grid().height()),
            turns,
            moves: steps.iter().filter_map(|step| ends(step.made)).collect(),
            closed: steps.iter().map(|step| step.squares_closed).collect(),
            owners: self.grid().squares().map(|square| self.owner(square)).collect(),
            score: Seat::BOTH.map(|seat| self.score(seat)),
            longest_chain: Seat::BOTH.map(|seat| self.longest_chain(seat)),
        })
    }

    fn labels(&self) -> Labels {
        Labels {
            columns: (0..self.grid().width()).map(notation::letters).collect(),
            rows: (1..=self.grid().height()).map(|row| row.to_string()).collect(),
        }
    }

    /// `take` closes every square on offer.
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>> {
        if !text.word("take") {
            return Some(Ok(vec![text.edge()?]));
        }
        let (mut position, mut moves) = (self.clone(), Vec::new());
        while let Some(played) = capture(&position).and_then(|edge| position.play_edge(edge).ok()) {
            moves.push(as_move(self.grid(), played.edge));
        }
        Some(if moves.is_empty() { Err(Error::bad_input("There is no square to take.")) } else { Ok(moves) })
    }

    fn score(&self) -> Option<[u32; 2]> {
        Some(Seat::BOTH.map(|seat| self.score(seat)))
    }

    fn solve(&self, budget: Budget, report: &mut dyn FnMut(Progress)) -> Result<Solved> {
        Ok(bots::solve(self, budget, report).map(|found| Solution {
            value: found.value,
            best: found.best.into_iter().map(|edge| as_move(self.grid(), edge)).collect(),
        }))
    }

    fn review(&self, steps: &[Step], seat: Seat, budget: Budget) -> Result<Review> {
        let start = Position::new(self.grid(), self.first_seat());
        Ok(match bots::losing_move(&start, &edges(self.grid(), steps), seat, budget)? {
            bots::Review::LostAt { index, better } => {
                Review::Blames { mistake: LosingMove { index, seat, better: as_move(self.grid(), better) } }
            }
            bots::Review::NoMistake => Review::NoMistake,
            bots::Review::LostBefore { .. } | bots::Review::Unknown => Review::GaveUp,
        })
    }
}

/// The move that draws this edge.
pub fn as_move(grid: Grid, edge: Edge) -> Move {
    let (from, to) = grid.ends(edge);
    Move::Edge(from, to)
}

/// The edges that these steps drew.
pub fn edges(grid: Grid, steps: &[Step]) -> Vec<Edge> {
    steps
        .iter()
        .filter_map(|step| ends(step.made))
        .filter_map(|(from, to)| grid.edge(from, to).ok())
        .collect()
}

fn ends(edge: Move) -> Option<(Dot, Dot)> {
    if let Move::Edge(from, to) = edge { Some((from, to)) } else { None }
}

/// An edge that would close a square now.
fn capture(position: &Position) -> Option<Edge> {
    let square = position.grid().squares().find(|square| position.sides_drawn(*square) == 3)?;
    position.grid().sides(square).into_iter().find(|side| !position.is_drawn(*side))
}

fn with_moves(call: Call, mover: Argument, moves: &[Move], _: &mut Option<Sleeve>) -> Result<Call> {
    let edges = moves.iter().copied().map(Argument::from).collect();
    Ok(call.with("submitter", mover).with("edges", Argument::List(edges)))
}

fn constructor(size: Option<Grid>, [one, two]: [Argument; 2], match_id: &str) -> Call {
    let side = |length: fn(Grid) -> u32| size.map(length).map_or(Argument::Void, Argument::U32);
    Call::new(Call::CONSTRUCTOR)
        .with("grid_size", side(Grid::width))
        .with("player_one", one)
        .with("player_two", two)
        .with("match_id", Argument::Text(match_id.into()))
        .with("grid_rows", side(Grid::height))
}

fn stored(state: &Value) -> Option<Stored> {
    let grid = Grid::new(json::whole(&state["grid_size"])?, json::whole(&state["grid_rows"])?).ok()?;
    Some((Some(grid), unpacked(Some(grid), &hex::decode(state["log"].as_str()?).ok()?)))
}

fn packed(size: Option<Grid>, steps: &[Step]) -> Vec<u8> {
    let Some(grid) = size else { return Vec::new() };
    edges(grid, steps)
        .into_iter()
        .flat_map(|edge| log::encode(edge).into_iter().take(log::entry_len(grid)))
        .collect()
}

fn unpacked(size: Option<Grid>, packed: &[u8]) -> Vec<Move> {
    size.map_or(Vec::new(), |grid| log::decode(grid, packed).map(|edge| as_move(grid, edge)).collect())
}
