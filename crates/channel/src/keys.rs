//! What is signed, and by whom.

use alloc::vec::Vec;

use dots_match::{Board, Seat, State};
use dots_table_rules::{Statement, domain_parts};
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Comes before the domain, so that a message's signature can never pass for a log's.
const MESSAGE_TAG: &[u8] = b"dots-channel-message-v1\0";

/// Where a match is, by ids that the client knows without asking a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The SHA-256 of the network's passphrase.
    pub network: [u8; 32],
    /// The 32 bytes of the match's address.
    pub contract: [u8; 32],
}

impl Site {
    /// The domain, which every signature covers, of the channel that opened here at this revision with these keys.
    pub fn domain(&self, opened_at: u32, [one, two]: &[[u8; 32]; 2]) -> [u8; 32] {
        let opened_at = opened_at.to_le_bytes();
        let parts = domain_parts(&self.network, &self.contract, &opened_at, [one, two]);
        parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signature(#[serde(with = "hex")] pub [u8; 64]);

impl Signature {
    /// In the place of one that the contract ignores.
    pub const NONE: Self = Self([0; 64]);

    /// Exactly as the host checks. A laxer check would accept turns that could then not be posted.
    pub fn is_by(self, key: &[u8; 32], bytes: &[u8]) -> bool {
        VerifyingKey::from_bytes(key).is_ok_and(|key| key.verify_strict(bytes, &self.0.into()).is_ok())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Text<'a> {
    /// An empty log is never signed: the domain alone is 32 bytes, which could be a transaction's hash.
    Log(&'a Board),
    Resignation(&'a Board),
    Message(&'a [u8]),
}

/// The domain and the keys of a channel that has opened, as its contract gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keys {
    pub domain: [u8; 32],
    pub by_seat: [[u8; 32]; 2],
}

impl Keys {
    pub fn of(chain: &State) -> Option<Self> {
        let channel = chain.channel()?;
        Some(Self { domain: channel.domain?, by_seat: [channel.keys[0]?, channel.keys[1]?] })
    }

    pub fn sign(&self, key: &SigningKey, text: Text) -> Option<Signature> {
        Some(Signature(key.sign(&self.bytes(text)?).to_bytes()))
    }

    pub fn has_signed(&self, seat: Seat, text: Text, signature: Signature) -> bool {
        self.bytes(text).is_some_and(|bytes| signature.is_by(&self.by_seat[seat.index()], &bytes))
    }

    fn bytes(&self, text: Text) -> Option<Vec<u8>> {
        match text {
            Text::Log(board) if board.steps().is_empty() => None,
            Text::Log(board) => Some(Statement::Moves.parts(&self.domain, &board.packed_log()).concat()),
            Text::Resignation(board) => {
                Some(Statement::Resignation.parts(&self.domain, &board.packed_log()).concat())
            }
            Text::Message(body) => Some([MESSAGE_TAG, &self.domain, body].concat()),
        }
    }
}
