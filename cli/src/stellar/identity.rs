//! Who signs, and what players are called. Only names, public addresses and signatures pass through here.

use std::cell::Cell;
use std::time::{Duration, Instant};

use clap::Args;
use stellar_xdr::{AccountId, PublicKey, TransactionEnvelope};

use super::Stellar;
use super::address_book::Note;
use crate::error::{Error, Result};
use crate::fee::FeeLimit;
use crate::output::printable;
use crate::{rpc, secret, values};

/// Each can cost a run of the CLI, so only this many identities are tried as names for the players.
const MOST_NAMES_TRIED: usize = 16;
/// The CLI's own ways of naming a signer other than the source.
const SIGNER_VARIABLES: [&str; 3] = ["SIGN_WITH_KEY", "SIGN_WITH_LAB", "SIGN_WITH_LEDGER"];
/// A signature that takes longer has waited for a person.
const QUICK_SIGNATURE: Duration = Duration::from_secs(10);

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
    #[command(flatten)]
    pub fee_limit: FeeLimit,
}

#[derive(Clone)]
pub struct Identity {
    pub name: String,
    pub address: String,
    pub fee_limit: FeeLimit,
    /// Whether its signatures wait for a person.
    pub is_slow: Cell<bool>,
}

impl Identity {
    pub fn account(&self) -> Result<AccountId> {
        self.address.parse().or(Err(no_secret()))
    }
}

impl SourceName {
    pub fn identity(&self, stellar: &Stellar, fee_limit: FeeLimit) -> Result<Identity> {
        let name = self.source.as_deref().or(stellar.settings.variable("ACCOUNT")).unwrap_or_default();
        if name.is_empty() {
            return Err(Error::failed("Say who signs: add --source NAME, or run `stellar keys use NAME`."));
        }
        stellar.identity(name, fee_limit)
    }
}

impl Source {
    pub fn identity(&self, stellar: &Stellar) -> Result<Identity> {
        self.name.identity(stellar, self.fee_limit)
    }
}

impl Stellar {
    pub fn identity(&self, name: &str, fee_limit: FeeLimit) -> Result<Identity> {
        let name = values::name(name, values::PLAYER_LINK).map_err(Error::Failed)?;
        let (address, was_slow) = match self.recall(&name) {
            Some(note) => (note.address, note.is_slow),
            None => (self.key_address(&name)?, false),
        };
        let has_device = SIGNER_VARIABLES[1..].iter().any(|name| self.settings.variable(name).is_some());
        Ok(Identity { name, address, fee_limit, is_slow: Cell::new(was_slow || has_device) })
    }

    /// A player's address: an identity's, a contract's by its alias, or one that was given as it is.
    /// No signature will check it, so it does not come from the address book.
    pub fn address(&self, name: &str) -> Result<String> {
        let name = values::name(name, values::PLAYER_LINK).map_err(Error::Failed)?;
        if name.starts_with('C') && secret::public_address(&name).is_some() {
            return Ok(name);
        }
        self.key_address(&name).or_else(|unknown| self.alias(&name)?.ok_or(unknown))
    }

    /// The names of the user's identities that have these addresses, found without taking this command
    /// past `most_runs` of the CLI. A failure only costs the names.
    pub fn names_of<const N: usize>(&self, addresses: [&str; N], most_runs: usize) -> [Option<String>; N] {
        let mut names = [const { None }; N];
        let mut known = self.identity_names();
        known.truncate(MOST_NAMES_TRIED);
        known.sort_by_cached_key(|name| self.recall(name).is_none());
        for name in known {
            let ask = || (self.runs.get() < most_runs).then(|| self.key_address(&name).ok())?;
            let Some(address) = self.recall(&name).map(|note| note.address).or_else(ask) else { continue };
            if let Some(index) = addresses.iter().position(|wanted| *wanted == address) {
                names[index].get_or_insert(name);
            }
            if names.iter().all(Option::is_some) {
                break;
            }
        }
        names
    }

    /// Gives the envelope with the identity's signature, or that of the signer in the CLI's variables.
    pub fn sign(&self, envelope: &TransactionEnvelope, signer: &Identity) -> Result<TransactionEnvelope> {
        let mut sign = self.on_network(&["tx", "sign"]).input(rpc::encode(envelope)?);
        let has_own_signer = SIGNER_VARIABLES.iter().any(|name| self.settings.variable(name).is_some());
        if !has_own_signer {
            self.stamp(&signer.name).ok_or_else(no_secret)?;
            sign = sign.option("sign-with-key", &signer.name);
        }
        let started = Instant::now();
        let signed =
            rpc::decode(&sign.stdout()?).or(Err(Error::failed("The Stellar CLI gave no transaction.")))?;
        if started.elapsed() > QUICK_SIGNATURE {
            signer.is_slow.set(true);
            if let Some(mut note) = self.recall(&signer.name) {
                note.is_slow = true;
                self.remember(&signer.name, &note);
            }
        }
        if !has_own_signer && !is_signed_by(&signed, &signer.account()?) {
            self.key_address(&signer.name)?;
            return Err(Error::Failed(format!(
                "The identity {} is no longer {}. Nothing was sent.",
                signer.name, signer.address
            )));
        }
        Ok(signed)
    }

    fn key_address(&self, name: &str) -> Result<String> {
        if let Some(address) = secret::public_address(name).filter(|address| address.starts_with('G')) {
            return Ok(address);
        }
        let stamp = self.stamp(name);
        let address = self.command(&["keys", "address"]).word("--").word(name).stdout()?;
        let address = secret::public_address(&address)
            .ok_or(Error::Failed(format!("The Stellar CLI gave no address for {}.", printable(name))))?;
        if let Some(stamp) = stamp
            && self.recall(name).is_none_or(|note| note.address != address)
        {
            self.remember(name, &Note::new(stamp, &address));
        }
        Ok(address)
    }
}

/// A signature carries the last four bytes of its key. The network checks the rest.
fn is_signed_by(
    envelope: &TransactionEnvelope,
    AccountId(PublicKey::PublicKeyTypeEd25519(key)): &AccountId,
) -> bool {
    let signatures = match envelope {
        TransactionEnvelope::TxV0(signed) => &signed.signatures,
        TransactionEnvelope::Tx(signed) => &signed.signatures,
        TransactionEnvelope::TxFeeBump(signed) => &signed.signatures,
    };
    signatures.last().is_some_and(|signature| key.0.ends_with(&signature.hint.0))
}

fn no_secret() -> Error {
    Error::failed("Only an identity with a secret can sign. Give its name, from `stellar keys ls`.")
}
