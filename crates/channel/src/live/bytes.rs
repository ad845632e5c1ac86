//! Reads and signs the messages of live games. Their numbers are little-endian.

use alloc::vec::Vec;

use dots_match::Seat;
use ed25519_dalek::{Signer, SigningKey};

use super::Key;
use crate::MAX_MESSAGE_BYTES;
use crate::keys::Signature;

/// Comes first in all that is signed. A contract takes only texts that begin with a channel's domain, or that are a
/// hash, and nobody can find a hash that begins like this.
const TAG: &[u8] = b"dots-live-message-v1, which no contract accepts\0";

/// The bytes that are still to be read. Each read gives None if there are too few.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn seat(&mut self) -> Option<Seat> {
        Seat::from_number(self.byte()?.into())
    }

    /// What [`write_part`] wrote.
    pub fn part(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(self.byte()?);
        self.0.split_off(..length)
    }
}

/// Up to 255 bytes, after their length.
pub(super) fn write_part(out: &mut Vec<u8>, part: &[u8]) {
    out.push(part.len() as u8);
    out.extend(part);
}

/// `body` and its signature, which counts only on this topic.
pub(super) fn signed(mut body: Vec<u8>, topic: &[u8; 32], key: &SigningKey) -> Vec<u8> {
    body.extend(key.sign(&[TAG, topic, &body].concat()).to_bytes());
    body
}

/// A message whose signature has yet to be checked. That is the costly part, so it comes last.
pub(super) struct Unchecked<'a> {
    pub body: &'a [u8],
    signature: Signature,
}

impl<'a> Unchecked<'a> {
    pub fn of(message: &'a [u8]) -> Option<Self> {
        let (body, signature) = message.split_last_chunk().filter(|_| message.len() <= MAX_MESSAGE_BYTES)?;
        Some(Self { body, signature: Signature(*signature) })
    }

    pub fn is_by(&self, key: &Key, topic: &[u8; 32]) -> bool {
        self.signature.is_by(key, &[TAG, topic, self.body].concat())
    }
}

/// An amount in JSON, as text, since it may be too large for a number there.
pub(super) mod decimal {
    use alloc::string::String;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(amount: &i128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(amount)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<i128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}
