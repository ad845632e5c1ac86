//! `hint`: a bot's turn, unplayed.

use std::path::PathBuf;

use clap::Args;
use dots_match::{Board, Grid, Move, Refusal, notation};
use serde_json::json;

use super::options::{BotOptions, Format};
use crate::chain::{self, Match};
use crate::error::Result;
use crate::stellar::StellarOptions;
use crate::{log_file, output, view};

#[derive(Args)]
pub struct Hint {
    /// The match's contract address, its alias, or the web app's link to it
    #[arg(value_name = "MATCH", required_unless_present = "file")]
    id: Option<String>,
    /// Any file that `replay` reads, in place of a match; - for standard input
    #[arg(long, conflicts_with = "id")]
    file: Option<PathBuf>,
    /// Dots each way, for a dots-engine log
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", conflicts_with = "id", value_parser = notation::size)]
    size: Option<Grid>,
    /// Which game of a file that holds several, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "id")]
    record: Option<usize>,
    /// Let the bot see, and name, the cards that this machine sealed for the seat on turn
    #[arg(long, conflicts_with = "file")]
    cards: bool,
    #[command(flatten)]
    bot: BotOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl Hint {
    pub fn run(self) -> Result<()> {
        let state = match &self.file {
            Some(path) => log_file::read(path, self.size, self.record)?,
            None => {
                let stellar = self.stellar.open()?;
                let remote = Match::open(&stellar, self.id.as_deref().unwrap_or_default())?;
                let state = remote.read()?;
                remote.opened(&state, state.turn().filter(|_| self.cards).as_slice())?
            }
        };
        let seat = view::require_turn(&state)?;
        chain::warn_if_stale(&state);
        if state.board.game().has_secrets && !self.cards {
            output::note("No sealed card was looked at. In a match, --cards does that.");
        }
        let bot = self.bot.bot(state.board.game())?;
        let moves = state.board.bot_turn(bot);
        let why = reason(&state.board, &moves)?;
        if !self.format.json {
            // Standard output holds the moves alone, for `move` to read.
            output::line(notation::list(&moves))?;
            output::note(why);
            return Ok(());
        }
        output::json(&json!({"seat": seat.number(), "bot": bot.level, "moves": moves, "why": why}))
    }
}

/// The coach's sentence on a turn. Of a run of captures, the edge that ends it says the most.
pub fn reason(board: &Board, turn: &[Move]) -> Result<String> {
    let Some((last, captures)) = turn.split_last() else { return Err(Refusal::GameOver.into()) };
    Ok(dots_coach::explain(&board.after_turn(captures)?, *last)?)
}
