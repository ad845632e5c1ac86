//! What a game must bring. `docs/adding-a-game.md` walks through it.

use core::fmt::Display;

use dots_bots::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::names::same_word;
use crate::prelude::*;
use crate::scanner::Scanner;
use crate::{
    Argument, Bot, Budget, Call, Ending, Error, Grid, Result, Review, Seat, SeatKey, Solved, Standing,
};

/// A 1v1 game, implemented on its rules crate's position. Every decision is that crate's or its bots'.
///
/// A game works in its own types. Shared code sees it through a [`Board`](crate::Board).
pub trait Game: Clone + Send + Sync + 'static {
    /// What players choose before the first move.
    type Setup: Setup;
    /// It displays in [notation](crate::notation). Its JSON is what move logs and the npm client hold.
    type Move: Copy + Display + Serialize + DeserializeOwned + 'static;
    /// What one seat knows and the other does not. `()` for a game that hides nothing.
    type Secret: Secret<Self>;
    /// Its own fields in an answer of `get_state`. No other game's answer may have them all.
    type Stored: DeserializeOwned + Clone + Send + Sync;
    /// A position as clients draw it. The build turns this type into TypeScript's.
    type Picture: Serialize;

    /// Its names, bots, sizes and modes.
    const FACTS: Facts;

    /// The empty board.
    fn start(setup: Self::Setup, first_seat: Seat) -> Result<Self>;
    /// Whose turn it is, and whether the board is finished.
    fn standing(&self) -> Standing;
    /// A refusal changes nothing.
    fn play(&mut self, seat: Seat, next: Self::Move) -> Result<Step<Self::Move>>;
    /// What the seat on turn may play.
    fn legal_moves(&self) -> Vec<Self::Move>;
    /// How many of `moves`, which led here, remain once `asker` takes back.
    fn kept_by_takeback(&self, moves: &[Self::Move], asker: Seat) -> Result<u32>;
    /// The bot's next move. None once the game is over.
    fn choose(&self, bot: Bot) -> Option<Self::Move>;

    /// What clients draw.
    fn picture(&self, turns: Turns, steps: &[Step<Self::Move>]) -> Self::Picture;
    /// What to write beside the board.
    fn labels(&self) -> Labels;
    /// The moves that the next words of `text` stand for. None if they are no move.
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Self::Move>>>;

    /// The arguments of the contract's constructor, up to `move_seconds`.
    fn constructor(setup: Self::Setup, players: [Argument; 2], match_id: &str) -> Call;
    /// Adds the mover and their moves to a call of the function that plays, up to `revision`.
    fn with_moves(
        call: Call,
        mover: Argument,
        moves: &[Self::Move],
        secret: &mut Option<Self::Secret>,
    ) -> Result<Call>;
    /// The setup and the moves that a contract holds.
    fn restore(stored: &Self::Stored) -> Option<(Self::Setup, Vec<Self::Move>)>;
    /// Legal moves as the contract stores them, and as a channel's keys sign them.
    fn packed(setup: Self::Setup, moves: &[Self::Move]) -> Vec<u8>;
    /// The moves in a packed log, as far as it can be read.
    fn unpacked(setup: Self::Setup, log: &[u8]) -> Vec<Self::Move>;

    /// The move that the seat on turn is taken to make when its time runs out. None where that ends the match.
    fn silence(&self, _: Self::Setup) -> Option<Self::Move> {
        None
    }

    /// A move in the numbers that a file gives it, for a message about that file.
    fn in_numbers(_: Self::Move) -> Option<String> {
        None
    }

    /// The squares that each seat holds, in a game that counts them.
    fn score(&self) -> Option<[u32; 2]> {
        None
    }

    /// The exact value, or else how far the budget reached.
    fn solve(&self, _: Budget, _report: &mut dyn FnMut(Progress)) -> Result<Solved<Self::Move>> {
        Err(Error::bad_input(NO_SOLVER))
    }

    /// Looks for the move that lost the game, from the last one back.
    fn review(&self, _: &[Step<Self::Move>], _loser: Seat, _: Budget) -> Result<Review<Self::Move>> {
        Err(Error::bad_input(NO_SOLVER))
    }
}

const NO_SOLVER: &str = "This game has no exact solver.";

/// What shared code must know of a game before there is a board.
#[derive(Debug)]
pub struct Facts {
    /// In files, options and TypeScript. In other cases it also names the Wasm and the arena's records.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// A sentence for someone who types a move.
    pub how_to_move: &'static str,
    /// What a move must be in JSON.
    pub move_shape: &'static str,
    /// The bots, weakest first.
    pub levels: &'static [&'static str],
    /// Dots each way when no size is given. None for a game with one board.
    pub default_size: Option<u32>,
    /// Its rulesets, the usual one first. Empty for a game with one.
    pub modes: &'static [&'static str],
    /// How its contract is called.
    pub contract: Contract,
    /// Every refusal of its rules crate.
    pub(crate) refusals: fn() -> Vec<Error>,
}

impl Facts {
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
}

/// A game's size and mode, as far as it has them. `()` is the setup of a game with neither.
pub trait Setup: Copy + Send + Sync + 'static {
    /// None if the size is missing or unwanted. `mode` is a place in [`Facts::modes`], or 0 if there are none.
    fn new(size: Option<Grid>, mode: usize) -> Option<Self>;

    /// None for a game with one board.
    fn size(self) -> Option<Grid> {
        None
    }

    /// None for a game with one ruleset.
    fn mode(self) -> Option<&'static str> {
        None
    }
}

impl Setup for () {
    fn new(size: Option<Grid>, _: usize) -> Option<Self> {
        size.is_none().then_some(())
    }
}

impl Setup for Grid {
    fn new(size: Option<Grid>, _: usize) -> Option<Self> {
        size
    }

    fn size(self) -> Option<Grid> {
        Some(self)
    }
}

/// What opens one seat's hidden moves on chain.
///
/// A hidden move has two forms: face up for its maker, and face down for everyone else. The rules must take
/// both, so that every view of a match is a board like any other.
pub trait Secret<G: Game>: Clone + Send + Sync + 'static {
    /// False only for `()`.
    const EXISTS: bool = true;

    /// Works the secret out from the device's key, so that nothing need be stored for a match.
    fn find(stored: &G::Stored, key: &SeatKey) -> Option<Self>;
    /// A move of this seat's, as the seat knows it. It stays face down if another key made it.
    fn face_up(&self, made: G::Move) -> G::Move;
    /// A move as the opponent and spectators see it.
    fn face_down(made: G::Move) -> G::Move;
    /// Refuses a move that lies face down. In a local match, no contract would hold its maker to it.
    fn require_face_up(next: G::Move) -> Result<()>;
}

impl<G: Game> Secret<G> for () {
    const EXISTS: bool = false;

    fn find(_: &G::Stored, _: &SeatKey) -> Option<Self> {
        None
    }

    fn face_up(&self, made: G::Move) -> G::Move {
        made
    }

    fn face_down(made: G::Move) -> G::Move {
        made
    }

    fn require_face_up(_: G::Move) -> Result<()> {
        Ok(())
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<Made> {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    pub made: Made,
    /// 0 to 2.
    pub squares_closed: u32,
}

impl<Made> Step<Made> {
    /// The same step, with its move in another form.
    pub fn with<Other>(&self, made: Other) -> Step<Other> {
        Step { seat: self.seat, made, squares_closed: self.squares_closed }
    }
}

/// What every game's position has.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Turns {
    first_seat: Seat,
    /// Once the board is finished, the seat that moved last.
    turn: Seat,
    /// Who played each of `moves`.
    movers: Vec<Seat>,
    /// By the board alone, which knows of no resignation or clock.
    #[cfg_attr(feature = "typescript", ts(inline))]
    finish: Option<Finished>,
}

impl Turns {
    pub(crate) fn new(standing: Standing, movers: Vec<Seat>) -> Self {
        let finish = standing.finish.map(|finish| Finished { winner: Ending::Played(finish).winner() });
        Self { first_seat: standing.first_seat, turn: standing.turn, movers, finish }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Finished {
    winner: Option<Seat>,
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
