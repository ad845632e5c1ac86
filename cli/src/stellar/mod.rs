//! The Stellar CLI, run as a child process. It alone knows keys, networks and aliases.

mod authority;
mod clock;
mod contract;
mod deployment;
mod failure;
mod fee;
mod identity;
mod process;
mod transaction;

use std::path::PathBuf;
use std::process::Command;

use clap::Args;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use clock::Clock;
pub use contract::{Code, Contract};
pub use identity::{Identity, Source, SourceName};
use process::Run;

use crate::error::{Error, Result};
use crate::output::printable;
use crate::values;

/// The options that we hand on to the CLI. Without them, its own defaults and variables apply.
#[derive(Args, Clone)]
#[command(next_help_heading = "Network (as for the Stellar CLI)")]
pub struct Stellar {
    /// A network from `stellar network ls`
    #[arg(long, short, value_name = "NAME", value_parser = values::filled)]
    network: Option<String>,
    /// An RPC server, in place of a named network
    #[arg(long, value_name = "URL", value_parser = values::filled)]
    rpc_url: Option<String>,
    /// The passphrase of that server's network
    #[arg(long, value_name = "TEXT")]
    network_passphrase: Option<String>,
    /// The most to bid for a place in a ledger
    #[arg(long, value_name = "STROOPS")]
    inclusion_fee: Option<u32>,
    /// Where the CLI keeps its identities, networks and aliases
    #[arg(long, value_name = "DIR")]
    config_dir: Option<PathBuf>,
}

impl Stellar {
    /// Starts a command line. The network goes by variables, which commands that need none ignore.
    fn command(&self, words: &[&str]) -> Run {
        let mut command = Command::new("stellar");
        // A named network given here must beat a server left in the environment.
        if self.network.is_some() {
            for name in ["RPC_URL", "NETWORK_PASSPHRASE", "RPC_HEADERS"] {
                command.env_remove(format!("STELLAR_{name}"));
            }
        }
        let variables = [
            ("STELLAR_NETWORK", self.network.clone()),
            ("STELLAR_RPC_URL", self.rpc_url.clone()),
            ("STELLAR_NETWORK_PASSPHRASE", self.network_passphrase.clone()),
            ("STELLAR_INCLUSION_FEE", self.inclusion_fee.map(|fee| fee.to_string())),
            ("STELLAR_NO_UPDATE_CHECK", Some("1".to_owned())),
        ];
        command.envs(variables.into_iter().filter_map(|(name, value)| Some((name, value?))));
        command.env_remove("STELLAR_CONTRACT_ID");
        // The CLI has already copied these to their `STELLAR_` names, and would do so again over ours.
        for (name, _) in std::env::vars_os() {
            let newer = name.to_str().and_then(|name| name.strip_prefix("SOROBAN_"));
            if newer.is_some_and(|newer| std::env::var_os(format!("STELLAR_{newer}")).is_some()) {
                command.env_remove(name);
            }
        }
        command.args(words);
        let run = Run::new(command);
        match &self.config_dir {
            Some(directory) => run.option("config-dir", directory),
            None => run,
        }
    }

    /// A transaction's envelope, from base64 to XDR's JSON.
    fn decode(&self, envelope: &str) -> Result<Value> {
        parse(&self.command(&["tx", "decode", envelope]).stdout()?, "a transaction")
    }
}

fn parse<T: DeserializeOwned>(json: &str, expected: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        Error::Failed(format!("The answer is not {expected}: {}", printable(&error.to_string())))
    })
}
