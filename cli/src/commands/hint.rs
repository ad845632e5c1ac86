//! `hint`: a bot's turn, unplayed.

use std::path::PathBuf;

use clap::Args;
use dots_rules::Grid;
use serde_json::{Value, json};

use super::options::{BotOptions, Format};
use crate::chain::Match;
use crate::error::Result;
use crate::game::notation;
use crate::stellar::Stellar;
use crate::{log_file, output, values};

#[derive(Args)]
pub struct Hint {
    /// The match's contract address, or its alias
    #[arg(value_name = "MATCH", required_unless_present = "file")]
    id: Option<String>,
    /// A move log, in place of a match; - for standard input
    #[arg(long, conflicts_with = "id")]
    file: Option<PathBuf>,
    /// Dots each way, for a dots-engine log
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", conflicts_with = "id", value_parser = values::grid)]
    size: Option<Grid>,
    #[command(flatten)]
    bot: BotOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    stellar: Stellar,
}

impl Hint {
    pub fn run(self) -> Result<()> {
        let snapshot = match &self.file {
            Some(path) => log_file::read(path, self.size)?,
            None => Match::open(&self.stellar, self.id.as_deref().unwrap_or_default())?.read()?,
        };
        let seat = snapshot.require_turn()?;
        let bot = self.bot.bot(snapshot.game.kind())?;
        let moves = bot.turn(&snapshot.game);
        if !self.format.json {
            return output::line(notation::list(&moves));
        }
        let moves: Value = moves.iter().map(|next| next.to_json()).collect();
        output::json(&json!({"seat": seat.number(), "bot": bot.level_name(), "moves": moves}))
    }
}
