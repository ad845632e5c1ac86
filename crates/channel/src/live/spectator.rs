//! Follows a room without a seat: as a visitor who has only its name, and then as a spectator.

use alloc::vec::Vec;

use dots_match::{Seat, State};

use super::game::{Game, Talk};
use super::message::{Message, Statement};
use super::{Key, Terms};

/// Until the host has named its guest, the latest statements of this many would-be guests are kept.
const MAX_GUESTS: usize = 16;

/// A casual game as it is heard over the relay. It shows no move, and no resignation, that its maker has not signed.
/// It cannot check a claim on time, or that an accepted draw was offered.
#[derive(Clone, Debug)]
pub struct CasualSpectator {
    room: [u8; 32],
    terms: Option<Terms>,
    host: Option<Statement>,
    /// The latest comes last.
    guests: Vec<Statement>,
    /// The last game on which both seats' statements agreed.
    shown: Option<Game>,
    revision: u32,
}

impl CasualSpectator {
    /// For the room of this name.
    pub fn new(room: [u8; 32]) -> Self {
        Self { room, terms: None, host: None, guests: Vec::new(), shown: None, revision: 0 }
    }

    /// Takes anything that the relay brings. Says whether the host or a guest signed it.
    pub fn hear(&mut self, bytes: &[u8], now_ms: u64) -> bool {
        let Some(Message { terms, statement }) = Message::read(bytes, &self.room, self.guest()) else {
            return false;
        };
        self.terms = Some(terms);
        let Some(new) = statement else { return true };
        let old = match new.sender {
            Seat::Zero => self.host.as_ref(),
            Seat::One => self.guests.iter().find(|old| old.guest == new.guest),
        };
        if old.is_some_and(|old| old.count >= new.count) {
            return true;
        }
        if new.sender == Seat::Zero {
            self.guests.retain(|old| old.guest == new.guest);
            self.host = Some(new);
        } else {
            self.guests.retain(|old| old.guest != new.guest);
            self.guests.drain(..self.guests.len().saturating_sub(MAX_GUESTS - 1));
            self.guests.push(new);
        }
        if let Some(game) = self.agreed(now_ms) {
            self.show(game, now_ms);
        }
        true
    }

    /// The terms, if `key` may ask for the guest's seat: it is free as far as has been heard, and this key has not
    /// signed here before. A key that has lost its record could contradict itself, so it only watches.
    pub fn open_to(&self, key: &Key) -> Option<&Terms> {
        let is_new = self.host.is_none() && self.guests.iter().all(|old| old.guest != *key);
        self.terms.as_ref().filter(|terms| is_new && terms.host != *key)
    }

    /// None until both seats have been heard.
    pub fn view(&self, now_ms: u64) -> Option<State> {
        let players = [self.terms.as_ref()?.host, *self.guest()?];
        self.shown.as_ref()?.state(players, self.revision, false, now_ms).ok()
    }

    fn guest(&self) -> Option<&Key> {
        self.host.as_ref().map(|host| &host.guest)
    }

    /// What the seat that is behind will make of the other's statement. The clock is as its last mover gave it.
    fn agreed(&self, now_ms: u64) -> Option<Game> {
        let mut both = [self.host.as_ref()?, self.guests.first()?];
        both.sort_by_key(|it| (it.game.agreements, it.game.board.steps().len(), it.game.is_over()));
        let [behind, ahead] = both;
        let mut base = behind.game.clone();
        // What it says of the other seat counts only if that seat bears it out.
        let is_borne_out = base.end == ahead.game.end || base.agreements < ahead.game.agreements;
        let unfounded = base.end.take_if(|end| end.by != behind.sender && !is_borne_out);
        if unfounded.is_some() || base.talk.by != behind.sender {
            base.talk = Talk::NONE;
        }
        let game = base.merged(&ahead.game, ahead.sender, 0, now_ms)?;
        let is_ahead = game.board == ahead.game.board && game.end == ahead.game.end;
        Some(Game { clock: if is_ahead { ahead.game.clock } else { behind.game.clock }, ..game })
    }

    /// A clock runs from when its move is heard. Only a latecomer goes by the mover's date.
    fn show(&mut self, mut game: Game, now_ms: u64) {
        let Some(shown) = &self.shown else {
            game.clock = game.clock.map(|clock| clock.running_from(clock.since_ms().min(now_ms)));
            (self.revision, self.shown) = (game.board.standing().move_count, Some(game));
            return;
        };
        let revisions = game.revisions_since(shown);
        let is_same = revisions == 0 && game.end == shown.end;
        game.clock = if is_same { shown.clock } else { game.clock.map(|clock| clock.running_from(now_ms)) };
        (self.revision, self.shown) = (self.revision.saturating_add(revisions), Some(game));
    }
}
