//! Matching an envelope's signatures to the accounts that must have signed.

use ed25519_dalek::{Signature, VerifyingKey};
use stellar_xdr::{AccountEntry, AccountId, DecoratedSignature, Hash, SignerKey};

use crate::ledger::account;

pub struct Signatures<'a> {
    hash: &'a Hash,
    unused: Vec<&'a DecoratedSignature>,
    signers: Vec<[u8; 32]>,
}

impl<'a> Signatures<'a> {
    pub fn new(hash: &'a Hash, signatures: &'a [DecoratedSignature]) -> Self {
        Self { hash, unused: signatures.iter().collect(), signers: Vec::new() }
    }

    /// Whether the account's own key has signed, or one of the signers of its `entry`.
    pub fn include(&mut self, id: &AccountId, entry: Option<&AccountEntry>) -> bool {
        let mut added = entry.into_iter().flat_map(|entry| entry.signers.iter());
        self.include_key(account::public_key(id))
            || added.any(|signer| matches!(&signer.key, SignerKey::Ed25519(key) if self.include_key(&key.0)))
    }

    fn include_key(&mut self, key: &[u8; 32]) -> bool {
        if self.signers.contains(key) {
            return true;
        }
        let Some(index) = self.unused.iter().position(|signature| verifies(key, self.hash, signature)) else {
            return false;
        };
        self.unused.remove(index);
        self.signers.push(*key);
        true
    }

    pub fn all_used(&self) -> bool {
        self.unused.is_empty()
    }
}

fn verifies(key: &[u8; 32], hash: &Hash, decorated: &DecoratedSignature) -> bool {
    key.ends_with(&decorated.hint.0)
        && Signature::from_slice(&decorated.signature.0)
            .and_then(|signature| VerifyingKey::from_bytes(key)?.verify_strict(&hash.0, &signature))
            .is_ok()
}
