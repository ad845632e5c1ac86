//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use dots_match::{Board, Bot, Budget, GAMES, Game, Grid, Seat, notation};

use crate::error::{Error, Result};

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct Format {
    /// Print JSON, an object to a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct GameOption {
    #[arg(long, default_value = GAMES[0].name, value_parser = Game::named)]
    #[arg(help = format!("Which game: {}", dots_match::games::NAMES))]
    pub game: &'static Game,
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct BoardOptions {
    #[command(flatten)]
    which: GameOption,
    /// Dots each way, 2 to 32, like 6 or 8x5 [default: 6]
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = notation::size)]
    size: Option<Grid>,
}

impl BoardOptions {
    pub fn empty(&self) -> Result<Board> {
        let game = self.which.game;
        if self.size.is_some() && game.default_size.is_none() {
            return Err(Error::Failed(format!("{} takes no --size.", game.title)));
        }
        let default = game.default_size.and_then(|dots| Grid::new(dots, dots).ok());
        Ok(Board::new(game, self.size.or(default), Seat::Zero)?)
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = None)]
pub struct BotOptions {
    #[arg(help = each_game("The bot", |game| game.levels.join(", ")))]
    #[arg(long = "bot", alias = "level", value_name = "LEVEL")]
    pub level: Option<String>,
    /// Makes the bot's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl BotOptions {
    /// By default, the strongest level and a fresh seed.
    pub fn bot(&self, game: &Game) -> Result<Bot> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Ok(game.bot(self.level.as_deref(), seed, Budget::DEFAULT)?)
    }
}

/// An option's help, with a line for each game.
pub fn each_game(heading: &str, words: fn(&Game) -> String) -> String {
    GAMES.iter().fold(heading.to_owned(), |help, game| format!("{help}\n  {}: {}", game.title, words(game)))
}

/// As in the name of its Wasm file, and of a player's rating in the arena.
pub fn snake_name(game: &Game) -> String {
    game.name.replace('-', "_")
}
