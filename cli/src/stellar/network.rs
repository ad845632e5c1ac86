//! Which network is meant.

use std::collections::HashMap;

use clap::Args;
use jsonrpsee_http_client::HeaderMap;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::settings::Settings;
use crate::error::{Error, Result};
use crate::output::quoted;
use crate::{files, values};

/// The CLI's own, by name, URL and passphrase. It has no server for mainnet.
const BUILT_IN: [(&str, &str, &str); 3] = [
    ("testnet", "https://soroban-testnet.stellar.org", "Test SDF Network ; September 2015"),
    ("futurenet", "https://rpc-futurenet.stellar.org", "Test SDF Future Network ; October 2022"),
    ("local", "http://localhost:8000/rpc", "Standalone Network ; February 2017"),
];

#[derive(Args)]
pub struct NetworkOptions {
    /// A network from `stellar network ls`
    #[arg(long, short, value_name = "NAME", value_parser = values::filled)]
    network: Option<String>,
    /// An RPC server, in place of a named network
    #[arg(long, value_name = "URL", value_parser = values::filled)]
    rpc_url: Option<String>,
    /// A header for each request, like "X-API-Key: KEY"; it can be given again
    #[arg(long, value_name = "HEADER")]
    rpc_header: Vec<String>,
    /// The passphrase of that server's network
    #[arg(long, value_name = "TEXT")]
    network_passphrase: Option<String>,
}

/// As `stellar network add` stores it. The URL and the headers may hold keys, so they are never printed.
#[derive(Deserialize)]
pub struct Network {
    pub rpc_url: String,
    #[serde(default)]
    rpc_headers: Vec<(String, String)>,
    #[serde(rename = "network_passphrase")]
    pub passphrase: String,
}

impl NetworkOptions {
    pub fn choose(&self, settings: &Settings) -> Result<Network> {
        let mut network = self.server(settings)?;
        for line in self.rpc_header.iter().flat_map(|lines| lines.lines()) {
            network.rpc_headers.push(header(line)?);
        }
        Ok(network)
    }

    fn server(&self, settings: &Settings) -> Result<Network> {
        // A network named on the command line beats a server left in the environment, or in a `.env` file.
        let inherited = |name| settings.variable(name).filter(|_| self.network.is_none());
        let url = self.rpc_url.as_deref().or(inherited("RPC_URL"));
        match (url, self.network_passphrase.as_deref().or(inherited("NETWORK_PASSPHRASE"))) {
            (Some(url), Some(passphrase)) => {
                let lines = inherited("RPC_HEADERS")
                    .filter(|_| self.rpc_header.is_empty())
                    .into_iter()
                    .flat_map(str::lines);
                Ok(Network {
                    rpc_headers: lines.map(header).collect::<Result<_>>()?,
                    ..Network::at(url, passphrase)
                })
            }
            (Some(_), None) => Err(Error::failed("An RPC URL needs its --network-passphrase.")),
            (None, Some(_)) => Err(Error::failed("A network passphrase needs its --rpc-url.")),
            (None, None) => {
                let name = self.network.as_deref().or(settings.variable("NETWORK"));
                Network::named(name.unwrap_or("testnet"), settings)
            }
        }
    }
}

impl Network {
    fn at(url: &str, passphrase: &str) -> Self {
        Self { rpc_url: url.to_owned(), rpc_headers: Vec::new(), passphrase: passphrase.to_owned() }
    }

    fn named(name: &str, settings: &Settings) -> Result<Self> {
        let path = settings.file("network", name, "toml");
        let shown = quoted(name);
        let stored = path.map(|path| files::open(&path, |text| toml::from_str(text).or(Err(files::DAMAGED))));
        if let Some(network) =
            stored.transpose().map_err(|fault| fault.advising("Add the network again."))?.flatten()
        {
            return Ok(network);
        }
        let built_in = BUILT_IN.iter().find(|(known, ..)| *known == name);
        built_in.map(|(_, url, passphrase)| Self::at(url, passphrase)).ok_or(Error::Failed(format!(
            "The CLI has no RPC server for the network {shown}. Give it one with `stellar network add`."
        )))
    }

    /// What transactions are signed for.
    pub fn id(&self) -> [u8; 32] {
        Sha256::digest(&self.passphrase).into()
    }

    /// The words of the headers' values that are long enough to be keys.
    pub fn keys(&self) -> Vec<String> {
        let words = self.rpc_headers.iter().flat_map(|(_, value)| value.split_whitespace());
        words.filter(|word| word.len() > "Bearer".len()).map(str::to_owned).collect()
    }

    /// Of two with one name, the later holds.
    pub fn headers(&self) -> Result<HeaderMap> {
        let by_name: HashMap<_, _> =
            self.rpc_headers.iter().map(|(name, value)| (name.to_lowercase(), value.clone())).collect();
        HeaderMap::try_from(&by_name).or(Err(bad_header()))
    }
}

fn header(line: &str) -> Result<(String, String)> {
    let (name, value) = line.split_once(':').ok_or_else(bad_header)?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn bad_header() -> Error {
    Error::failed("An RPC header is written \"Name: value\", in plain letters.")
}
