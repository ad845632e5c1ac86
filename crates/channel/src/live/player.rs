//! One seat's honest client in a casual game: how it is seated, what it signs, and when it calls time.

use alloc::string::String;
use alloc::vec::Vec;

use dots_match::{Action, Error, OfferKind, Refusal, Result, Seat, State};
use ed25519_dalek::SigningKey;
use serde::Serialize;

use super::game::{End, Game, How};
use super::message::{Message, Statement};
use super::record::{VERSION, damaged};
use super::{CasualRecord, Key, Preset, Terms};

/// How long past their time an opponent is waited for, to move or to say that it is up.
const GRACE_MS: u64 = 5000;

/// How far a player has come in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seating {
    /// The room's name, in hex.
    pub room: String,
    /// 0 for the host.
    pub seat: Seat,
    /// What is played.
    pub preset: Preset,
    /// Whether the game has begun.
    pub stage: SeatingStage,
}

/// `waiting`: for a guest, or for the host's answer. `refused`: the host has seated another guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum SeatingStage {
    /// For a guest, or for the host's answer.
    Waiting,
    /// Both have signed the terms.
    Seated,
    /// The host has seated another guest.
    Refused,
}

/// One seat's honest play in a casual game, over any number of rematches.
#[derive(Clone, Debug)]
pub struct CasualPlayer {
    key: SigningKey,
    seat: Seat,
    terms: Terms,
    record: CasualRecord,
    /// The record's game, replayed.
    game: Game,
    is_refused: bool,
    /// Since when a relay has been listened to without a break.
    listens_since_ms: Option<u64>,
    /// The opponent's claim on time, while too little time has passed for it to be true.
    held: Option<Statement>,
}

impl CasualPlayer {
    /// As the host if the terms are this key's, and otherwise as a guest. A host that names its `guest` seats no other.
    ///
    /// # Errors
    /// If the host names itself, or the terms are for a rated game.
    pub fn begin(secret: &[u8; 32], terms: Terms, guest: Option<Key>, now_ms: u64) -> Result<Self> {
        if terms.preset.rated.is_some() {
            return Err(Error::bad_input("Those terms are for a rated game."));
        }
        let own = super::key_of(secret);
        let guest = if own == terms.host { guest } else { Some(own) };
        if guest == Some(terms.host) {
            return Err(Refusal::SamePlayer.into());
        }
        let record = CasualRecord {
            version: VERSION,
            terms: terms.to_bytes(),
            guest: guest.map_or_else(Vec::new, Vec::from),
            game: Game::new(&terms, now_ms).to_bytes(),
            ..CasualRecord::default()
        };
        let mut player = Self::resume(secret, record)?;
        match (player.seat, guest) {
            (Seat::One, _) => player.sign(),
            (Seat::Zero, None) => player.record.said = Message::write(&terms, None, &player.key),
            (Seat::Zero, Some(_)) => {}
        }
        Ok(player)
    }

    /// Goes on from a saved record. It blames nobody until it is told of a [relay](Self::relay).
    ///
    /// # Errors
    /// If the record is damaged or another key's.
    pub fn resume(secret: &[u8; 32], record: CasualRecord) -> Result<Self> {
        let key = SigningKey::from_bytes(secret);
        let (seat, terms, game) = Self::parse(&record, &key).ok_or_else(damaged)?;
        Ok(Self { key, seat, terms, record, game, is_refused: false, listens_since_ms: None, held: None })
    }

    fn parse(record: &CasualRecord, key: &SigningKey) -> Option<(Seat, Terms, Game)> {
        let terms = Terms::from_bytes(&record.terms)?;
        let is_own =
            |seat: &Seat| [&terms.host[..], &record.guest][seat.index()] == key.verifying_key().as_bytes();
        let is_whole = record.guest.len() == 32 || (record.guest.is_empty() && record.heard == 0);
        let seat = Seat::BOTH.into_iter().find(is_own).filter(|_| is_whole)?;
        let game = Game::from_bytes(&record.game, &terms)?;
        Some((seat, terms, game))
    }

    /// Save this before the [message](Self::message) is sent.
    pub fn record(&self) -> &CasualRecord {
        &self.record
    }

    /// As [`Player::adopt`](crate::Player::adopt).
    ///
    /// # Errors
    /// If the record is damaged, or of another room or key.
    pub fn adopt(&mut self, record: CasualRecord) -> Result<()> {
        if record != self.record {
            let parsed = Self::parse(&record, &self.key).filter(|(_, terms, _)| *terms == self.terms);
            (self.game, self.record) = (parsed.ok_or_else(damaged)?.2, record);
        }
        Ok(())
    }

    /// What the seat has to say, in place of all that it has said. It changes only when the seat acts.
    pub fn message(&self) -> Option<&[u8]> {
        Some(&self.record.said[..]).filter(|said| !said.is_empty() && !self.is_refused)
    }

    /// How far it has come.
    pub fn seating(&self) -> Seating {
        let (room, preset) = (hex::encode(self.terms.room()), self.terms.preset.clone());
        Seating { room, seat: self.seat, preset, stage: self.stage() }
    }

    /// Whether the game has begun.
    pub fn stage(&self) -> SeatingStage {
        match self.record.heard {
            0 if self.is_refused => SeatingStage::Refused,
            0 => SeatingStage::Waiting,
            _ => SeatingStage::Seated,
        }
    }

    /// Whether the latest game has ended.
    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// The game as this seat should see it. None until it is seated.
    pub fn view(&self, now_ms: u64) -> Option<State> {
        let players = [self.terms.host, self.guest().filter(|_| self.stage() == SeatingStage::Seated)?];
        let is_paused = self.record.paused_at_ms.is_some();
        self.game.state(players, self.record.revision, is_paused, self.game_time(now_ms)).ok()
    }

    /// The game that is played.
    pub fn game(&self) -> &'static dots_match::GameInfo {
        self.terms.board.game()
    }

    /// Commits the seat to an action. With a `revision`, a move or an acceptance is refused in any other position.
    ///
    /// # Errors
    /// What the referee or the rules refuse. A claim is `TooEarly` until the opponent has had its grace.
    pub fn act(&mut self, action: &Action, revision: Option<u32>, now_ms: u64) -> Result<()> {
        if self.stage() != SeatingStage::Seated {
            return Err(Error::bad_input("The game has not begun."));
        }
        let is_guarded = matches!(action, Action::Play(_) | Action::Accept(_));
        if is_guarded && revision.is_some_and(|seen| seen != self.record.revision) {
            return Err(Refusal::StaleRevision.into());
        }
        let next = self.game.after(self.seat, action, self.game_time(now_ms))?;
        if *action == Action::ClaimTimeout && !self.is_on_turn() && !self.has_waited_out(now_ms) {
            return Err(Refusal::TooEarly.into());
        }
        self.change(next);
        self.sign();
        Ok(())
    }

    /// Takes anything that the relay brings. Says whether a seat of this room signed it.
    pub fn hear(&mut self, bytes: &[u8], now_ms: u64) -> bool {
        let is_asking = self.seat == Seat::One && self.stage() != SeatingStage::Seated;
        let guest = self.guest().filter(|_| !is_asking);
        let Some(message) = Message::read(bytes, &self.terms.room(), guest.as_ref()) else { return false };
        let Some(theirs) = message.statement.filter(|it| it.sender != self.seat) else { return true };
        if self.guest().is_some_and(|guest| guest != theirs.guest) {
            self.is_refused = true;
        } else if theirs.count > self.record.heard {
            self.unpause(now_ms);
            self.take_in(theirs, now_ms);
        }
        true
    }

    /// Notes whether any relay answers. While none does, both clocks stand still.
    pub fn relay(&mut self, is_reachable: bool, now_ms: u64) {
        self.listens_since_ms = is_reachable.then(|| self.listens_since_ms.unwrap_or(now_ms));
        if is_reachable {
            self.unpause(now_ms);
        } else if self.stage() == SeatingStage::Seated && self.game.clock.is_some() && !self.is_over() {
            self.record.paused_at_ms.get_or_insert(now_ms);
        }
    }

    /// The device has slept or frozen. Nobody is blamed until it is told of a [relay](Self::relay) again.
    pub fn absent(&mut self) {
        self.listens_since_ms = None;
    }

    /// Does what the time has made due: it gives up if its own is up, and claims if the opponent has vanished. Call it
    /// every second or so.
    pub fn tick(&mut self, now_ms: u64) {
        if self.listens_since_ms.is_none() || self.stage() != SeatingStage::Seated {
            return;
        }
        // Another client that shares the record may have paused it.
        self.unpause(now_ms);
        if let Some(claim) = self.held.take().filter(|claim| claim.count > self.record.heard) {
            self.take_in(claim, now_ms);
        }
        // A late first move is forgiven, as on chain, unless the opponent has called the game off.
        let is_forgiven = self.is_on_turn() && !self.game.board.standing().both_have_moved();
        let has_run_out =
            self.game.clock.is_some_and(|it| it.has_run_out(self.game.board.standing(), now_ms));
        if has_run_out && !is_forgiven {
            // A refusal means that nothing is due.
            self.act(&Action::ClaimTimeout, None, now_ms).ok();
        }
    }

    fn take_in(&mut self, theirs: Statement, now_ms: u64) {
        let is_first = self.record.heard == 0;
        let fresh = is_first.then(|| Game::new(&self.terms, now_ms));
        let known = fresh.as_ref().unwrap_or(&self.game);
        let Some(next) = known.merged(&theirs.game, theirs.sender, self.listened_ms(now_ms), now_ms) else {
            return;
        };
        if !self.could_be_true(&next, now_ms) {
            self.held = Some(theirs);
            return;
        }
        // Two offers of a draw or a rematch that have crossed are an agreement.
        let (own, talk) = (self.game.talk, next.talk);
        let is_level = next.revisions_since(&self.game) == 0 && next.end == self.game.end;
        let have_crossed = is_level && own.by == self.seat && talk.by != self.seat && own.offer == talk.offer;
        (self.record.guest, self.record.heard) = (theirs.guest.into(), theirs.count);
        self.change(next);
        if is_first && self.seat == Seat::Zero {
            self.sign();
        } else if let Some(kind) = talk.offer.filter(|kind| have_crossed && *kind != OfferKind::Takeback) {
            // If it is refused, the offer stays for the user to answer.
            self.act(&Action::Accept(kind), None, now_ms).ok();
        }
    }

    /// False for a new claim on time that this seat's own clock rules out. Calling off a game costs nobody anything.
    fn could_be_true(&self, next: &Game, now_ms: u64) -> bool {
        let claim = Some(End { how: How::Claimed, by: self.seat.other() });
        let is_new_loss =
            next.end == claim && self.game.end != claim && next.board.standing().both_have_moved();
        let has_had_time = self.game.clock.is_some_and(|clock| clock.could_have_run_out(self.seat, now_ms));
        !is_new_loss || (has_had_time && !self.is_over())
    }

    /// For how much of this move a relay has been listened to. Only that is held against the opponent.
    fn listened_ms(&self, now_ms: u64) -> u64 {
        let both = self.listens_since_ms.zip(self.game.clock);
        both.map_or(0, |(since_ms, clock)| now_ms.saturating_sub(since_ms.max(clock.since_ms())))
    }

    fn has_waited_out(&self, now_ms: u64) -> bool {
        let allowance_ms = self.game.clock.map(|clock| clock.allowance_ms(self.game.board.standing()));
        allowance_ms.is_some_and(|allowance_ms| self.listened_ms(now_ms) > allowance_ms + GRACE_MS)
    }

    fn game_time(&self, now_ms: u64) -> u64 {
        self.record.paused_at_ms.unwrap_or(now_ms)
    }

    fn unpause(&mut self, now_ms: u64) {
        if let Some(paused_at_ms) = self.record.paused_at_ms.take() {
            self.game.clock.iter_mut().for_each(|clock| clock.skip(now_ms.saturating_sub(paused_at_ms)));
            self.record.game = self.game.to_bytes();
        }
    }

    fn change(&mut self, next: Game) {
        self.record.revision = self.record.revision.saturating_add(next.revisions_since(&self.game));
        (self.record.game, self.game) = (next.to_bytes(), next);
    }

    fn sign(&mut self) {
        let Some(guest) = self.guest() else { return };
        self.record.count = self.record.count.saturating_add(1);
        let statement =
            Statement { sender: self.seat, guest, count: self.record.count, game: self.game.clone() };
        self.record.said = Message::write(&self.terms, Some(&statement), &self.key);
    }

    fn guest(&self) -> Option<Key> {
        self.record.guest[..].try_into().ok()
    }

    fn is_on_turn(&self) -> bool {
        self.game.board.standing().turn == self.seat
    }
}
