//! The record of one transaction, as it is kept on disk.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stellar_xdr::{
    FeeBumpTransactionInnerTx, Preconditions, Transaction, TransactionEnvelope, TransactionV1Envelope,
};

use super::Failure;
use crate::error::{Error, Result};
use crate::fee::xlm;
use crate::files::{self, Fault};
use crate::output::printable;
use crate::rpc::Landmarks;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    /// The transaction's hash.
    pub id: String,
    /// Its passphrase.
    pub network: String,
    /// Of the network that it was built on. The first release kept none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landmarks: Option<Landmarks>,
    pub payer: String,
    /// The run of this program that is to report the fate.
    pub owner: String,
    /// What the user asked for. It is the same text whenever they ask for the same thing.
    pub command: String,
    /// The step of that command: a contract's function, `upload` or `deploy`.
    pub label: String,
    /// The address or id that the simulation said it would create.
    pub creates: Option<String>,
    /// What the command needs to carry on from here.
    pub memo: Value,
    /// Signed, in base64, and all around one inner transaction. The last has the highest bid.
    #[serde(with = "base64")]
    pub envelopes: Vec<TransactionEnvelope>,
    /// The ledger as of which its sequence number was the account's next.
    pub since_ledger: u32,
    /// None until it is proved.
    pub fate: Option<Fate>,
    /// Another command has reported it. It is kept only to answer a second try of its own.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_told: bool,
    /// A later command was about the same match, and may have undone it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_overtaken: bool,
    /// The last server that was asked is not of its network, and the user has been told so.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_elsewhere: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Fate {
    Applied(Receipt),
    /// In a ledger, so that it paid a fee and changed nothing else.
    Failed {
        failure: Failure,
        fee_stroops: i64,
    },
    /// Its bytes can never be valid.
    Invalid {
        failure: Failure,
    },
    /// Its time ran out. The server's last objection may say why.
    Expired {
        failure: Option<Failure>,
    },
    /// Another transaction has its sequence number.
    Superseded,
    /// The server's history no longer reaches back to it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// What the call gave, as the Stellar CLI would print it.
    pub value: Value,
    pub fee_stroops: i64,
    pub ledger: u32,
}

impl Receipt {
    /// An address, an id or an amount.
    pub fn text(&self) -> Result<String> {
        let missing = "The call went through, but the RPC server did not report its result.";
        self.value.as_str().map(str::to_owned).ok_or(Error::failed(missing))
    }
}

/// The signed transaction in an envelope, or in a fee bump's.
pub fn inner(envelope: &TransactionEnvelope) -> Option<&TransactionV1Envelope> {
    match envelope {
        TransactionEnvelope::Tx(signed) => Some(signed),
        TransactionEnvelope::TxFeeBump(bump) => {
            let FeeBumpTransactionInnerTx::Tx(signed) = &bump.tx.inner_tx;
            Some(signed)
        }
        TransactionEnvelope::TxV0(_) => None,
    }
}

pub fn max_time(transaction: &Transaction) -> u64 {
    match &transaction.cond {
        Preconditions::Time(bounds) => bounds.max_time.0,
        _ => u64::MAX,
    }
}

impl Entry {
    pub fn read(text: &str) -> std::result::Result<Self, Fault> {
        Some(files::versioned::<Self>(text, VERSION)?)
            .filter(|entry| entry.signed().is_ok())
            .ok_or(files::DAMAGED)
    }

    pub fn signed(&self) -> Result<&TransactionV1Envelope> {
        self.envelopes
            .first()
            .and_then(inner)
            .ok_or(Error::failed("The outbox's entry holds no transaction."))
    }

    pub fn receipt(&self) -> Option<&Receipt> {
        match &self.fate {
            Some(Fate::Applied(receipt)) => Some(receipt),
            _ => None,
        }
    }

    /// What became of it, in a sentence.
    pub fn describe(&self) -> String {
        let outcome = match &self.fate {
            _ if self.is_elsewhere => {
                "was sent before this network was reset, or to another with its passphrase".to_owned()
            }
            None => "is not confirmed yet".to_owned(),
            Some(Fate::Applied(Receipt { value, fee_stroops, .. })) => {
                let gave = value.as_str().map(|text| format!(", and gave {text}")).unwrap_or_default();
                format!("went through, for a fee of {} XLM{gave}", xlm(*fee_stroops))
            }
            Some(Fate::Failed { fee_stroops, .. }) => {
                format!("failed, and changed nothing but for a fee of {} XLM", xlm(*fee_stroops))
            }
            Some(Fate::Invalid { .. } | Fate::Expired { .. } | Fate::Superseded) => {
                "never reached a ledger, and cost nothing".to_owned()
            }
            Some(Fate::Unknown) => {
                let made = self.creates.as_ref().map(|made| format!(", which would have made {made}"));
                format!(
                    "is too old for this server to tell whether it went through. Look up transaction {}{}",
                    self.id,
                    made.unwrap_or_default()
                )
            }
        };
        printable(&format!("The {} transaction of `{}` {outcome}.", self.label, self.command))
    }
}

mod base64 {
    use serde::{Deserialize, Deserializer, Serializer, de, ser};
    use stellar_xdr::TransactionEnvelope;

    use crate::rpc::{self, Answer};

    pub fn serialize<S: Serializer>(envelopes: &[TransactionEnvelope], out: S) -> Result<S::Ok, S::Error> {
        let texts: Answer<Vec<_>> = envelopes.iter().map(rpc::encode).collect();
        out.collect_seq(texts.map_err(|_| ser::Error::custom("the transaction is too large"))?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<TransactionEnvelope>, D::Error> {
        let envelopes: Answer<_> =
            Vec::<String>::deserialize(input)?.iter().map(|text| rpc::decode(text)).collect();
        envelopes.map_err(|_| de::Error::custom("not a transaction"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../samples/outbox-v1.json");

    #[test]
    fn the_sample_opens_whole() {
        let entry = Entry::read(SAMPLE).unwrap();
        assert_eq!(serde_json::to_string_pretty(&entry).unwrap() + "\n", SAMPLE);
        assert_eq!(entry.receipt().unwrap().value.as_str(), entry.creates.as_deref());
    }

    #[test]
    fn the_sample_with_landmarks_opens_whole() {
        let sample = include_str!("../../samples/outbox-v1-landmarks.json");
        let entry = Entry::read(sample).unwrap();
        assert_eq!(serde_json::to_string_pretty(&entry).unwrap() + "\n", sample);
        assert!(entry.landmarks.is_some() && entry.describe().contains("before this network was reset"));
    }

    #[test]
    fn a_later_version_is_told_from_damage() {
        let later = SAMPLE.replace("\"version\": 1", "\"version\": 2");
        assert_eq!(Entry::read(&later), Err("is from a later version of this program"));
        assert_eq!(Entry::read(&SAMPLE[..200]), Err("is damaged"));
    }
}
