//! One run of a puzzle.

mod shuffle;
mod systems;
pub(crate) mod trail;

use self::trail::Trail;
use crate::board::Board;
use crate::random::Random;
use crate::{
    Cell, Config, ConfigError, Events, MAX_COLOURS, MAX_STARTING_POWER, Mode, Preview, Refusal, Status,
};

/// Progress toward one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Goal {
    /// The colour to clear.
    pub colour: u32,
    /// How many pieces the level asks for.
    pub count: u32,
    /// How many of them are still to be cleared.
    pub left: u32,
}

/// The whole state of a run, its random generator included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) config: Config,
    pub(crate) board: Board,
    pub(crate) random: Random,
    pub(crate) goals_left: [u32; MAX_COLOURS],
    /// How many times the dealt range has doubled.
    pub(crate) rises: u32,
    pub(crate) moves: u32,
    pub(crate) score: u64,
    pub(crate) status: Status,
}

impl Game {
    /// Deals a board from the seed. It always has a link.
    pub fn new(config: Config, seed: u64) -> Result<Self, ConfigError> {
        let mut game = Self::blank(config, seed)?;
        for index in 0..game.board.len() {
            game.board.ranks_mut()[index] = systems::deal(&mut game, None);
        }
        if !game.board.has_link() {
            let ranks = game.board.ranks_mut();
            ranks[1] = ranks[0];
        }
        Ok(game)
    }

    /// Starts from the given pieces, row by row from the top; the seed deals the refills.
    ///
    /// Big numbers raise the dealt range as if they had been made in play. A board with no link
    /// shuffles or ends at once, as configured.
    pub fn with_board(config: Config, pieces: &[u32], seed: u64) -> Result<Self, ConfigError> {
        let mut game = Self::blank(config, seed)?;
        let best = pieces.iter().fold(0, |best, &piece| piece.max(best));
        if pieces.len() != game.board.len() || best > MAX_STARTING_POWER {
            return Err(ConfigError::InvalidBoard);
        }
        if let Mode::Numbers(numbers) = &config.mode {
            game.rises = numbers.rises_for(best);
        }
        for (slot, piece) in game.board.ranks_mut().iter_mut().zip(pieces) {
            let rank = piece.checked_sub(game.rises).filter(|rank| config.ranks().contains(rank));
            *slot = rank.ok_or(ConfigError::InvalidBoard)? as u8;
        }
        systems::settle(&mut game, &mut Events::new());
        Ok(game)
    }

    pub(crate) fn blank(config: Config, seed: u64) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self {
            config,
            board: Board::new(&config),
            random: Random(seed),
            goals_left: *config.goals(),
            rises: 0,
            moves: 0,
            score: 0,
            status: Status::Playing,
        })
    }

    /// Says what a path would do, or why it is not a link. It takes one step for each cell of the
    /// path, so a screen can call it all through a drag.
    pub fn check(&self, path: &[Cell]) -> Result<Preview, Refusal> {
        Ok(Trail::follow(self, path)?.preview())
    }

    /// Plays a path and tells what happened. A refusal changes nothing.
    pub fn link(&mut self, path: &[Cell]) -> Result<Events, Refusal> {
        let trail = Trail::follow(self, path)?;
        let (rank, preview) = (trail.rank(), trail.preview());
        let mut events = Events::new();

        let skipped = match self.config.mode {
            Mode::Colours(colours) => systems::clear(self, &colours, path, &preview, &mut events),
            Mode::Numbers(numbers) => {
                systems::merge(self, path, rank, &mut events);
                systems::raise(self, &numbers, rank, &mut events);
                None
            }
        };
        systems::fall(self, &mut events);
        systems::refill(self, skipped, &mut events);
        systems::tally(self, &preview, &mut events);
        systems::settle(self, &mut events);
        Ok(events)
    }

    /// The rules that this game is played by.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The board, row by row from the top. Every cell holds a piece.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = u32> {
        self.board.ranks().iter().map(|&rank| self.piece(rank))
    }

    /// The goals, by colour.
    pub fn goals(&self) -> impl Iterator<Item = Goal> {
        let counts = self.config.goals();
        (0..MAX_COLOURS).filter(|&colour| counts[colour] > 0).map(|colour| Goal {
            colour: colour as u32,
            count: counts[colour],
            left: self.goals_left[colour],
        })
    }

    /// How many links have been played.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// How many more may be played, if there is a limit.
    pub fn moves_left(&self) -> Option<u32> {
        self.config.move_limit.map(|limit| limit.saturating_sub(self.moves))
    }

    /// The sum of every link's [`Preview::points`].
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Whether the game goes on, or why it ended.
    pub fn status(&self) -> Status {
        self.status
    }

    pub(crate) fn piece(&self, rank: u8) -> u32 {
        self.rises.saturating_add(rank.into())
    }

    /// The status that follows from the goals, the moves and the board.
    pub(crate) fn judge(&self) -> Status {
        if self.goals().next().is_some() && self.goals().all(|goal| goal.left == 0) {
            Status::Won
        } else if self.moves_left() == Some(0) {
            Status::OutOfMoves
        } else if self.board.has_link() {
            Status::Playing
        } else {
            Status::Stuck
        }
    }
}
