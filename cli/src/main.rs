//! `stellar dots`: Dots and Boxes and Connect Four in the terminal.
//!
//! `commands` holds a file for each subcommand. They read and change a match through `chain`, which
//! runs the Stellar CLI through `stellar`; this program opens no connection and reads no key itself.
//! `game` puts one face on both games' rules and bots, and `view` draws a `snapshot` of either.

mod chain;
mod commands;
mod error;
mod game;
mod log_file;
mod output;
mod snapshot;
mod stellar;
mod values;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::error::Error;

const EXAMPLES: &str = "\
Examples:
  stellar dots play --bot expert                 Play the computer, with no network
  stellar dots new --source alice --opponent bob --alias friday --wasm dots.wasm
  stellar dots move friday 0,0-1,0 --source alice
  stellar dots play friday --source bob
  stellar dots export friday | stellar dots solve -

Exit status: 0 done, 1 failed, 2 bad usage, 3 refused by the rules, 4 network trouble, 5 not solved.";

/// Dots and Boxes and Connect Four on Stellar, with the Stellar CLI's identities, networks and aliases
#[derive(Parser)]
#[command(version, bin_name = "stellar dots", after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(()) | Err(Error::OutputClosed) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(error.exit_status())
        }
    }
}
