//! Options that several commands share.

use clap::Args;
use dots_rules::{Grid, Seat};

use crate::error::{Error, Result};
use crate::game::{Bot, Game, Kind};
use crate::values;

const DEFAULT_DOTS: u32 = 6;

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct Format {
    /// Print JSON, an object to a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct BoardOptions {
    /// Which game [default: dots]
    #[arg(long, value_enum)]
    game: Option<Kind>,
    /// Dots each way, 2 to 32, like 6 or 8x5 [default: 6]
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = values::grid)]
    size: Option<Grid>,
}

impl BoardOptions {
    pub fn empty_game(&self) -> Result<Game> {
        match (self.game.unwrap_or(Kind::Dots), self.size) {
            (Kind::Dots, Some(grid)) => Ok(Game::dots(grid, Seat::Zero)),
            (Kind::Dots, None) => Ok(Game::dots(Grid::new(DEFAULT_DOTS, DEFAULT_DOTS)?, Seat::Zero)),
            (Kind::ConnectFour, None) => Ok(Game::connect_four(Seat::Zero)),
            (Kind::ConnectFour, Some(_)) => Err(Error::failed("Connect Four takes no --size.")),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct BotOptions {
    /// The bot: random, greedy, chain or expert for Dots; easy, medium or hard for Connect Four
    #[arg(long = "bot", alias = "level", value_name = "LEVEL")]
    pub level: Option<String>,
    /// Makes the bot's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl BotOptions {
    /// The strongest, unless a level is named.
    pub fn bot(&self, kind: Kind) -> Result<Bot> {
        Bot::new(kind, self.level.as_deref(), self.seed)
    }
}
