//! The one line that a seat is committed to. It only grows, by the seat's own moves and by the opponent's
//! whole turns, whether those come signed or on chain.

use dots_match::{Board, Move, Refusal, Result};

use super::Player;
use crate::keys::{Keys, Signature, Text};
use crate::view::continues;

/// A log that `post_turns` would take, with the opponent's signature. The seat's own is made when needed.
pub(super) struct Postable {
    pub board: Board,
    pub theirs: Signature,
}

impl Player {
    /// Commits the seat to these moves of one turn, all or none.
    pub fn play(&mut self, moves: &[Move], now: u64) -> Result<()> {
        if !self.is_active() {
            return Err(if self.chain.ending.is_some() {
                Refusal::GameOver
            } else {
                Refusal::ChannelNotOpen
            }
            .into());
        }
        self.now = now;
        if self.resignation().is_some() {
            return Err(Refusal::GameOver.into());
        }
        if self.is_decided() || self.has_flagged() {
            return Err(Refusal::TooLate.into());
        }
        let mut line = self.line.clone();
        moves.iter().try_for_each(|next| line.play(self.seat, *next))?;
        self.time_own_moves(&line);
        self.extend(line, now);
        Ok(())
    }

    pub(super) fn extend(&mut self, line: Board, since: u64) {
        (self.record.log, self.record.since) = (line.packed_log(), since);
        (self.line, self.partial_turn) = (line, None);
    }

    /// Takes in what the contract stores.
    pub(super) fn reconcile(&mut self, now: u64) {
        self.now = now;
        if self.chain.revision() < self.record.revision || self.key_on_chain() != Some(self.record.key) {
            return;
        }
        // One key serves many matches, so a server that could choose the domain could collect a fork.
        let is_ours = |keys: &Keys| keys.domain == self.site.domain(self.round(), &keys.by_seat);
        if let Some(keys) = Keys::of(&self.chain).filter(|_| !self.has_domain()).filter(is_ours) {
            (self.record.domain, self.record.since) = (keys.domain.into(), now);
            self.record.round = Some(self.record.revision);
        }
        if self.keys().is_none() {
            return;
        }
        if core::mem::replace(&mut self.record.revision, self.chain.revision()) < self.chain.revision() {
            self.void_offers();
        }
        // A resignation is of the line as it was, and ends the match whatever is stored.
        if self.resignation().is_none() {
            self.take_stored_turns(now);
        }
        self.note_offer(now);
        self.note_retreat();
    }

    fn take_stored_turns(&mut self, now: u64) {
        let Some(stored) = self.stored_turns().filter(|stored| !continues(&self.line, stored)) else {
            return;
        };
        if !continues(&stored, &self.line) {
            // The opponent has forked on chain. Only if the seat has played elsewhere too can that not be undone.
            if self.can_overturn(&stored) {
                return;
            }
            (self.record.theirs, self.record.endorsement) = (None, None);
        }
        self.extend(stored, now);
    }

    /// The stored board, without a turn that the opponent is in the middle of.
    fn stored_turns(&self) -> Option<Board> {
        let (board, line) = (&self.chain.board, self.chain.board.line());
        let is_partial = !line.ends_turn() && line.last_mover != Some(self.seat);
        if is_partial { board.rewound(line.last_turn_at as usize).ok() } else { Some(board.clone()) }
    }

    /// A signed turn can be answered, which outranks it by one, or countersigned, if it finishes the game.
    fn can_overturn(&self, stored: &Board) -> bool {
        self.their_turn()
            .is_some_and(|signed| signed.ending().is_some() || signed.line().turns >= stored.line().turns)
    }

    /// The line up to the end of the opponent's latest signed turn.
    fn their_turn(&self) -> Option<Board> {
        self.line.rewound(self.record.theirs?.moves).ok()
    }

    /// The log of the highest rank that this seat can post.
    pub(super) fn best(&self) -> Option<Postable> {
        let theirs = self.record.theirs?;
        let answer =
            self.line.steps().iter().skip(theirs.moves).take_while(|step| step.seat == self.seat).count();
        let answered = self.line.rewound(theirs.moves + answer).ok().filter(|board| board.line().ends_turn());
        let board = answered.or_else(|| self.their_turn()).filter(|board| board.line().turns >= 2)?;
        Some(Postable { board, theirs: theirs.signature })
    }

    /// The opponent's signature of the line's first `moves`.
    pub(super) fn their_signature(&self, moves: usize) -> Option<Signature> {
        let endorsement = self.record.endorsement.filter(|_| moves == self.line.steps().len());
        self.record
            .theirs
            .filter(|theirs| theirs.moves == moves)
            .map(|theirs| theirs.signature)
            .or(endorsement)
    }

    /// The only way in which a log is signed, so nothing off the line ever is.
    pub(super) fn own_signature(&self, moves: usize) -> Option<Signature> {
        self.keys()?.sign(&self.key, Text::Log(&self.line.rewound(moves).ok()?))
    }

    pub(super) fn is_on_turn(&self) -> bool {
        self.line.ending().is_none() && self.line.standing().turn == self.seat
    }
}
