//! The CLI's names for contracts.

use serde_json::Value;
use sha2::{Digest, Sha256};
use stellar_xdr::{
    Asset, ContractId, ContractIdPreimage, Hash, HashIdPreimage, HashIdPreimageContractId, Limits, WriteXdr,
};

use super::Stellar;
use crate::error::{Error, Result};
use crate::output::{self, printable};
use crate::{files, secret, values};

/// The CLI keeps this alias for XLM's contract.
const NATIVE: &str = "native";

impl Stellar {
    /// By its alias, whatever identity has the same name, or as it was given.
    pub fn contract_address(&self, name: &str) -> Result<String> {
        let name = values::name(name, values::MATCH_LINK).map_err(Error::Failed)?;
        if let Some(address) = secret::public_address(&name) {
            return Ok(address);
        }
        self.alias(&name)?.ok_or(Error::Failed(format!(
            "{} is neither a contract's address nor an alias on this network.",
            printable(&name)
        )))
    }

    pub fn alias(&self, name: &str) -> Result<Option<String>> {
        if name == NATIVE {
            return self.lumens_address().map(Some);
        }
        let Some(path) = self.settings.file("contract-ids", name, "json") else { return Ok(None) };
        let stored: Option<Value> =
            files::open(&path, |text| serde_json::from_str(text).or(Err(files::DAMAGED)))?;
        Ok(stored
            .and_then(|stored| secret::public_address(stored["ids"][&self.network.passphrase].as_str()?)))
    }

    /// The contract of the network's own asset.
    pub fn lumens_address(&self) -> Result<String> {
        let preimage = HashIdPreimage::ContractId(HashIdPreimageContractId {
            network_id: Hash(self.network.id()),
            contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
        });
        let hash = Sha256::digest(preimage.to_xdr(Limits::none())?);
        Ok(ContractId(Hash(hash.into())).to_string())
    }

    /// The CLI would refuse these too, but only once the contract has been paid for.
    pub fn require_usable_alias(&self, alias: &str) -> Result<()> {
        if alias == NATIVE || self.identity_file(alias).is_some_and(|path| path.exists()) {
            return Err(Error::Failed(format!(
                "{alias} names an identity or XLM, so it cannot be an alias."
            )));
        }
        // The file holds the alias on every network, so one that cannot be read must not be replaced.
        self.alias(alias).map(drop)
    }

    /// Like `stellar contract deploy --alias`, this replaces an alias of the same name.
    pub fn save_alias(&self, alias: &str, address: &str) -> Result<()> {
        if let Some(earlier) = self.alias(alias)?.filter(|earlier| earlier != address) {
            output::note(format_args!("The alias {alias} is replaced. It stood for {earlier}."));
        }
        let add = self.on_network(&["contract", "alias", "add", "--overwrite"]).option("id", address);
        add.word("--").word(alias).stdout().map(drop)
    }
}
