//! When a seat goes to the chain, and with what.

use alloc::vec::Vec;

use dots_match::{Retreat, Stage};

use super::Player;
use super::line::Postable;
use crate::contact::{CATCH_UP_SECONDS, RELAY_SECONDS};
use crate::due_call::{DueCall, Kind, gains_on_time};
use crate::view::continues;
use crate::waits::{
    COURTESY_SECONDS, LANDING_SECONDS, has_waited, is_opponents_to_post, is_signature_overdue,
};

/// How long a first move waits for the opponent to open the channel.
const OPENING_SECONDS: u64 = 20;

impl Player {
    /// The transaction to send now, if any. Ask again after every step, and every second or so.
    pub fn next(&mut self, now: u64) -> Option<DueCall> {
        self.now = now;
        if !self.is_active() || self.chain.revision() < self.record.revision {
            return None;
        }
        let kind = match self.chain.stage() {
            _ if self.resignation().is_some() => self.report_resignation(now),
            _ if self.is_decided() => self.claim().filter(|_| !self.may_have_been_granted_draw(now)),
            Stage::Open => self.finish(now).or_else(|| self.leave(now)),
            Stage::OnChain => self.finish(now).or_else(|| self.keep_up(now)).or_else(|| self.accept_draw()),
            _ => self.open(now),
        };
        kind.map(|kind| self.due_call(kind))
    }

    /// The next transaction that brings the contract up to the line, as a resignation or a draw needs first.
    pub fn catch_up(&mut self) -> Option<DueCall> {
        let is_due = self.keys().is_some() && !self.is_decided();
        let kind = is_due.then(|| self.post().or_else(|| self.unsent_moves())).flatten()?;
        self.left = Some((Retreat::Asked, self.line.line().turns));
        Some(self.due_call(kind))
    }

    /// Whether nothing that this seat could do would change the result.
    pub fn is_done(&self) -> bool {
        !self.is_active() || (self.is_decided() && self.claim().is_none() && self.resignation().is_none())
    }

    /// Notes why the clock runs, when it is first seen to.
    pub(super) fn note_retreat(&mut self) {
        if self.chain.stage() != Stage::OnChain || self.record.retreat.is_some() {
            return;
        }
        let own = self.left.filter(|(_, turns)| self.chain.board.line().turns <= *turns);
        self.record.retreat = Some(match own {
            Some((reason, _)) => reason,
            None if self.is_offering() => Retreat::Asked,
            None if self.is_on_turn() => Retreat::Late,
            None => Retreat::Opponent,
        });
    }

    fn due_call(&self, kind: Kind) -> DueCall {
        DueCall::new(kind, &self.chain, self.key_on_chain().is_some()).in_pool(self.record.pooled.is_some())
    }

    fn open(&mut self, now: u64) -> Option<Kind> {
        // The channel has been seen open, so this read is an old one: opening leaves the revision as it is.
        if self.has_domain() {
            return None;
        }
        if let Some(first_move) = self.unsent_moves() {
            let is_near = self.chain.deadline().is_some_and(|at| now <= at && at - now <= LANDING_SECONDS);
            let has_waited_enough =
                is_near || (self.has_waited(OPENING_SECONDS, now) && self.contact.has_read());
            if self.is_asked_on_chain || has_waited_enough {
                self.retreat = Some(if has_waited_enough { Retreat::Unopened } else { Retreat::Asked });
                return Some(first_move);
            }
        }
        let is_wanted = self.key_on_chain().is_none() && !self.is_asked_on_chain;
        is_wanted.then_some(Kind::Open { key: self.record.key })
    }

    /// Ends the match with a finished log. Only one side sends it, so that it is paid for once:
    /// the winner, or the countersigner of a draw.
    fn finish(&self, now: u64) -> Option<Kind> {
        let (ending, moves) = (self.line.ending()?, self.line.steps().len());
        let theirs = self.their_signature(moves).filter(|_| self.takes_logs())?;
        let sender = ending.winner().or(self.line.line().last_mover.map(|seat| seat.other()));
        let is_at_risk = (self.chain.stage() == Stage::OnChain && self.chain.board != self.line)
            || (self.is_hidden && ending.winner() != Some(self.seat.other()));
        let is_due =
            sender == Some(self.seat) || self.is_asked_on_chain || self.has_waited(COURTESY_SECONDS, now);
        if !is_due && !is_at_risk {
            return None;
        }
        let mut by_seat = [theirs; 2];
        by_seat[self.seat.index()] = self.own_signature(moves)?;
        Some(Kind::Finish { board: self.line.clone(), by_seat })
    }

    /// While the channel is `Open`: the call that takes the match on chain, if there is a reason to.
    fn leave(&mut self, now: u64) -> Option<Kind> {
        self.retreat = self.reason_to_leave(now);
        self.left = Some((self.retreat?, self.line.line().turns));
        self.post().or_else(|| self.unsent_moves()).or(Some(Kind::StartClock))
    }

    fn reason_to_leave(&mut self, now: u64) -> Option<Retreat> {
        if self.is_asked_on_chain || self.is_withholding() {
            return Some(Retreat::Asked);
        }
        if let Some(ending) = self.line.ending() {
            let is_unsigned = self.their_signature(self.line.steps().len()).is_none();
            let is_urgent = self.is_hidden && ending.winner() != Some(self.seat.other());
            let is_due = is_urgent || is_signature_overdue(ending, self.seat, self.record.since, now);
            return (is_unsigned && is_due).then_some(Retreat::Unsigned);
        }
        if self.is_on_turn() || !self.contact.is_current() {
            return None;
        }
        let allowance = self.chain.ruling.as_ref()?.move_seconds?;
        let noticed = self.overrun_at.filter(|at| *at > self.record.since).unwrap_or(now);
        self.overrun_at = (self.has_waited(allowance.into(), now) || self.ignores_clock()).then_some(noticed);
        if self.contact.is_relay_lost(now) {
            return Some(Retreat::RelayAway);
        }
        // A relay that keeps coming and going is waited for once, or it could hold the clock stopped for good.
        let has_waited_enough = now >= self.overrun_at?.saturating_add(RELAY_SECONDS + CATCH_UP_SECONDS);
        (has_waited_enough || self.contact.is_caught_up(now)).then_some(Retreat::Overrun)
    }

    /// While the contract's clock runs: the call that gives it the turns that it lacks.
    fn keep_up(&self, now: u64) -> Option<Kind> {
        if is_opponents_to_post(&self.line, self.seat, &self.chain) && !self.has_waited(COURTESY_SECONDS, now)
        {
            return None;
        }
        self.post().or_else(|| self.unsent_moves())
    }

    /// Whether the contract would take a signed log, in a match that is not decided.
    fn takes_logs(&self) -> bool {
        !self.is_overdue || self.forgives_late_posts
    }

    fn post(&self) -> Option<Kind> {
        let outranks = |best: &Postable| best.board.line().turns > self.chain.board.line().turns;
        let Postable { board, theirs } = self.best().filter(outranks).filter(|_| self.takes_logs())?;
        let line = board.line();
        let (last, previous) = match line.last_mover == Some(self.seat) {
            true => (self.own_signature(board.steps().len())?, theirs),
            false => (theirs, self.own_signature(line.last_turn_at as usize)?),
        };
        Some(Kind::Post { board, last, previous })
    }

    /// The seat's own moves that come next after the contract's.
    fn unsent_moves(&self) -> Option<Kind> {
        let stored = Some(&self.chain.board).filter(|stored| continues(&self.line, stored))?;
        let own = self.line.steps()[stored.steps().len()..].iter().take_while(|step| step.seat == self.seat);
        let moves: Vec<_> = own.map(|step| step.made).collect();
        (!moves.is_empty()).then_some(Kind::Play(moves))
    }

    fn claim(&self) -> Option<Kind> {
        (gains_on_time(&self.chain, self.seat) && !self.has_been_granted_draw()).then_some(Kind::Claim)
    }

    fn has_waited(&self, seconds: u64, now: u64) -> bool {
        has_waited(self.record.since, seconds, now)
    }
}
