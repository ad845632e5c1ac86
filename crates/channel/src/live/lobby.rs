//! Who is seeking a game, and who pairs with whom.
//!
//! A seeker *asks* one other at a time, by naming them and the terms of a room. The other answers by asking for the
//! seat in that room, so the game itself is the confirmation, and nobody can be paired twice.
//!
//! So that a crowd does not all ask the same seeker, each works out the same pairs: see `line_up`. They may not all
//! have heard the same seeks, so whoever is left over soon asks anyone whose rating is closest.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dots_match::{Error, Result};
use ed25519_dalek::SigningKey;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::seek::{MAX_PRESETS, Seek, SeekId};
use super::{Preset, Terms, line_up};

const TOPIC_TAG: &[u8] = b"dots-live-lobby-v1\0";
const MAX_NAME_BYTES: usize = 256;
/// The most seeks that are kept, one for each key. A new one pushes out the one that was heard longest ago.
pub const MAX_SEEKS: usize = 256;
const RENEW_MS: u64 = 15_000;
/// A seek lasts this long. One that a relay had stored counts from its date, and any other from when it is heard.
const SEEK_MS: u64 = 35_000;
/// How far a seeker's date may be from this device's.
const SKEW_MS: u64 = 600_000;
/// How long a seeker listens for more seeks before it asks the next in line, and before it asks anyone.
const SETTLE_MS: u64 = 150;
const PATIENCE_MS: u64 = 1000;
/// How long an asker waits. Whoever answers waits twice that, so as not to leave a game that has begun.
const CONFIRM_MS: u64 = 3000;
/// A rated game's partners read the arena first, so they have this many times as long.
const RATED_CONFIRMS: u64 = 2;
/// The longest that a rated seeker holds back between asks.
const MAX_BACK_OFF_MS: u64 = 32_000;
/// How long a partner who did not confirm is passed over.
const SKIP_MS: u64 = 30_000;

/// A player who is waiting for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seeker {
    /// Their public key, in hex.
    pub player: String,
    /// What they would play, the most wanted first.
    pub presets: Vec<Preset>,
    /// What a seeker of rated games says that it is rated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub rating: Option<u16>,
}

/// The room in which a seeker should be trying to begin a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pairing {
    /// The room's terms, in hex.
    pub terms: String,
    /// The key of its guest, in hex.
    pub guest: String,
    /// What the partner says that it is rated.
    pub rating: Option<u16>,
}

#[derive(Clone, Debug)]
struct Heard {
    seek: Seek,
    until_ms: u64,
    /// It did not confirm, so it is not asked until then. Its own asks count, unless it failed as the asker.
    skipped_until_ms: u64,
    has_failed_to_host: bool,
}

#[derive(Clone, Debug)]
struct Own {
    seek: Seek,
    /// The room that it has asked its partner to, or been asked to.
    room: Option<Terms>,
    partner_rating: Option<u16>,
    /// When it got its partner. Without one: when there was last nobody to ask.
    since_ms: u64,
    asks: u64,
    /// When it was last sent, unless it has changed since.
    said_at_ms: Option<u64>,
}

/// One client's view of a lobby, and its own seek there.
#[derive(Clone, Debug)]
pub struct Lobby {
    key: SigningKey,
    topic: [u8; 32],
    /// The one that was heard last comes last.
    heard: Vec<Heard>,
    own: Option<Own>,
    last_date_ms: u64,
    is_listening: bool,
}

impl Lobby {
    /// Seekers meet only those in a lobby of the same `name`.
    ///
    /// # Errors
    /// If the name is longer than 256 bytes.
    pub fn new(secret: &[u8; 32], name: &str) -> Result<Self> {
        if name.len() > MAX_NAME_BYTES {
            return Err(Error::bad_input(format!("A lobby's name has at most {MAX_NAME_BYTES} bytes.")));
        }
        let topic = Sha256::new().chain_update(TOPIC_TAG).chain_update(name).finalize().into();
        let key = SigningKey::from_bytes(secret);
        Ok(Self { key, topic, heard: Vec::new(), own: None, last_date_ms: 0, is_listening: false })
    }

    /// Its name on the relays.
    pub fn topic(&self) -> [u8; 32] {
        self.topic
    }

    /// Begins a seek, in place of any other. `random` must be new each time.
    ///
    /// # Errors
    /// Unless there are one to eight presets, each of which [can be played](Preset::checked).
    pub fn seek(&mut self, presets: &[Preset], random: [u8; 8], now_ms: u64) -> Result<()> {
        if !(1..=MAX_PRESETS).contains(&presets.len()) {
            return Err(Error::bad_input(format!("A seek has 1 to {MAX_PRESETS} presets.")));
        }
        let presets = presets.iter().map(Preset::checked).collect::<Result<_>>()?;
        let id = SeekId { key: self.key.verifying_key().to_bytes(), random };
        let seek = Seek { id, date_ms: 0, presets, rating: None, partner: None, terms: None };
        self.own =
            Some(Own { seek, room: None, partner_rating: None, since_ms: now_ms, asks: 0, said_at_ms: None });
        Ok(())
    }

    /// Gives a new seek of rated games its player's rating, by which a close one is preferred.
    pub fn rate(&mut self, rating: u16) {
        self.own.iter_mut().for_each(|own| own.seek.rating = Some(rating));
    }

    /// Ends a seek that has found its game. Its last message names its partner, so there is nothing to add.
    pub fn paired(&mut self) {
        self.own = None;
    }

    /// Ends any other seek, and gives the message that says so.
    pub fn withdraw(&mut self, now_ms: u64) -> Option<Vec<u8>> {
        let seek = Seek { presets: Vec::new(), partner: None, terms: None, ..self.own.take()?.seek };
        Some(self.write(seek, now_ms))
    }

    /// Notes whether a relay has delivered what it had stored, and passes on what is said.
    pub fn relay(&mut self, is_reachable: bool) {
        self.is_listening = is_reachable;
    }

    /// Takes anything that the relay brings. Says whether it is a current seek.
    pub fn hear(&mut self, bytes: &[u8], now_ms: u64) -> bool {
        let oldest_ms = now_ms.saturating_sub(if self.is_listening { SKEW_MS } else { SEEK_MS });
        let is_current = |date_ms| (oldest_ms..=now_ms.saturating_add(SKEW_MS)).contains(&date_ms);
        let Some(seek) = Seek::read(bytes, &self.topic, is_current) else { return false };
        let old = self.heard.iter().position(|old| old.seek.id.key == seek.id.key);
        let is_stale = old.is_some_and(|at| self.heard[at].seek.date_ms >= seek.date_ms);
        if is_stale || seek.id.key == self.key.verifying_key().to_bytes() {
            return true;
        }
        let partner = self.own.as_ref().and_then(|own| own.seek.partner);
        let is_full = self.heard.len() >= MAX_SEEKS;
        let oldest = self.heard.iter().position(|it| is_full && Some(it.seek.id) != partner);
        let replaced = old.or(oldest).map(|at| self.heard.remove(at)).filter(|_| old.is_some());
        let (skipped_until_ms, has_failed_to_host) =
            replaced.map_or((0, false), |old| (old.skipped_until_ms, old.has_failed_to_host));
        let from_ms = if self.is_listening { now_ms } else { seek.date_ms.min(now_ms) };
        self.heard.push(Heard {
            seek,
            until_ms: from_ms.saturating_add(SEEK_MS),
            skipped_until_ms,
            has_failed_to_host,
        });
        true
    }

    /// The others who are waiting for a game, in the order of their keys.
    pub fn seekers(&self, now_ms: u64) -> Vec<Seeker> {
        let seeker = |seek: &Seek| Seeker {
            player: hex::encode(seek.id.key),
            presets: seek.presets.clone(),
            rating: seek.rating,
        };
        self.free(now_ms).into_iter().map(seeker).collect()
    }

    /// Goes on with the seek, and gives the message to send, if one is due. Call it after each message that is heard,
    /// and ten times a second. Then see to the [pairing](Self::pairing).
    pub fn step(&mut self, now_ms: u64) -> Option<Vec<u8>> {
        let mut own = self.own.take()?;
        self.review_partner(&mut own, now_ms);
        if own.seek.partner.is_none() {
            self.find_partner(&mut own, now_ms);
        }
        let is_due = own.said_at_ms.is_none_or(|at_ms| now_ms.abs_diff(at_ms) >= RENEW_MS);
        let message = is_due.then(|| self.write(own.seek.clone(), now_ms));
        own.said_at_ms = if is_due { Some(now_ms) } else { own.said_at_ms };
        self.own = Some(own);
        message
    }

    /// When this changes, leave the last room. Once a game has begun in it, say so before the next step: see
    /// [`Self::paired`].
    pub fn pairing(&self) -> Option<Pairing> {
        let Own { seek, room, partner_rating, .. } = self.own.as_ref()?;
        let guest = if seek.terms.is_some() { seek.partner?.key } else { seek.id.key };
        Some(Pairing {
            terms: hex::encode(room.as_ref()?.to_bytes()),
            guest: hex::encode(guest),
            rating: *partner_rating,
        })
    }

    fn write(&mut self, seek: Seek, now_ms: u64) -> Vec<u8> {
        self.last_date_ms = now_ms.max(self.last_date_ms.saturating_add(1));
        Seek { date_ms: self.last_date_ms, ..seek }.write(&self.topic, &self.key)
    }

    fn current(&self, now_ms: u64) -> impl Iterator<Item = &Heard> {
        self.heard.iter().filter(move |it| now_ms < it.until_ms && !it.seek.presets.is_empty())
    }

    fn free(&self, now_ms: u64) -> Vec<&Seek> {
        let is_free = |it: &&Heard| it.seek.partner.is_none() && now_ms >= it.skipped_until_ms;
        let mut free: Vec<_> = self.current(now_ms).filter(is_free).map(|it| &it.seek).collect();
        free.sort_unstable_by_key(|seek| seek.id.key);
        free
    }

    /// Lets go of a partner who has gone, has chosen another, or is too slow.
    fn review_partner(&mut self, own: &mut Own, now_ms: u64) {
        let Some(partner) = own.seek.partner else { return };
        let is_host = own.seek.terms.is_some();
        let Some(theirs) = self.heard.iter_mut().find(|it| it.seek.id.key == partner.key) else {
            return own.take_partner(None, now_ms);
        };
        let is_willing = match is_host {
            // A host that seeks again may have seated this guest first, and the word of that may come later.
            _ if theirs.seek.id != partner => !is_host,
            true => !theirs.seek.presets.is_empty() && theirs.seek.partner.is_none_or(|id| id == own.seek.id),
            false => theirs.seek.terms == own.room,
        };
        // Of two who have asked each other, the lower key hosts.
        let gives_way = is_host && theirs.seek.asks(&own.seek) && partner.key < own.seek.id.key;
        let is_rated = own.room.as_ref().is_some_and(|room| room.preset.rated.is_some());
        let confirm_ms = if is_rated { RATED_CONFIRMS * CONFIRM_MS } else { CONFIRM_MS };
        let is_late = now_ms.abs_diff(own.since_ms) >= if is_host { confirm_ms } else { 2 * confirm_ms };
        if is_late {
            (theirs.skipped_until_ms, theirs.has_failed_to_host) = (now_ms.saturating_add(SKIP_MS), !is_host);
        }
        if is_late || gives_way || !is_willing {
            own.take_partner(None, now_ms);
        }
    }

    fn find_partner(&self, own: &mut Own, now_ms: u64) {
        let may_host = |it: &&Heard| !it.has_failed_to_host || now_ms >= it.skipped_until_ms;
        // An ask lasts only as long as its maker waits.
        let is_fresh = |it: &&Heard| it.until_ms - now_ms > SEEK_MS - CONFIRM_MS;
        if let Some(asker) =
            self.current(now_ms).filter(may_host).filter(is_fresh).find(|it| it.seek.asks(&own.seek))
        {
            return own.take_partner(asker.seek.terms.clone().map(|terms| (&asker.seek, terms)), now_ms);
        }
        let asked: Vec<_> = self.current(now_ms).filter_map(|it| it.seek.partner).collect();
        let shared = |seek: &Seek| own.seek.presets.iter().find(|it| seek.presets.contains(it)).cloned();
        let mut line = self.free(now_ms);
        line.retain(|seek| {
            !asked.contains(&seek.id) && seek.presets.iter().any(|it| own.seek.presets.contains(it))
        });
        if line.is_empty() || !self.is_listening {
            own.since_ms = now_ms;
            return;
        }
        let nonce = own.nonce();
        let chosen = match now_ms.abs_diff(own.since_ms).saturating_sub(own.back_off_ms(nonce[3])) {
            ..SETTLE_MS => None,
            waited if waited < PATIENCE_MS + 2 * u64::from(nonce[1]) => line_up::guest_of(&own.seek, &line),
            _ => line_up::closest(&own.seek, &line, nonce[2]),
        };
        let terms = chosen.and_then(|seek| Terms::new(own.seek.id.key, nonce, &shared(seek)?, None).ok());
        if let Some(ask) = chosen.zip(terms) {
            own.asks += 1;
            own.take_partner(Some(ask), now_ms);
        }
    }
}

impl Own {
    fn take_partner(&mut self, chosen: Option<(&Seek, Terms)>, now_ms: u64) {
        let (partner, room) = chosen.unzip();
        (self.seek.partner, self.room) = (partner.map(|it| it.id), room);
        self.partner_rating = partner.and_then(|it| it.rating);
        self.seek.terms = self.room.clone().filter(|terms| terms.host == self.seek.id.key);
        (self.since_ms, self.said_at_ms) = (now_ms, None);
    }

    /// Each rated ask costs both sides reads of the arena. If a busy RPC or relay makes asks fail, asking again at once
    /// would keep it busy. So from the third on, a seeker waits a random time, whose limit doubles.
    fn back_off_ms(&self, dice: u8) -> u64 {
        let most_ms =
            if self.seek.rating.is_some() && self.asks >= 2 { PATIENCE_MS << self.asks.min(8) } else { 0 };
        most_ms.min(MAX_BACK_OFF_MS) * u64::from(dice) / 255
    }

    /// For its next ask. It also stands in for dice.
    fn nonce(&self) -> [u8; 16] {
        let hash =
            Sha256::new().chain_update(self.seek.id.random).chain_update(self.asks.to_le_bytes()).finalize();
        core::array::from_fn(|at| hash[at])
    }
}
