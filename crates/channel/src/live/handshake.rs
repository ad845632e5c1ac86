//! How two keys come to sign the terms of a rated game.
//!
//! Each says in the room that it *wants* the game, and for which player. The host checks a guest against the arena,
//! and signs an offer. The guest checks the host and signs it too, and then either can send the arena's `start`.
//! A signature can be used until its terms expire, so the shell saves each offer before it calls [`Handshake::sign`].
//!
//! Times here are Unix milliseconds by the ledger's clock.

use alloc::string::String;
use alloc::vec::Vec;

use arena_rules::LiveTerms;
use dots_table_rules::Key as Address;
use ed25519_dalek::{Signer, SigningKey};
use serde::Serialize;

use super::greeting::Greeting;
use super::offer::{OFFER_SECONDS, draw_up};
use super::{Account, Key, Offer, Terms, Unfit};
use crate::keys::Signature;

const MAX_GUESTS: usize = 16;
const RENEW_MS: u64 = 15_000;
/// A wish lapses this long after it was last said, on a clock that may be a few ledgers out.
const WISH_MS: u64 = 45_000;
/// How long a host waits for a guest to sign.
const ANSWER_MS: u64 = 6000;
/// How long a partner is passed over, after a failed check or an offer that came to nothing.
const SKIP_MS: u64 = 4000;
/// How far an offer's expiry may be from the one that this client would have given it.
const EXPIRY_SLACK_SECONDS: u64 = 30;

/// What a handshake needs of its shell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum HandshakeStep {
    /// Nothing, until there is news.
    Wait,
    /// The partner has declined this wish.
    Declined,
    /// To read both players from the arena, and [`Handshake::propose`].
    Check {
        /// The partner, as [`Account::player`].
        player: String,
    },
    /// To see that the game starts, or else [`Handshake::start_over`].
    Start {
        /// What both have signed.
        offer: Offer,
        /// By seat, in hex.
        signatures: [String; 2],
        /// Whether this side sends it at once. The other waits, so that it is paid for once.
        sends: bool,
    },
    /// The host says that the game has started. Only the arena can tell whether that is true.
    Watch {
        /// The 32 bytes of its match's address, in hex.
        contract: String,
        /// Its round there.
        round: u32,
    },
}

#[derive(Clone, Debug)]
struct Heard {
    greeting: Greeting,
    skipped_until_ms: u64,
}

/// Terms that have passed this side's checks.
#[derive(Clone, Copy, Debug)]
struct Proposal {
    terms: LiveTerms,
    partner: Key,
    at_ms: u64,
    own: Option<Signature>,
    theirs: Option<Signature>,
}

/// One key's part in the room of a rated game.
#[derive(Clone, Debug)]
pub struct Handshake {
    key: SigningKey,
    /// The SHA-256 of the network's passphrase.
    network: [u8; 32],
    name: [u8; 32],
    room: Option<Terms>,
    /// The only guest that a host takes, if it has named one, and what the partner has said that it is rated.
    guest: Option<Key>,
    rating: Option<u16>,
    /// A host's guests in the order that they came, or a guest's host.
    heard: Vec<Heard>,
    player: Option<Address>,
    wish: u64,
    declined: u64,
    proposal: Option<Proposal>,
    started: Option<([u8; 32], u32)>,
    said_at_ms: u64,
    has_news: bool,
}

impl Handshake {
    /// For a visitor, who learns the room's terms from what is said there. It says nothing until it is given a player.
    pub fn new(secret: &[u8; 32], network: [u8; 32], name: [u8; 32]) -> Self {
        Self {
            key: SigningKey::from_bytes(secret),
            network,
            name,
            room: None,
            guest: None,
            rating: None,
            heard: Vec::new(),
            player: None,
            wish: 0,
            declined: 0,
            proposal: None,
            started: None,
            said_at_ms: 0,
            has_news: false,
        }
    }

    /// For one who knows the terms, and may know the room's only `guest` and the `rating` that its partner claims.
    pub fn on(
        secret: &[u8; 32],
        network: [u8; 32],
        room: Terms,
        guest: Option<Key>,
        rating: Option<u16>,
    ) -> Self {
        let name = room.room();
        Self { room: Some(room), guest, rating, ..Self::new(secret, network, name) }
    }

    /// The room's name on the relays.
    pub fn name(&self) -> [u8; 32] {
        self.name
    }

    /// The room's terms, once they are known.
    pub fn room(&self) -> Option<&Terms> {
        self.room.as_ref()
    }

    /// Whether the terms are this key's own.
    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.host == self.own_key())
    }

    /// Asks for the game, for the player that has given the arena this key.
    pub fn want(&mut self, player: Address, now_ms: u64) {
        if self.wish == 0 {
            (self.player, self.has_news) = (Some(player), true);
            self.wish = now_ms.max(self.said_at_ms.saturating_add(1));
        }
    }

    /// Asks for it no more. What has been signed stands until it expires.
    pub fn withdraw(&mut self) {
        self.has_news |= self.wish != 0;
        (self.wish, self.proposal) = (0, None);
    }

    /// Turns down the partner's wish.
    pub fn decline(&mut self, player: Address) {
        self.withdraw();
        (self.player, self.has_news) = (Some(player), true);
        self.declined = self.heard.first().map_or(0, |it| it.greeting.wish);
    }

    /// Whether this side wants the game, and whether a partner does.
    pub fn wishes(&self, now_ms: u64) -> [bool; 2] {
        [self.wish != 0, self.willing(now_ms).next().is_some()]
    }

    /// Tells later visitors where the game is played.
    pub fn announce(&mut self, contract: [u8; 32], round: u32) {
        self.withdraw();
        (self.started, self.has_news) = (Some((contract, round)), true);
    }

    /// Takes anything that the relay brings. Says whether it is a greeting for this room.
    pub fn hear(&mut self, bytes: &[u8], now_ms: u64) -> bool {
        let Some(greeting) = Greeting::read(bytes, &self.name) else { return false };
        self.room.get_or_insert_with(|| greeting.room.clone());
        if greeting.key == self.own_key() {
            // An earlier visit's, which the next must outdate.
            self.said_at_ms = self.said_at_ms.max(greeting.date_ms);
            self.started = self.started.or(greeting.started);
        } else if greeting.is_hosts() || (self.is_host() && self.guest.is_none_or(|it| it == greeting.key)) {
            self.note(greeting, now_ms);
            self.take_countersignature();
        }
        true
    }

    /// The greeting to send now, if one is due.
    pub fn message(&mut self, now_ms: u64) -> Option<Vec<u8>> {
        let is_due = self.has_news || (self.wish != 0 && now_ms >= self.said_at_ms.saturating_add(RENEW_MS));
        let (player, room) = self.player.zip(self.room.clone()).filter(|_| is_due)?;
        (self.said_at_ms, self.has_news) = (now_ms.max(self.said_at_ms.saturating_add(1)), false);
        let Self { said_at_ms: date_ms, wish, declined, started, .. } = *self;
        let offer = self.proposal.and_then(|it| Some((it.terms, it.own?)));
        Some(
            Greeting { key: self.own_key(), player, date_ms, wish, declined, room, offer, started }
                .write(&self.key),
        )
    }

    /// Call it after any news, and a few times a second.
    pub fn step(&mut self, now_ms: u64) -> HandshakeStep {
        let hosts_word =
            self.heard.iter().filter(|it| it.greeting.is_hosts()).find_map(|it| it.greeting.started);
        if let Some((contract, round)) = hosts_word.or(self.started) {
            return HandshakeStep::Watch { contract: hex::encode(contract), round };
        }
        match self.proposal {
            Some(Proposal { terms, own: Some(own), theirs: Some(theirs), .. }) => {
                let mut signatures = [own, theirs].map(|it| hex::encode(it.0));
                signatures.rotate_left(usize::from(terms.seats[0].key != self.own_key()));
                return HandshakeStep::Start { offer: (&terms).into(), signatures, sends: !self.is_host() };
            }
            Some(Proposal { at_ms, .. }) if now_ms >= at_ms.saturating_add(ANSWER_MS) => {
                self.start_over(now_ms)
            }
            _ => {}
        }
        if self.wish != 0
            && self.is_for_two()
            && self.heard.iter().any(|it| it.greeting.declined == self.wish)
        {
            self.withdraw();
            return HandshakeStep::Declined;
        }
        let partner = self.candidates(now_ms).next();
        partner.map_or(HandshakeStep::Wait, |it| HandshakeStep::Check { player: hex::encode(it.player) })
    }

    /// Takes both players as the arena has them, and gives the offer to save and then [sign](Self::sign). None if the
    /// partner has failed the check, and is passed over for a while.
    ///
    /// # Errors
    /// If this side could not start the game.
    pub fn propose(&mut self, own: &Account, theirs: &Account, now_ms: u64) -> Result<Option<Offer>, Unfit> {
        let partner = self.candidates(now_ms).find(|it| it.player[..] == theirs.player).cloned();
        let Some((partner, rated)) = partner.and_then(|it| it.room.preset.rated.map(|rated| (it, rated)))
        else {
            return Ok(None);
        };
        own.check(&self.own_key(), rated.stake, now_ms / 1000)?;
        let is_fit = theirs.check(&partner.key, rated.stake, now_ms / 1000).is_ok()
            && self.rating.is_none_or(|rating| theirs.is_rated_about(rating));
        self.proposal = self.proposal_with(&partner, own, theirs, now_ms).filter(|_| is_fit);
        if self.proposal.is_none() {
            self.skip(&partner.key, now_ms);
        }
        Ok(self.proposal.map(|it| (&it.terms).into()))
    }

    /// Signs what was last proposed, unless that has been dropped meanwhile.
    pub fn sign(&mut self) {
        let text = self.proposal.and_then(|it| self.text(&it.terms));
        if let Some((proposal, text)) = self.proposal.as_mut().zip(text) {
            (proposal.own, self.has_news) = (Some(Signature(self.key.sign(&text).to_bytes())), true);
        }
    }

    /// Gives up an offer that has not started a game, and passes its partner over for a while.
    pub fn start_over(&mut self, now_ms: u64) {
        if let Some(Proposal { partner, .. }) = self.proposal.take() {
            self.skip(&partner, now_ms);
            self.has_news = true;
        }
    }

    /// A guest draws the terms up for itself, and takes only the expiry from the host.
    fn proposal_with(
        &self,
        partner: &Greeting,
        own: &Account,
        theirs: &Account,
        now_ms: u64,
    ) -> Option<Proposal> {
        let (now, room) = (now_ms / 1000, &partner.room);
        let expires_at = now + OFFER_SECONDS;
        let (terms, signature) = if self.is_host() {
            (draw_up(room, own, theirs, expires_at)?, None)
        } else {
            let (offered, signature) = partner.offer?;
            let is_sound = offered.expires_at.get().abs_diff(expires_at) <= EXPIRY_SLACK_SECONDS
                && Some(offered) == draw_up(room, theirs, own, offered.expires_at.get())
                && signature.is_by(&partner.key, &self.text(&offered)?);
            is_sound.then_some((offered, Some(signature)))?
        };
        terms.check(now).ok()?;
        Some(Proposal { terms, partner: partner.key, at_ms: now_ms, own: None, theirs: signature })
    }

    fn take_countersignature(&mut self) {
        let Some(proposal) = self.proposal.filter(|it| it.theirs.is_none()) else { return };
        let theirs = self.heard.iter().find(|it| it.greeting.key == proposal.partner);
        let signed = theirs.and_then(|it| it.greeting.offer).zip(self.text(&proposal.terms));
        let theirs =
            signed.filter(|((_, it), text)| it.is_by(&proposal.partner, text)).map(|((_, it), _)| it);
        self.proposal = Some(Proposal { theirs, ..proposal });
    }

    fn note(&mut self, greeting: Greeting, now_ms: u64) {
        if let Some(old) = self.heard.iter_mut().find(|it| it.greeting.key == greeting.key) {
            if greeting.date_ms > old.greeting.date_ms {
                old.greeting = greeting;
            }
            return;
        }
        if self.heard.len() >= MAX_GUESTS {
            // One that has gone or has failed makes way. Otherwise the newcomer waits until it speaks again.
            let partner = self.proposal.map(|it| it.partner);
            let is_spare = |it: &Heard| it.skipped_until_ms > 0 || !is_wanted(&it.greeting, now_ms);
            let spare = self.heard.iter().position(|it| is_spare(it) && Some(it.greeting.key) != partner);
            let Some(at) = spare else { return };
            self.heard.remove(at);
        }
        self.heard.push(Heard { greeting, skipped_until_ms: 0 });
    }

    /// The partner goes to the back of the queue, so that it cannot keep others out.
    fn skip(&mut self, key: &Key, now_ms: u64) {
        if let Some(at) = self.heard.iter().position(|it| it.greeting.key == *key) {
            let Heard { greeting, .. } = self.heard.remove(at);
            self.heard.push(Heard { greeting, skipped_until_ms: now_ms.saturating_add(SKIP_MS) });
        }
    }

    fn willing(&self, now_ms: u64) -> impl Iterator<Item = &Heard> {
        self.heard
            .iter()
            .filter(move |it| is_wanted(&it.greeting, now_ms) && it.greeting.wish != self.declined)
    }

    /// The partners that could be checked now. A guest waits for an offer that names its key.
    fn candidates(&self, now_ms: u64) -> impl Iterator<Item = &Greeting> {
        let (own, is_free) = (self.own_key(), self.wish != 0 && self.proposal.is_none());
        let is_ready = move |it: &&Greeting| {
            !it.is_hosts()
                || it.offer.is_some_and(|(terms, _)| terms.seats.iter().any(|seat| seat.key == own))
        };
        let is_due = move |it: &&Heard| is_free && now_ms >= it.skipped_until_ms;
        self.willing(now_ms).filter(is_due).map(|it| &it.greeting).filter(is_ready)
    }

    /// In an open invitation, any stranger could decline.
    fn is_for_two(&self) -> bool {
        self.guest.is_some()
    }

    fn text(&self, terms: &LiveTerms) -> Option<Vec<u8>> {
        Some(terms.parts(&self.network, &self.room.as_ref()?.preset.rated?.arena).concat())
    }

    fn own_key(&self) -> Key {
        self.key.verifying_key().to_bytes()
    }
}

fn is_wanted(greeting: &Greeting, now_ms: u64) -> bool {
    greeting.wish != 0 && greeting.date_ms.abs_diff(now_ms) < WISH_MS
}
