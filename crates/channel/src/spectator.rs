//! Follows a match live, without a key. A seat that has lost its record is defended from here, by the relay's copy.

use dots_match::{Board, Clock, Seat, Stage, State, TimeControl};

use crate::contact::{CATCH_UP_SECONDS, Contact};
use crate::due_call::{DueCall, Kind, gains_on_time};
use crate::evidence::Evidence;
use crate::game_clock;
use crate::view::{continues, dated, dropped, showing, showing_resigned};
use crate::waits::{COURTESY_SECONDS, has_waited, is_opponents_to_post, is_signature_overdue};

/// A match as it is heard over the relay, checked against the keys on chain.
#[derive(Clone, Debug)]
pub struct Spectator {
    evidence: Evidence,
    /// The furthest board that both seats have had a hand in.
    heard: Option<Board>,
    /// When that arose, by its sender's word. It is only shown.
    since: u64,
    heard_at: u64,
    /// Whether it came with the clock stopped, when an unfinished turn is shown.
    was_shown: bool,
    contact: Contact,
    /// The time that the spectator was last told.
    now: u64,
    /// The clock for the whole game, by the word of whoever moved last.
    clock: Option<Clock>,
}

impl Spectator {
    /// Starts from the contract's state, as read at ledger time `now`.
    pub fn new(chain: State, now: u64) -> Self {
        let (evidence, contact) = (Evidence::new(chain), Contact::default());
        Self { evidence, heard: None, since: now, heard_at: now, was_shown: false, contact, now, clock: None }
    }

    /// For the round that a pooled match holds now, with its clock for the whole game if it has one.
    pub fn pool(&mut self, control: Option<TimeControl>) {
        self.evidence.is_pooled = true;
        self.clock = control.map(|control| Clock::new(control, 0));
    }

    /// Takes the contract's state, with its channel.
    pub fn read(&mut self, chain: State, now: u64) {
        if self.evidence.read(chain) {
            (self.heard, self.since, self.heard_at) = (None, now, now);
        }
        self.contact.read();
        self.now = now;
    }

    /// Whether a seat of this channel signed these bytes. `since` is their sender's word for when the position arose.
    pub fn hear(&mut self, bytes: &[u8], since: Option<u64>, now: u64) -> bool {
        let Some(message) = self.evidence.hear(bytes, now) else { return false };
        let flagged = (message.resignation.is_some() && message.is_out_of_time()).then_some(message.sender);
        let reach = |board: &Board| (board.line().turns, board.steps().len());
        if self.heard.as_ref().is_none_or(|heard| reach(&message.board) > reach(heard))
            && self.evidence.is_shared(&message)
        {
            // The first that a latecomer hears is older than its own arrival.
            self.since = dated(since, if self.heard.is_some() { self.since } else { 0 }, now);
            if let Some((clock, [zero, one])) = self.clock.zip(message.left_ms) {
                let clock = clock.with_left_ms(Seat::Zero, zero).with_left_ms(Seat::One, one);
                self.clock = Some(clock.running_from(self.since.saturating_mul(1000)));
            }
            (self.heard, self.heard_at) = (Some(message.board), now);
            self.was_shown = self.evidence.chain.stage() == Stage::Open;
        }
        if let Some((clock, seat)) = self.clock.zip(flagged) {
            self.clock = Some(clock.with_left_ms(seat, 0));
        }
        true
    }

    /// As [`Player::relay`](crate::Player::relay).
    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.contact.relay(is_reachable, now);
    }

    /// As [`Player::absent`](crate::Player::absent).
    pub fn absent(&mut self, now: u64) {
        self.contact.absent();
        self.now = now;
    }

    /// The match to show, which may be ahead of the contract's.
    pub fn view(&self) -> State {
        let chain = &self.evidence.chain;
        let mut state = match self.evidence.resigned.as_ref().filter(|_| chain.ending.is_none()) {
            Some(resigned) => showing_resigned(chain, &resigned.board, resigned.loser),
            None => self.view_of_moves(),
        };
        // A game that ended before anything was heard has no times to show.
        if let Some(clock) = self.clock.filter(|_| self.heard.is_some() || chain.ending.is_none()) {
            game_clock::show(&clock, &mut state);
        }
        state
    }

    fn view_of_moves(&self) -> State {
        let (chain, stored) = (&self.evidence.chain, &self.evidence.chain.board);
        let Some(heard) = self.heard.as_ref().filter(|_| chain.ending.is_none()) else {
            return chain.clone();
        };
        // Once the clock runs, a capture counts when it lands.
        let is_whole = heard.line().ends_turn() || chain.stage() == Stage::Open;
        let counted = if is_whole {
            Some(heard.clone())
        } else {
            heard.rewound(heard.line().last_turn_at as usize).ok()
        };
        let is_ahead = |board: &Board| board.line().turns > stored.line().turns || continues(board, stored);
        let mut state = counted
            .filter(is_ahead)
            .map_or_else(|| chain.clone(), |board| showing(chain, &board, self.since));
        if let Some(channel) = state.ruling.as_mut().and_then(|ruling| ruling.channel.as_mut()) {
            channel.dropped = if self.was_shown { dropped(heard, &state.board) } else { 0 };
        }
        state
    }

    /// The transaction that the player at `seat` should send now, if their record is not here. It signs no turn: a log
    /// from the relay bears the seat's own signature, so it cannot fork.
    pub fn rescue(&mut self, seat: Seat, now: u64) -> Option<DueCall> {
        self.now = now;
        if let Some(resigned) = self.evidence.resigned.as_ref().filter(|_| self.evidence.is_live()) {
            let is_due = self.evidence.chain.stage() != Stage::Open
                || has_waited(resigned.heard_at, COURTESY_SECONDS, now);
            return is_due.then(|| DueCall::new(resigned.call(), &self.evidence.chain, false));
        }
        let kind = match self.evidence.chain.stage() {
            _ if !self.can_gain(seat) => None,
            _ if self.is_overdue() => {
                // Only the relay can tell whether the opponent was waiting for an agreed draw.
                let has_listened =
                    self.contact.is_caught_up(now) && has_waited(self.heard_at, CATCH_UP_SECONDS, now);
                let is_sure = has_listened || self.evidence.chain.provisional().is_some();
                is_sure.then_some(Kind::Claim)
            }
            Stage::Open => self.leave(seat, now),
            _ => self.keep_up(seat, now),
        };
        kind.map(|kind| DueCall::new(kind, &self.evidence.chain, false))
    }

    /// Whether [`Self::rescue`] may yet ask for anything.
    pub fn has_stake_in(&self, seat: Seat) -> bool {
        // A deadline that passed during an absence may have been moved meanwhile.
        self.can_gain(seat)
            || (self.evidence.is_live() && (!self.contact.has_read() || self.evidence.resigned.is_some()))
    }

    fn can_gain(&self, seat: Seat) -> bool {
        let evidence = &self.evidence;
        evidence.is_live()
            && (!self.is_overdue() || (gains_on_time(&evidence.chain, seat) && !evidence.is_draw_agreed()))
    }

    /// By this device's estimate. The contract refuses a claim that is early.
    fn is_overdue(&self) -> bool {
        self.evidence.chain.deadline().is_some_and(|deadline| self.now > deadline)
    }

    /// While the channel is `Open`. The seat's owner may be playing on another device, which goes first.
    fn leave(&self, seat: Seat, now: u64) -> Option<Kind> {
        if let Some(finished) = &self.evidence.finished {
            return has_waited(finished.heard_at, COURTESY_SECONDS, now).then(|| finished.finish());
        }
        let best = self.evidence.outranking()?;
        let is_due = match best.board.ending() {
            Some(ending) => is_signature_overdue(ending, seat, best.heard_at, now),
            None => {
                let allowance = self.evidence.chain.ruling.as_ref()?.move_seconds?;
                best.board.standing().turn != seat
                    && self.contact.is_caught_up(now)
                    && has_waited(self.heard_at, allowance.into(), now)
            }
        };
        is_due.then(|| best.post())
    }

    /// While the clock runs.
    fn keep_up(&self, seat: Seat, now: u64) -> Option<Kind> {
        let chain = &self.evidence.chain;
        if let Some(finished) = &self.evidence.finished {
            let is_due =
                finished.board != chain.board || has_waited(finished.heard_at, COURTESY_SECONDS, now);
            return is_due.then(|| finished.finish());
        }
        let best = self.evidence.outranking()?;
        let is_due = !is_opponents_to_post(&best.board, seat, chain)
            || has_waited(best.heard_at, COURTESY_SECONDS, now);
        is_due.then(|| best.post())
    }
}
