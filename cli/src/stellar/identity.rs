//! Who signs, and what players are called. Only names and public addresses pass through here.

use clap::Args;

use super::Stellar;
use crate::error::{Error, Result};
use crate::{secret, values};

/// Each costs a run of the CLI, so only this many identities are tried as names for the players.
const MOST_NAMES_TRIED: usize = 16;
/// Room to start the largest match, but not to restore a contract's code unawares.
const DEFAULT_MAX_FEE_XLM: u32 = 50;

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct SourceName {
    /// The identity that signs and pays [default: the one from `stellar keys use`]
    #[arg(long, short, alias = "source-account", value_name = "IDENTITY")]
    source: Option<String>,
}

/// Who pays for calls, and up to how much.
#[derive(Args)]
#[command(next_help_heading = None)]
pub struct Source {
    #[command(flatten)]
    name: SourceName,
    /// Send no transaction whose resources could cost more
    #[arg(long, value_name = "XLM", default_value_t = DEFAULT_MAX_FEE_XLM)]
    max_fee: u32,
}

#[derive(Clone)]
pub struct Identity {
    pub name: String,
    pub address: String,
    pub max_fee_xlm: u32,
}

impl SourceName {
    pub fn identity(&self, stellar: &Stellar) -> Result<Identity> {
        let name = match &self.source {
            Some(name) => name.clone(),
            None => stellar.command(&["env", "STELLAR_ACCOUNT"]).stdout()?,
        };
        if name.is_empty() {
            return Err(Error::failed("Say who signs: add --source NAME, or run `stellar keys use NAME`."));
        }
        stellar.identity(&name)
    }
}

impl Source {
    pub fn identity(&self, stellar: &Stellar) -> Result<Identity> {
        Ok(Identity { max_fee_xlm: self.max_fee, ..self.name.identity(stellar)? })
    }
}

impl Stellar {
    pub fn identity(&self, name: &str) -> Result<Identity> {
        let name = values::name(name, values::PLAYER_LINK).map_err(Error::Failed)?;
        Ok(Identity { address: self.key_address(&name)?, name, max_fee_xlm: DEFAULT_MAX_FEE_XLM })
    }

    /// A player's address: an identity's, a contract's by its alias, or one that was given as it is.
    pub fn address(&self, name: &str) -> Result<String> {
        let name = values::name(name, values::PLAYER_LINK).map_err(Error::Failed)?;
        if name.starts_with(['G', 'C']) && secret::public_address(&name).is_some() {
            return Ok(name);
        }
        self.key_address(&name).or_else(|unknown| self.contract_address(&name).or(Err(unknown)))
    }

    /// By its alias, whatever identity has the same name, or as it was given.
    pub fn contract_address(&self, name: &str) -> Result<String> {
        let name = values::name(name, values::MATCH_LINK).map_err(Error::Failed)?;
        let look_up = || Ok(self.command(&["contract", "alias", "show"]).word("--").word(&name).stdout()?);
        secret::public_address(&name).map_or_else(look_up, Ok)
    }

    /// The names of the user's identities that have these addresses. A failure only costs the names.
    pub fn names_of<const N: usize>(&self, addresses: [&str; N]) -> [Option<String>; N] {
        let mut names = [const { None }; N];
        let listed = self.command(&["keys", "ls"]).stdout().unwrap_or_default();
        for name in listed.lines().take(MOST_NAMES_TRIED) {
            let Ok(address) = self.key_address(name) else { continue };
            if let Some(index) = addresses.iter().position(|wanted| *wanted == address) {
                names[index].get_or_insert_with(|| name.to_owned());
            }
            if names.iter().all(Option::is_some) {
                break;
            }
        }
        names
    }

    fn key_address(&self, name: &str) -> Result<String> {
        Ok(self.command(&["keys", "address"]).unhurried().word("--").word(name).stdout()?)
    }
}
