//! What only a pooled match allows: a resignation off chain, and a clock for the whole game.

use alloc::vec::Vec;

use dots_match::{Board, Clock, Ending, Error, Result, Stage, State, TimeControl};

use super::Player;
use crate::Record;
use crate::due_call::Kind;
use crate::game_clock;
use crate::keys::{Signature, Text};
use crate::live::key_of;
use crate::record::{Pooled, Resignation};
use crate::view::{continues, showing_resigned};
use crate::waits::{COURTESY_SECONDS, has_waited};

/// How long past their time an opponent is waited for, to move or to resign.
const GRACE_MS: u64 = 5000;

impl Player {
    /// The record to [resume](Self::resume) from, for a key that the host has seated in this round. Make only one
    /// for a round, or the key could sign two lines.
    pub fn seated(secret: &[u8; 32], round: u32, control: Option<TimeControl>, now: u64) -> Record {
        let clock = control.map(|control| Clock::new(control, now.saturating_mul(1000)));
        let pooled = Pooled { clock: clock.map_or_else(Vec::new, |it| it.pack().into()), resignation: None };
        Record { round: Some(round), pooled: Some(pooled), ..Record::new(key_of(secret), round, now) }
    }

    /// The time in milliseconds, for a clock for the whole game. Tell it before a move is played or heard.
    pub fn tell_time(&mut self, now_ms: u64) {
        self.now_ms = now_ms;
    }

    /// Whether the seat's time for the whole game is up, so that it should [resign](Self::resign).
    pub fn has_flagged(&self) -> bool {
        self.is_on_turn() && self.has_run_out(self.time_ms())
    }

    /// Whether the seat can resign off chain. Otherwise it does so in the contract.
    pub fn can_resign(&self) -> bool {
        let is_open = self.keys().is_some() && self.chain.stage() == Stage::Open;
        self.record.pooled.is_some()
            && is_open
            && self.line.ending().is_none()
            && self.resignation().is_none()
    }

    /// Gives the game up. The captures of an unfinished turn are dropped, since a signed log holds whole turns.
    ///
    /// # Errors
    /// Unless it [can](Self::can_resign).
    pub fn resign(&mut self, now: u64) -> Result<()> {
        let line = self.line.line();
        let board = if line.ends_turn() {
            self.line.clone()
        } else {
            self.line.rewound(line.last_turn_at as usize)?
        };
        let keys = self.keys().filter(|_| self.can_resign());
        let signature = keys
            .and_then(|keys| keys.sign(&self.key, Text::Resignation(&board)))
            .ok_or_else(|| Error::bad_input("This game cannot be resigned off chain now."))?;
        self.now = now;
        self.note_resignation(Resignation { by: self.seat, moves: board.steps().len(), signature, at: now });
        self.extend(board, now);
        Ok(())
    }

    pub(super) fn resignation(&self) -> Option<Resignation> {
        self.record.pooled.as_ref()?.resignation
    }

    /// `signature` is the opponent's, and has been checked. A move of this seat's may have crossed it.
    pub(super) fn hear_resignation(&mut self, board: &Board, signature: Signature, is_out_of_time: bool) {
        if self.resignation().is_none() && continues(&self.line, board) {
            let (by, moves) = (self.seat.other(), board.steps().len());
            self.note_resignation(Resignation { by, moves, signature, at: self.now });
            // This device began to count their time a little later than they did.
            if is_out_of_time {
                self.change_clock(|clock, _, _| *clock = clock.with_left_ms(by, 0));
            }
        }
    }

    fn note_resignation(&mut self, resignation: Resignation) {
        self.change_clock(|clock, line, now_ms| clock.charge(line.standing(), now_ms));
        self.record.pooled.iter_mut().for_each(|pooled| pooled.resignation = Some(resignation));
    }

    /// The winner sends it, so that it is paid for once. The loser does if the winner has not.
    pub(super) fn report_resignation(&self, now: u64) -> Option<Kind> {
        let Resignation { by: loser, moves, signature, at } = self.resignation()?;
        if loser == self.seat && !self.is_asked_on_chain && !has_waited(at, COURTESY_SECONDS, now) {
            return None;
        }
        let board = self.line.rewound(moves).ok()?;
        let mut by_seat = [signature; 2];
        by_seat[loser.other().index()] = match board.line().moves_signed_by(loser.other()) as usize {
            0 => Signature::NONE,
            signed if loser == self.seat => self.their_signature(signed)?,
            signed => self.own_signature(signed)?,
        };
        Some(Kind::Resign { board, by_seat, loser })
    }

    pub(super) fn clock(&self) -> Option<Clock> {
        Clock::unpack(&self.record.pooled.as_ref()?.clock)
    }

    /// Whether the opponent, who is on turn, has neither moved nor resigned well after their time was up.
    pub(super) fn ignores_clock(&self) -> bool {
        self.has_run_out(self.time_ms().saturating_sub(GRACE_MS))
    }

    /// Call it before the line becomes `next`.
    pub(super) fn time_own_moves(&mut self, next: &Board) {
        self.change_clock(|clock, line, now_ms| clock.moved(line.standing(), next.standing(), now_ms));
    }

    /// Call it before the line becomes `next`. The opponent's word counts only for their own time, or they could
    /// have this seat resign early.
    pub(super) fn time_their_turn(&mut self, next: &Board, left_ms: Option<[u32; 2]>) {
        let (opponent, listens_since) = (self.seat.other(), self.contact.listens_since());
        self.change_clock(|clock, line, now_ms| {
            let theirs = left_ms.map_or(*clock, |left| clock.with_left_ms(opponent, left[opponent.index()]));
            let from_ms =
                listens_since.map_or(now_ms, |since| since.saturating_mul(1000).max(clock.since_ms()));
            clock.heard(line.standing(), next.standing(), &theirs, now_ms.saturating_sub(from_ms), now_ms);
        });
    }

    pub(super) fn show_pooled(&self, state: &mut State) {
        if let Some(Resignation { by, moves, .. }) = self.resignation()
            && let Ok(board) = self.line.rewound(moves)
        {
            *state = showing_resigned(&self.chain, &board, by);
        }
        self.clock().iter().for_each(|clock| game_clock::show(clock, state));
    }

    /// For a match that the contract has ended. It has no times, and so cannot say whether a resignation was on time.
    pub(super) fn show_final_clock(&self, state: &mut State) {
        if let Some((Resignation { by, .. }, clock)) = self.resignation().zip(self.clock())
            && state.ending == Some(Ending::Resignation { winner: by.other() })
        {
            game_clock::show(&clock, state);
        }
    }

    fn has_run_out(&self, now_ms: u64) -> bool {
        let standing = self.line.standing();
        let is_running = self.can_resign() && standing.both_have_moved();
        is_running && self.clock().is_some_and(|clock| clock.has_run_out(standing, now_ms))
    }

    fn change_clock(&mut self, change: impl FnOnce(&mut Clock, &Board, u64)) {
        let Some(mut clock) = self.clock() else { return };
        change(&mut clock, &self.line, self.time_ms());
        self.record.pooled.iter_mut().for_each(|pooled| pooled.clock = clock.pack().into());
    }

    fn time_ms(&self) -> u64 {
        self.now_ms.max(self.now.saturating_mul(1000))
    }
}
