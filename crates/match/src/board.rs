use core::any::Any;
use core::fmt::{self, Debug, Formatter};

use serde::Serialize;

use crate::games::wild_dots::Play;
use crate::notation::same_word;
use crate::prelude::*;
use crate::{Bot, Dot, Ending, Error, Game, Grid, Line, Position, Result, Rules, Seat, Standing};

/// The length of the longest game.
pub const MAX_MOVES: usize = dots_rules::MAX_EDGES;

/// A move in the contracts' numbers, which count from 0. It displays in [notation](crate::notation).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// An edge between two dots.
    Edge(Dot, Dot),
    /// A column of Connect Four.
    Column(u32),
    /// An action of Wild Dots that is no edge.
    Wild(Play),
}

impl Move {
    /// As the opponent and spectators see it.
    pub fn face_down(self) -> Self {
        if let Self::Wild(Play::Seal(_)) = self { Self::Wild(Play::Seal(None)) } else { self }
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    pub made: Move,
    /// 0 to 2.
    pub squares_closed: u32,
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

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Finished {
    winner: Option<Seat>,
}

/// A position of any game, with the moves that led to it.
#[derive(Clone)]
pub struct Board {
    game: &'static Game,
    size: Option<Grid>,
    /// Its place in the game's list.
    mode: usize,
    rules: Box<dyn Rules>,
    steps: Vec<Step>,
    line: Line,
}

impl Board {
    /// An empty board. It has a `size` just if the game has a [default one](Game::default_size).
    pub fn new(game: &'static Game, size: Option<Grid>, first_seat: Seat) -> Result<Self> {
        Self::start(game, size, 0, first_seat)
    }

    /// The empty board in this one of the game's [modes](Game::modes).
    pub fn in_mode(&self, name: &str) -> Result<Self> {
        let Game { title, modes, .. } = self.game;
        let unknown = || match modes {
            [] => Error::bad_input(format!("{title} has no modes.")),
            _ => Error::bad_input(format!("The modes of {title} are: {}.", modes.join(", "))),
        };
        let mode = modes.iter().position(|mode| same_word(name, mode)).ok_or_else(unknown)?;
        Self::start(self.game, self.size, mode, self.standing().first_seat)
    }

    /// The empty board, with this seat to start.
    pub fn restarted(&self, first_seat: Seat) -> Result<Self> {
        Self::start(self.game, self.size, self.mode, first_seat)
    }

    fn start(game: &'static Game, size: Option<Grid>, mode: usize, first_seat: Seat) -> Result<Self> {
        let wanted = if size.is_some() { "takes no" } else { "needs a" };
        let misfit = || Error::bad_input(format!("{} {wanted} size.", game.title));
        let rules = (game.start)(size, mode, first_seat).ok_or_else(misfit)??;
        Ok(Self { game, size, mode, rules, steps: Vec::new(), line: Line::new(first_seat) })
    }

    /// A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, next: Move) -> Result<()> {
        self.steps.push(self.rules.play(seat, next)?);
        self.line.push(self.standing());
        Ok(())
    }

    /// After these moves, each by whoever is then on turn.
    pub fn then(mut self, moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        moves.into_iter().try_for_each(|next| self.play(self.standing().turn, next))?;
        Ok(self)
    }

    /// After these moves, all by the seat now on turn.
    pub fn after_turn(&self, moves: &[Move]) -> Result<Self> {
        let mut board = self.clone();
        moves.iter().try_for_each(|next| board.play(self.standing().turn, *next))?;
        Ok(board)
    }

    /// After its first `count` moves.
    pub fn rewound(&self, count: usize) -> Result<Self> {
        self.restarted(self.standing().first_seat)?.then(self.moves().take(count))
    }

    /// As this seat may know it or, for None, a spectator. It is a board like any other.
    pub fn view(&self, seat: Option<Seat>) -> Result<Self> {
        let seen = |step: &Step| if Some(step.seat) == seat { step.made } else { step.made.face_down() };
        self.rewound(0)?.then(self.steps.iter().map(seen))
    }

    /// The moves as the contract stores them, and as a channel's keys sign them.
    pub fn packed_log(&self) -> Vec<u8> {
        (self.game.contract.packed)(self.size, self.steps())
    }

    /// This game from its start, after a [packed log](Self::packed_log). None unless every byte is part of a
    /// legal move.
    pub fn with_log(&self, log: &[u8]) -> Option<Self> {
        let board = self.rewound(0).ok()?.then((self.game.contract.unpacked)(self.size, log)).ok()?;
        (board.packed_log() == log).then_some(board)
    }

    /// The moves, counted in turns.
    pub fn line(&self) -> Line {
        self.line
    }

    /// Every move of the bot's until the turn passes or the game ends.
    pub fn bot_turn(&self, bot: Bot) -> Vec<Move> {
        let (seat, mut rules, mut moves) = (self.standing().turn, self.rules.clone(), Vec::new());
        while rules.standing().turn == seat
            && let Some(next) = rules.choose(bot)
            && rules.play(seat, next).is_ok()
        {
            moves.push(next);
        }
        moves
    }

    /// The board as clients draw it.
    pub fn position(&self) -> Position {
        let Standing { first_seat, turn, .. } = self.standing();
        let movers = self.steps.iter().map(|step| step.seat).collect();
        let finish = self.ending().map(|ending| Finished { winner: ending.winner() });
        self.rules.position(Turns { first_seat, turn, movers, finish }, &self.steps)
    }

    /// Which game it is.
    pub fn game(&self) -> &'static Game {
        self.game
    }

    /// None for a game with one board.
    pub fn size(&self) -> Option<Grid> {
        self.size
    }

    /// None for a game with one ruleset.
    pub fn mode(&self) -> Option<&'static str> {
        self.game.modes.get(self.mode).copied()
    }

    /// The position, behind what every game can do.
    pub fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    /// The rules crate's own position, for code that belongs to one game.
    pub fn downcast<Own: Rules>(&self) -> Option<&Own> {
        (self.rules() as &dyn Any).downcast_ref()
    }

    /// Every move so far, with who made it.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Every move so far.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps.iter().map(|step| step.made)
    }

    /// Whose turn it is, and whether the board is finished.
    pub fn standing(&self) -> Standing {
        self.rules.standing()
    }

    /// How the moves alone have ended the game.
    pub fn ending(&self) -> Option<Ending> {
        self.standing().finish.map(Ending::Played)
    }
}

/// Without the rules: a `dyn Rules` that printed itself would put that code into the browser's Wasm.
impl Debug for Board {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        (self.game.name, self.size, self.standing(), &self.steps).fmt(out)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.game, self.size, self.mode, self.standing(), &self.steps)
            == (other.game, other.size, other.mode, other.standing(), &other.steps)
    }
}

impl Eq for Board {}
