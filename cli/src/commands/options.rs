//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use dots_match::games::STAKED;
use dots_match::{Board, Bot, Budget, GAMES, GameInfo, Grid, Seat, notation};

use crate::error::{Error, Result};

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct Format {
    /// Print JSON, an object to a line
    #[arg(long)]
    pub json: bool,
}

/// One of the arena's games.
#[derive(Args)]
#[command(next_help_heading = None)]
pub struct GameOption {
    #[arg(long, default_value = STAKED[0].name, value_parser = staked)]
    #[arg(help = format!("Which game: {}", STAKED.iter().map(|game| game.name).collect::<Vec<_>>().join(" or ")))]
    pub game: &'static GameInfo,
}

fn staked(name: &str) -> std::result::Result<&'static GameInfo, String> {
    let game = GameInfo::named(name).map_err(|error| error.to_string())?;
    if STAKED.contains(&game) { Ok(game) } else { Err(format!("{} is not played in the arena.", game.title)) }
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct BoardOptions {
    #[arg(long, default_value = GAMES[0].name, value_parser = GameInfo::named)]
    #[arg(help = format!("Which game: {}", GameInfo::all_names()))]
    game: &'static GameInfo,
    #[arg(long, help = each_game("The ruleset; the first is the default", |game| game.modes.join(", ")))]
    mode: Option<String>,
    #[arg(help = each_game("Dots each way, like 6 or 8x5", usual_size))]
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = notation::size)]
    size: Option<Grid>,
}

fn usual_size(game: &'static GameInfo) -> String {
    let fits = |dots: &u32| Board::new(game, Grid::new(*dots, *dots).ok(), Seat::Zero).is_ok();
    let sizes = game.default_size.map(|usual| (usual, (usual..).take_while(fits).last().unwrap_or(usual)));
    sizes.map(|(usual, most)| format!("2 to {most} [default: {usual}]")).unwrap_or_default()
}

impl BoardOptions {
    pub fn empty(&self) -> Result<Board> {
        let game = self.game;
        if self.size.is_some() && game.default_size.is_none() {
            return Err(Error::Failed(format!("{} takes no --size.", game.title)));
        }
        let default = game.default_size.and_then(|dots| Grid::new(dots, dots).ok());
        let board = Board::new(game, self.size.or(default), Seat::Zero)?;
        Ok(self.mode.as_deref().map(|mode| board.in_mode(mode)).unwrap_or(Ok(board))?)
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
    pub fn bot(&self, game: &GameInfo) -> Result<Bot> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Ok(game.bot(self.level.as_deref(), seed, Budget::DEFAULT)?)
    }
}

/// An option's help, with a line for each game that has words for it.
pub fn each_game(heading: &str, words: fn(&'static GameInfo) -> String) -> String {
    let lines = GAMES.iter().map(|game| (game.title, words(game))).filter(|(_, words)| !words.is_empty());
    lines.fold(heading.to_owned(), |help, (title, words)| format!("{help}\n  {title}: {words}"))
}

/// As in the name of its Wasm file, and of a player's rating in the arena.
pub fn snake_name(game: &GameInfo) -> String {
    game.name.replace('-', "_")
}
