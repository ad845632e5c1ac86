//! Either game's bot, by the name of its level.

use std::hash::{BuildHasher, RandomState};

use dots_bots::{Budget, connect_four, dots};

use super::{Board, Game, Kind, Move};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
enum Level {
    Dots(dots::Level),
    ConnectFour(connect_four::Level),
}

#[derive(Clone, Copy)]
pub struct Bot {
    level: Level,
    seed: u64,
}

impl Bot {
    /// By default, the strongest level and a fresh seed.
    pub fn new(kind: Kind, level: Option<&str>, seed: Option<u64>) -> Result<Self> {
        let level = match kind {
            Kind::Dots => level.map_or(Ok(dots::Level::Expert), str::parse).map(Level::Dots),
            Kind::ConnectFour => {
                level.map_or(Ok(connect_four::Level::Hard), str::parse).map(Level::ConnectFour)
            }
        };
        let level =
            level.map_err(|levels| Error::Failed(format!("{} has no such bot. {levels}", kind.title())))?;
        Ok(Self { level, seed: seed.unwrap_or_else(|| RandomState::new().hash_one(())) })
    }

    pub fn level_name(self) -> &'static str {
        match self.level {
            Level::Dots(level) => level.name(),
            Level::ConnectFour(level) => level.name(),
        }
    }

    /// Every move until the turn passes or the game ends.
    pub fn turn(self, game: &Game) -> Vec<Move> {
        match (game.board(), self.level) {
            (Board::Dots(position), Level::Dots(level)) => {
                let edges = dots::choose_turn(position, level, self.seed, Budget::DEFAULT);
                edges.into_iter().map(|edge| Move::edge(position.grid(), edge)).collect()
            }
            (Board::ConnectFour(position), Level::ConnectFour(level)) => {
                connect_four::choose(position, level, self.seed).map(Move::Column).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
