//! What the Stellar CLI keeps: networks, aliases, identities and their signatures.
//!
//! Its settings are read from their files, which hold no key. Whatever needs a key is left to the CLI
//! itself, run as a child process.

mod address_book;
mod alias;
mod identity;
mod network;
mod process;
mod settings;

use std::cell::Cell;
use std::path::PathBuf;

use clap::Args;

pub use identity::{Identity, Source, SourceName};
pub use network::Network;
use network::NetworkOptions;
use settings::Settings;

use crate::error::{Error, Result};
use crate::rpc::Rpc;
use crate::values;

/// The options that we share with the CLI. Without them, its own defaults and variables apply.
#[derive(Args)]
#[command(next_help_heading = "Network (as for the Stellar CLI)")]
pub struct StellarOptions {
    #[command(flatten)]
    network: NetworkOptions,
    /// The most to bid for a place in a ledger [default: by the going rate, raised as needed to 1000000]
    #[arg(long, value_name = "STROOPS")]
    inclusion_fee: Option<u32>,
    /// Where the CLI keeps its identities, networks and aliases
    #[arg(long, value_name = "DIR")]
    config_dir: Option<PathBuf>,
    /// Refuse a match or an arena whose code is not a release of this project
    #[arg(long, help_heading = None)]
    released_only: bool,
    /// Treat code with this hash as a release, so that it can hold a stake; it can be given again
    #[arg(long, value_name = "HASH", value_parser = values::hash, conflicts_with = "released_only")]
    #[arg(help_heading = None)]
    trust: Vec<String>,
}

impl StellarOptions {
    pub fn open(&self) -> Result<Stellar> {
        let settings = Settings::load(self.config_dir.as_deref())?;
        let set_fee = || {
            let fee = settings.variable("INCLUSION_FEE").map(|text| text.trim().parse()).transpose();
            fee.or(Err(Error::failed("STELLAR_INCLUSION_FEE must be a whole number of stroops.")))
        };
        let network = self.network.choose(&settings)?;
        Ok(Stellar {
            rpc: Rpc::new(&network.rpc_url, network.headers()?, network.keys())?,
            network,
            inclusion_fee: self.inclusion_fee.map_or_else(set_fee, |fee| Ok(Some(fee)))?,
            released_only: self.released_only,
            trusted: self.trust.clone(),
            settings,
            runs: Cell::new(0),
        })
    }
}

/// One network, under one set of the CLI's settings.
pub struct Stellar {
    pub network: Network,
    pub rpc: Rpc,
    pub inclusion_fee: Option<u32>,
    pub released_only: bool,
    /// The hashes of code that the user vouches for.
    pub trusted: Vec<String>,
    settings: Settings,
    /// Of the CLI, so far.
    runs: Cell<usize>,
}

impl Stellar {
    /// For this program's own files. It is not among the CLI's data, which `stellar cache clean` deletes.
    pub fn own_folder(&self) -> PathBuf {
        let named = std::env::var_os("DOTS_STATE_DIR").filter(|folder| !folder.is_empty());
        named.map_or_else(|| self.settings.folder.join("dots"), PathBuf::from)
    }
}
