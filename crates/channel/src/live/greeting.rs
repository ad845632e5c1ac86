//! What a player says in the room of a rated game. Each greeting stands alone, and replaces its key's last.
//!
//! ```text
//! 1      format version, 1
//! 1      0 from the host, and 1 from a guest
//! 32     the sender's key
//! 33     the player that it plays for
//! 8      its date, in Unix milliseconds by the ledger's clock, later than the key's last
//! 8      its wish: the date at which it last began to want the game, or 0 if it does not
//! 8      the partner's wish that it declines, or 0
//! 1 + n  the room's terms, after their length
//! 1 + n  after its length: nothing, or the arena's terms and the key's signature of them
//! ..     nothing, or the match (32) and the round (4) in which the game has started
//! 64     the sender's signature of all the above
//! ```

use alloc::vec;
use alloc::vec::Vec;

use arena_rules::LiveTerms;
use dots_table_rules::Key as Address;
use ed25519_dalek::SigningKey;
use zerocopy::{FromBytes as _, IntoBytes as _};

use super::bytes::{Reader, Unchecked, signed, write_part};
use super::{Key, Terms};
use crate::keys::Signature;

const VERSION: u8 = 1;

/// An arena's terms with one key's signature, which has not been checked.
pub(super) type Signed = (LiveTerms, Signature);

#[derive(Clone, Debug)]
pub(super) struct Greeting {
    pub key: Key,
    pub player: Address,
    pub date_ms: u64,
    pub wish: u64,
    pub declined: u64,
    pub room: Terms,
    pub offer: Option<Signed>,
    pub started: Option<([u8; 32], u32)>,
}

impl Greeting {
    pub fn is_hosts(&self) -> bool {
        self.key == self.room.host
    }

    pub fn write(&self, key: &SigningKey) -> Vec<u8> {
        let mut body = [&[VERSION, u8::from(!self.is_hosts())][..], &self.key, &self.player].concat();
        body.extend([self.date_ms, self.wish, self.declined].into_iter().flat_map(u64::to_le_bytes));
        write_part(&mut body, &self.room.to_bytes());
        write_part(&mut body, &self.offer.map_or(vec![], |(terms, it)| [terms.as_bytes(), &it.0].concat()));
        body.extend(self.started.iter().flat_map(|(id, round)| [&id[..], &round.to_le_bytes()].concat()));
        signed(body, &self.room.room(), key)
    }

    /// None unless its key signed it for this room, whose terms are those of a rated game.
    pub fn read(bytes: &[u8], name: &[u8; 32]) -> Option<Self> {
        let message = Unchecked::of(bytes)?;
        let mut reader = Reader(message.body.strip_prefix(&[VERSION])?);
        let (side, key, player) = (reader.byte()?, reader.array()?, reader.array::<33>()?);
        let mut number = || reader.array().map(u64::from_le_bytes);
        let (date_ms, wish, declined) = (number()?, number()?, number()?);
        let room =
            Terms::from_bytes(reader.part()?).filter(|it| it.room() == *name && it.preset.rated.is_some())?;
        let offer = reader.part()?.split_last_chunk().and_then(|(terms, signature)| {
            Some((LiveTerms::read_from_bytes(terms).ok()?, Signature(*signature)))
        });
        let started = reader.array().zip(reader.u32());
        let greeting = Self { key, player, date_ms, wish, declined, room, offer, started };
        let is_sound = side == u8::from(!greeting.is_hosts()) && player[0] <= 1;
        (is_sound && message.is_by(&key, name)).then_some(greeting)
    }
}
