//! What a game brings: facts in a [`Game`], and behaviour in [`Rules`].

use core::any::Any;

use dots_bots::dots::{Progress, Unsolved};
use dyn_clone::DynClone;
use serde::Serialize;
use serde_json::Value;

use crate::notation::{Scanner, same_word};
use crate::prelude::*;
use crate::{
    Argument, Budget, Call, Error, GAMES, Grid, Move, Position, Result, Seat, Sleeve, Standing, Step, Turns,
};

/// One game, as registered in [`GAMES`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Game {
    /// In files, options and TypeScript. In other cases it also names the Wasm and the arena's records.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// A sentence for someone who types a move.
    pub how_to_move: &'static str,
    /// What a move must be in JSON.
    pub move_shape: &'static str,
    /// Whether a move has that shape, legal or not.
    pub is_move: fn(&Move) -> bool,
    /// The bots, weakest first.
    pub levels: &'static [&'static str],
    /// Dots each way when no size is given. None for a game with one board.
    pub default_size: Option<u32>,
    /// Its rulesets, the usual one first. Empty for a game with one.
    pub modes: &'static [&'static str],
    /// Whether a seat knows something that the other does not. See [`Board::view`](crate::Board::view).
    pub has_secrets: bool,
    /// How its contract is called.
    pub contract: Contract,
    /// From the size and the mode's place in `modes`. None if a size is missing or unwanted.
    pub(crate) start: fn(Option<Grid>, usize, Seat) -> Started,
    pub(crate) refusals: fn() -> Vec<Error>,
}

/// Where a game's contract differs from the other games'.
#[derive(Debug)]
#[non_exhaustive]
pub struct Contract {
    /// The function that plays. No other game has one by this name.
    pub play: &'static str,
    /// The most moves that it takes at once.
    pub moves_per_call: usize,
    /// The function that asks to empty the board, if there is one.
    pub reset: Option<&'static str>,
    /// Whether a match stores a match id.
    pub has_match_id: bool,
    /// Adds the mover and their moves to a call of `play`.
    pub(crate) with_moves: fn(Call, Argument, &[Move], &mut Option<Sleeve>) -> Result<Call>,
    /// Starts a call of the constructor from the size, the players and the match id.
    pub(crate) constructor: fn(Option<Grid>, [Argument; 2], &str) -> Call,
    /// The size and the moves in an answer of `get_state`. None for another game's.
    pub(crate) stored: fn(&Value) -> Option<Stored>,
    /// The contract's packed log of these moves.
    pub(crate) packed: fn(Option<Grid>, &[Step]) -> Vec<u8>,
    /// The moves in a packed log, as far as it can be read.
    pub(crate) unpacked: fn(Option<Grid>, &[u8]) -> Vec<Move>,
}

pub(crate) type Started = Option<Result<Box<dyn Rules>>>;
pub(crate) type Stored = (Option<Grid>, Vec<Move>);

impl Game {
    /// By its name or its title, in any case.
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = GAMES.iter().find(|game| same_word(name, game.name) || same_word(name, game.title));
        found.copied().ok_or_else(|| Error::bad_input(format!("The game is {}.", crate::games::NAMES)))
    }

    /// The refusal of what is no move of this game's.
    pub fn misshapen(&self) -> Error {
        Error::bad_input(format!("A move of {} must be {}.", self.title, self.move_shape))
    }

    /// The bot of this level; by default, the strongest.
    pub fn bot(&self, level: Option<&str>, seed: u64, budget: Budget) -> Result<Bot> {
        let found = self.levels.iter().rfind(|known| level.is_none_or(|level| same_word(level, known)));
        let unknown =
            || format!("{} has no such bot. The levels are: {}.", self.title, self.levels.join(", "));
        Ok(Bot { level: found.ok_or_else(|| Error::bad_input(unknown()))?, seed, budget })
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Game {}

/// A game's position. Every decision is its rules crate's or its bots'.
pub trait Rules: Any + DynClone + Send + Sync {
    /// Whose turn it is, and whether the board is finished.
    fn standing(&self) -> Standing;
    /// A refusal changes nothing.
    fn play(&mut self, seat: Seat, next: Move) -> Result<Step>;
    /// How many of `steps` remain once `asker` takes back.
    fn kept_by_takeback(&self, steps: &[Step], asker: Seat) -> Result<u32>;
    /// What the seat on turn may play.
    fn legal_moves(&self) -> Vec<Move>;
    /// The bot's next move. None once the game is over.
    fn choose(&self, bot: Bot) -> Option<Move>;
    /// What clients draw.
    fn position(&self, turns: Turns, steps: &[Step]) -> Position;
    /// What to write beside the board.
    fn labels(&self) -> Labels;
    /// The moves that the next words of `text` stand for. None if they are no move.
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>>;

    /// The squares that each seat holds, in a game that counts them.
    fn score(&self) -> Option<[u32; 2]> {
        None
    }

    /// The exact value, or else how far the budget reached.
    fn solve(&self, _: Budget, _report: &mut dyn FnMut(Progress)) -> Result<Solved> {
        Err(Error::bad_input(NO_SOLVER))
    }

    /// Looks for the move that lost the game, from the last one back.
    fn review(&self, _: &[Step], _loser: Seat, _: Budget) -> Result<Review> {
        Err(Error::bad_input(NO_SOLVER))
    }
}

dyn_clone::clone_trait_object!(Rules);

const NO_SOLVER: &str = "This game has no exact solver.";

pub(crate) type Solved = core::result::Result<Solution, Unsolved>;

/// The same level, seed, budget and position give the same move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bot {
    /// One of its game's levels.
    pub level: &'static str,
    /// It decides between moves that look equally good.
    pub seed: u64,
    /// The most that one move may use.
    pub budget: Budget,
}

/// What to write beside a board, so that moves can be read off it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Labels {
    /// From the left.
    pub columns: Vec<String>,
    /// From the top. Empty if moves name no row.
    pub rows: Vec<String>,
}

/// A position's exact value.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solution {
    /// Under perfect play, the open squares that the seat on turn takes, minus the opponent's. In a game
    /// without a score: 1 if it wins, 0 for a draw and -1 if it loses.
    pub value: i32,
    /// Every move that keeps that value.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<(crate::Dot, crate::Dot)>"))]
    pub best: Vec<Move>,
}

/// The move at which the loser's last chance went.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LosingMove {
    /// Its place in `moves`.
    pub index: usize,
    /// Who made it.
    pub seat: Seat,
    /// A move that would have won or drawn instead.
    #[cfg_attr(feature = "typescript", ts(as = "(crate::Dot, crate::Dot)"))]
    pub better: Move,
}

/// What the search for a losing move found.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Review {
    /// One move lost the game.
    Blames {
        /// That move.
        mistake: LosingMove,
    },
    /// The loser never had a chance, or still had one when the game stopped.
    NoMistake,
    /// The budget ran out first.
    GaveUp,
}
