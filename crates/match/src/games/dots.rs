//! Dots and Boxes.

pub mod move_list;

use core::fmt::{self, Display, Formatter};

use dots_bots::{Progress, dots as bots};
use dots_rules::{Edge, Refusal, log};
use serde::{Deserialize, Serialize};

use crate::error::from_refusal;
use crate::names;
use crate::prelude::*;
use crate::scanner::Scanner;
use crate::{
    Argument, Bot, Budget, Call, Contract, Dot, Error, Facts, Game, Grid, Labels, LosingMove, Result, Review,
    Seat, Solution, Solved, Standing, Step, Turns,
};

from_refusal!(Refusal);

/// A position of Dots and Boxes.
pub type Dots = dots_rules::Position;

/// A move: the two ends of an edge, on no board in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ends(pub Dot, pub Dot);

/// What the contract keeps of a board.
#[derive(Clone, Deserialize)]
pub struct Stored {
    grid_size: u32,
    grid_rows: u32,
    log: String,
}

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
    #[cfg_attr(feature = "typescript", ts(as = "Vec<(Dot, Dot)>"))]
    moves: Vec<Ends>,
    /// The squares that each of `moves` closed: 0, 1 or 2.
    closed: Vec<u32>,
    /// Each square's owner, row by row: square (row, column) is at `row * (width - 1) + column`.
    owners: Vec<Option<Seat>>,
    score: [u32; 2],
    /// The most squares closed in one turn.
    longest_chain: [u32; 2],
}

impl Game for Dots {
    type Setup = Grid;
    type Move = Ends;
    type Secret = ();
    type Stored = Stored;
    type Picture = DotsPosition;

    const FACTS: Facts = Facts {
        name: "dots",
        title: "Dots and Boxes",
        how_to_move: "An edge is two dots, like A1-B1, or a dot and r, d, l or u, like A1r.",
        move_shape: "[[x, y], [x, y]], in whole numbers from 0",
        levels: bots::Level::NAMES,
        default_size: Some(6),
        modes: &[],
        contract: Contract { play: "play_turn", moves_per_call: 64, reset: None, has_match_id: true },
        refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
    };

    fn start(grid: Grid, first_seat: Seat) -> Result<Self> {
        Ok(Self::new(grid, first_seat))
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, Ends(from, to): Ends) -> Result<Step<Ends>> {
        let played = self.play(seat, from, to)?;
        Ok(Step { seat, made: Ends::of(self.grid(), played.edge), squares_closed: played.squares_closed })
    }

    fn legal_moves(&self) -> Vec<Ends> {
        self.free_edges().map(|edge| Ends::of(self.grid(), edge)).collect()
    }

    fn kept_by_takeback(&self, moves: &[Ends], asker: Seat) -> Result<u32> {
        Ok(log::take_back(
            self.grid(),
            self.first_seat(),
            edges(self.grid(), moves).collect::<Vec<_>>(),
            asker,
        )?
        .move_count())
    }

    fn choose(&self, bot: Bot) -> Option<Ends> {
        let choice = bots::choose_with(self, bot.level.parse().ok()?, bot.seed, bot.budget)?;
        Some(Ends::of(self.grid(), choice.edge))
    }

    fn picture(&self, turns: Turns, steps: &[Step<Ends>]) -> DotsPosition {
        DotsPosition {
            game: Self::FACTS.name,
            dots: (self.grid().width(), self.grid().height()),
            turns,
            moves: steps.iter().map(|step| step.made).collect(),
            closed: steps.iter().map(|step| step.squares_closed).collect(),
            owners: self.grid().squares().map(|square| self.owner(square)).collect(),
            score: Seat::BOTH.map(|seat| self.score(seat)),
            longest_chain: Seat::BOTH.map(|seat| self.longest_chain(seat)),
        }
    }

    fn labels(&self) -> Labels {
        Labels {
            columns: (0..self.grid().width()).map(names::letters).collect(),
            rows: (1..=self.grid().height()).map(|row| row.to_string()).collect(),
        }
    }

    /// `take` closes every square on offer.
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Ends>>> {
        if !text.word("take") {
            return Some(Ok(vec![Ends::scan(text)?]));
        }
        let (mut position, mut moves) = (self.clone(), Vec::new());
        while let Some(played) = capture(&position).and_then(|edge| position.play_edge(edge).ok()) {
            moves.push(Ends::of(self.grid(), played.edge));
        }
        Some(if moves.is_empty() { Err(Error::bad_input("There is no square to take.")) } else { Ok(moves) })
    }

    fn constructor(grid: Grid, [one, two]: [Argument; 2], match_id: &str) -> Call {
        Call::new(Call::CONSTRUCTOR)
            .with("grid_size", Argument::U32(grid.width()))
            .with("player_one", one)
            .with("player_two", two)
            .with("match_id", Argument::Text(match_id.into()))
            .with("grid_rows", Argument::U32(grid.height()))
    }

    fn with_moves(call: Call, mover: Argument, moves: &[Ends], _: &mut Option<()>) -> Result<Call> {
        let dot = |(x, y)| Argument::List(vec![Argument::U32(x), Argument::U32(y)]);
        let edges = moves.iter().map(|&Ends(from, to)| Argument::List(vec![dot(from), dot(to)]));
        Ok(call.with("submitter", mover).with("edges", Argument::List(edges.collect())))
    }

    fn restore(stored: &Stored) -> Option<(Grid, Vec<Ends>)> {
        let grid = Grid::new(stored.grid_size, stored.grid_rows).ok()?;
        Some((grid, Self::unpacked(grid, &hex::decode(&stored.log).ok()?)))
    }

    fn packed(grid: Grid, moves: &[Ends]) -> Vec<u8> {
        edges(grid, moves).flat_map(|edge| log::encode(edge).into_iter().take(log::entry_len(grid))).collect()
    }

    fn unpacked(grid: Grid, packed: &[u8]) -> Vec<Ends> {
        log::decode(grid, packed).map(|edge| Ends::of(grid, edge)).collect()
    }

    fn in_numbers(Ends((x, y), (to_x, to_y)): Ends) -> Option<String> {
        Some(format!("[{x},{y}] to [{to_x},{to_y}]"))
    }

    fn score(&self) -> Option<[u32; 2]> {
        Some(Seat::BOTH.map(|seat| self.score(seat)))
    }

    fn solve(&self, budget: Budget, report: &mut dyn FnMut(Progress)) -> Result<Solved<Ends>> {
        Ok(bots::solve(self, budget, report).map(|found| Solution {
            value: found.value,
            best: found.best.into_iter().map(|edge| Ends::of(self.grid(), edge)).collect(),
        }))
    }

    fn review(&self, steps: &[Step<Ends>], seat: Seat, budget: Budget) -> Result<Review<Ends>> {
        let grid = self.grid();
        let drawn: Vec<_> = edges(grid, steps.iter().map(|step| &step.made)).collect();
        Ok(match bots::losing_move(&Self::new(grid, self.first_seat()), &drawn, seat, budget)? {
            bots::Review::LostAt { index, better } => {
                Review::Blames { mistake: LosingMove { index, seat, better: Ends::of(grid, better) } }
            }
            bots::Review::NoMistake => Review::NoMistake,
            bots::Review::LostBefore { .. } | bots::Review::Unknown => Review::GaveUp,
        })
    }
}

/// What may stand between an edge's dots. Word processors and phones turn a hyphen into the longer ones.
const LINKS: [&str; 10] = ["->", "→", "to", ",", "-", "‐", "‑", "–", "—", "−"];
const WAYS: [([&str; 2], i32, i32); 4] =
    [(["right", "r"], 1, 0), (["down", "d"], 0, 1), (["left", "l"], -1, 0), (["up", "u"], 0, -1)];

impl Ends {
    /// The move that draws this edge, with its left or upper dot first.
    pub fn of(grid: Grid, edge: Edge) -> Self {
        let (from, to) = grid.ends(edge);
        Self(from, to)
    }

    /// The edge between these dots, if the grid has one.
    pub fn on(self, grid: Grid) -> core::result::Result<Edge, Refusal> {
        grid.edge(self.0, self.1)
    }

    /// Two dots in one style, or a dot and a way. What lies off the board is left for the rules to refuse.
    fn scan(text: &mut Scanner) -> Option<Self> {
        [Scanner::lettered_dot, Scanner::numbered_dot].into_iter().find_map(|dot| {
            text.attempt(|ahead| {
                let from = dot(ahead)?;
                ahead.sign(&LINKS);
                Some(Self(from, ahead.attempt(dot).or_else(|| beside(from, ahead))?))
            })
        })
    }
}

impl Display for Ends {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}", names::dot(self.0), names::dot(self.1))
    }
}

/// The dot in the way that `text` names next. A step off the top or the left wraps around to far off the board.
fn beside((x, y): Dot, text: &mut Scanner) -> Option<Dot> {
    let (_, right, down) = WAYS.into_iter().find(|(names, ..)| names.iter().any(|name| text.word(name)))?;
    Some((x.wrapping_add_signed(right), y.wrapping_add_signed(down)))
}

fn edges<'a>(grid: Grid, moves: impl IntoIterator<Item = &'a Ends>) -> impl Iterator<Item = Edge> {
    moves.into_iter().filter_map(move |ends| ends.on(grid).ok())
}

/// An edge that would close a square now.
fn capture(position: &Dots) -> Option<Edge> {
    let square = position.grid().squares().find(|square| position.sides_drawn(*square) == 3)?;
    position.grid().sides(square).into_iter().find(|side| !position.is_drawn(*side))
}
