//! What a player says in the lobby. Each message stands alone, and replaces its key's last.
//!
//! ```text
//! 1      format version, 1
//! 1      0. The relay's client takes this byte for a seat.
//! 32     the seeker's key
//! 8      the seek's id, which is random
//! 8      its date, in Unix milliseconds, later than the key's last
//! 1      how many presets follow: none withdraws the seek
//! 1 + n  each preset, after its length. A rated one ends with the seeker's rating (2 bytes).
//! 1 + n  after its length: nothing for a free seeker, and otherwise its partner's key and seek id
//! ..     the terms, if it has asked that partner; nothing if it is answering them
//! 64     the seeker's signature of all the above
//! ```

use alloc::vec;
use alloc::vec::Vec;

use ed25519_dalek::SigningKey;

use super::bytes::{Reader, Unchecked, signed, write_part};
use super::preset::RATED;
use super::{Key, Preset, Terms};

const HEADER: [u8; 2] = [1, 0];
pub(super) const MAX_PRESETS: usize = 8;

/// One spell of seeking. An answer to an earlier spell of the same key means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SeekId {
    pub key: Key,
    pub random: [u8; 8],
}

#[derive(Clone, Debug)]
pub(super) struct Seek {
    pub id: SeekId,
    pub date_ms: u64,
    /// The most wanted first, without those of a kind that this version does not know.
    pub presets: Vec<Preset>,
    /// What a seeker of rated games says that it is rated.
    pub rating: Option<u16>,
    pub partner: Option<SeekId>,
    /// The room to which it has asked its partner.
    pub terms: Option<Terms>,
}

impl Seek {
    pub fn write(&self, lobby: &[u8; 32], key: &SigningKey) -> Vec<u8> {
        let mut body = [&HEADER[..], &self.id.key, &self.id.random, &self.date_ms.to_le_bytes()].concat();
        body.push(self.presets.len() as u8);
        for preset in &self.presets {
            let rating = preset.rated.map(|_| self.rating.unwrap_or(0).to_le_bytes());
            write_part(&mut body, &[&preset.to_bytes()[..], rating.as_slice().as_flattened()].concat());
        }
        write_part(&mut body, &self.partner.map_or(vec![], |id| [&id.key[..], &id.random].concat()));
        body.extend(self.terms.iter().flat_map(Terms::to_bytes));
        signed(body, lobby, key)
    }

    /// None for junk. A seek whose date `is_current` refuses costs no check of its signature.
    pub fn read(bytes: &[u8], lobby: &[u8; 32], is_current: impl Fn(u64) -> bool) -> Option<Self> {
        let read_id = |reader: &mut Reader| Some(SeekId { key: reader.array()?, random: reader.array()? });
        let message = Unchecked::of(bytes)?;
        let mut reader = Reader(message.body.strip_prefix(&HEADER)?);
        let id = read_id(&mut reader)?;
        let date_ms = reader.array().map(u64::from_le_bytes).filter(|date_ms| is_current(*date_ms))?;
        let count = reader.byte().filter(|count| usize::from(*count) <= MAX_PRESETS)?;
        let parts: Vec<_> = (0..count).map(|_| reader.part()).collect::<Option<_>>()?;
        let rated = |part: &'_ [u8]| Some(u16::from_le_bytes(*part.strip_prefix(&[RATED])?.last_chunk()?));
        let rating = parts.iter().find_map(|part| rated(part));
        let preset = |part: &[u8]| Preset::from_bytes(&part[..part.len() - rated(part).map_or(0, |_| 2)]);
        let presets = parts.into_iter().filter_map(preset).collect();
        let partner = read_id(&mut Reader(reader.part()?));
        let terms = Terms::from_bytes(reader.0).filter(|terms| terms.host == id.key);
        message.is_by(&id.key, lobby).then_some(Self { id, date_ms, presets, rating, partner, terms })
    }

    /// Whether it has asked `other` to a game that `other` seeks.
    pub fn asks(&self, other: &Self) -> bool {
        self.partner == Some(other.id)
            && self.terms.as_ref().is_some_and(|it| other.presets.contains(&it.preset))
    }
}
