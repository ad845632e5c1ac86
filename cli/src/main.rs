//! `stellar dots`: the 1v1 games in the terminal.
//!
//! `commands` holds a file for each subcommand. They read and change a match through `chain`, which calls
//! its `contract` over the `rpc`. Whatever is paid for goes through the `outbox`. `stellar` is the Stellar
//! CLI, which names the network and signs: this program reads no key.
//! The match itself is `dots_match`'s. `view` puts it in words, around a board that `games` draws.

mod chain;
mod commands;
mod contract;
mod error;
mod fee;
mod files;
mod games;
mod log_file;
mod outbox;
mod output;
mod player;
mod rpc;
mod secret;
mod stellar;
mod style;
mod values;
mod view;

use std::process::ExitCode;

use clap::Parser;
use dots_match::GAMES;

use crate::commands::Command;
use crate::error::Error;

const EXAMPLES: &str = "\
Examples:
  stellar dots play --bot expert                 Play the computer, with no network
  stellar dots new --source alice --opponent bob --alias friday --wasm dots.wasm
  stellar dots move friday A1-B1 --source alice
  stellar dots play friday --source bob
  stellar dots export friday | stellar dots solve -

Exit status: 0 done, 1 failed, 2 bad usage, 3 refused by the rules, 4 network trouble, 5 not solved.";

#[derive(Parser)]
#[command(version, bin_name = "stellar dots", about = about(), after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn about() -> String {
    let titles: Vec<_> = GAMES.iter().map(|game| game.title).collect();
    format!("{} on Stellar, with the Stellar CLI's identities, networks and aliases", titles.join(", "))
}

fn main() -> ExitCode {
    let arguments = std::env::args_os().map(values::without_invitation);
    match secret::screen(arguments).and_then(|words| Arguments::parse_from(words).command.run()) {
        Ok(()) | Err(Error::OutputClosed) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(error.exit_status())
        }
    }
}
