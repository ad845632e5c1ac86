//! `new`: deploying a match.

use std::path::PathBuf;

use clap::Args;
use dots_match::{Call, GameInfo, Terms};
use serde_json::json;

use super::options::{BoardOptions, Format, snake_name};
use crate::contract::{self, Code, Kind};
use crate::error::{Error, Result};
use crate::fee::Purpose;
use crate::outbox::CommandRun;
use crate::stellar::{Source, StellarOptions};
use crate::values::MAX_NAME_BYTES;
use crate::{output, secret, values};

#[derive(Args)]
pub struct New {
    /// The other player: an identity or an address
    #[arg(long, value_name = "PLAYER")]
    opponent: String,
    /// Let the opponent start
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    board: BoardOptions,
    /// Time for each move, 30s to 14d [default: no clock]
    #[arg(long, value_name = "TIME", value_parser = values::seconds)]
    clock: Option<u32>,
    /// Allow no takeback or rematch; needs a clock
    #[arg(long)]
    ranked: bool,
    /// A title of up to 64 bytes, stored in a Dots match
    #[arg(long, value_name = "TEXT")]
    match_id: Option<String>,
    /// Save the address under this name, for every `stellar` command
    #[arg(long, value_name = "NAME", value_parser = alias)]
    alias: Option<String>,
    /// The game's contract, uploaded at any price if need be [default: the one in $DOTS_WASM_DIR, not uploaded]
    #[arg(long, value_name = "FILE")]
    wasm: Option<PathBuf>,
    /// The hash of the game's contract, already on the network
    #[arg(long, value_name = "HEX", conflicts_with = "wasm", value_parser = values::hash)]
    wasm_hash: Option<String>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl New {
    pub fn run(self) -> Result<()> {
        let board = self.board.empty()?;
        let (game, terms) = (board.game(), Terms::new(self.clock, self.ranked)?);
        if self.match_id.is_some() && !game.contract.has_match_id {
            return Err(Error::Failed(format!("{} takes no --match-id.", game.title)));
        }
        let file = self.wasm_hash.is_none().then(|| self.file(game)).transpose()?;
        let stellar = self.stellar.open()?;
        let signer = self.source.identity(&stellar)?;
        let mut players = [signer.address.clone(), stellar.address(&self.opponent)?];
        players.rotate_left(self.second.into());
        self.alias.as_deref().map_or(Ok(()), |alias| stellar.require_usable_alias(alias))?;
        let code = match &file {
            Some(path) => Code::in_file(path)?,
            None => Code::uploaded(&stellar, self.wasm_hash.as_deref().unwrap_or_default().parse()?)?,
        };
        // Uploading is the dear part, so the wrong file is turned away before it.
        if !code.has_function(game.contract.play) {
            let title = game.title;
            return Err(Error::Failed(format!(
                "That Wasm is not the {title} contract. Check it and --game."
            )));
        }
        contract::vet(&stellar, Kind::Game(game), "That code", &code.hash.to_string())?;

        let match_id = self.match_id.as_deref().unwrap_or_default();
        let constructor = Call::constructor(&board, [&players[0], &players[1]], match_id, terms);
        let arguments: Vec<_> = constructor.arguments.iter().map(|(_, value)| value).collect();
        let command = format!("new {} {} from code {}", game.name, json!(arguments), code.hash);
        let upload = if self.wasm.is_some() { Purpose::Named } else { Purpose::UnnamedUpload };
        CommandRun::perform(&stellar, &signer, command, |run| {
            let address = contract::deploy(run, &code, upload, &constructor)?.text()?;
            contract::prolong(run, &code);
            // The address comes first: it is paid for, whatever becomes of the alias.
            if self.format.json {
                output::json(&json!({"address": address, "players": players}))?;
            } else {
                output::line(&address)?;
            }
            self.alias.as_deref().map_or(Ok(()), |alias| stellar.save_alias(alias, &address))
        })
    }

    fn file(&self, game: &GameInfo) -> Result<PathBuf> {
        let name = snake_name(game) + ".wasm";
        self.wasm.clone().or_else(|| contract::built(game.name)).ok_or(Error::Failed(format!(
            "A new match needs the game's contract, which is not part of this program. Give one of:\n  \
             --wasm FILE      {name}; `make build` in the project's checkout puts it in \
             target/wasm32v1-none/release\n  \
             --wasm-hash HEX  the hash of one on this network; any match of the game tells it: \
             stellar contract info hash --id MATCH\n\
             or set DOTS_WASM_DIR to the folder that holds {name}."
        )))
    }
}

fn alias(text: &str) -> std::result::Result<String, String> {
    let text = text.trim();
    if values::is_plain_name(text) && secret::public_address(text).is_none() {
        return Ok(text.to_owned());
    }
    Err(format!(
        "An alias has 1 to {MAX_NAME_BYTES} letters, digits, dashes and underscores, and is no address."
    ))
}
