//! What a seat hears and says over the relay.

use alloc::vec::Vec;

use dots_match::Stage;

use super::Player;
use crate::keys::{Keys, Signature, Text};
use crate::message::Message;
use crate::record::SignedTurn;
use crate::view::{continues, dated};
use crate::waits::LANDING_SECONDS;

impl Player {
    /// Takes anything that the relay brings. Says whether a seat of this channel signed it.
    ///
    /// `since` is the sender's unsigned word for when its position arose. It dates only a turn that hands this seat
    /// the move.
    pub fn hear(&mut self, bytes: &[u8], since: Option<u64>, now: u64) -> bool {
        let Some(keys) = self.keys() else { return false };
        let Some(message) = Message::read(bytes, &keys, &self.line) else { return false };
        self.now = now;
        if message.sender != self.seat {
            let resignation = message.sound_resignation(&keys).map(|it| (message.board.clone(), it));
            let is_out_of_time = message.is_out_of_time();
            self.take_in(message, since, &keys, now);
            resignation.into_iter().for_each(|(board, it)| self.hear_resignation(&board, it, is_out_of_time));
        }
        true
    }

    /// Takes the turn that had to wait, if it now can.
    pub(super) fn take_held(&mut self, now: u64) {
        if let Some(keys) = self.keys().filter(|_| self.takes_turns(now))
            && let Some(message) = self.held.take()
        {
            self.take_in(message, None, &keys, now);
        }
    }

    /// A turn over the relay costs its sender nothing while they can still undo the game: by a draw that is on
    /// offer, or by calling it off before any answer can be posted. They would see the answer, and then choose.
    fn takes_turns(&self, now: u64) -> bool {
        let is_closing = self.chain.stage() == Stage::OnChain
            && !self.chain.board.standing().both_have_moved()
            && self.chain.deadline().is_some_and(|at| now.saturating_add(LANDING_SECONDS) > at);
        !(is_closing || self.is_overdue || self.is_offering() || self.is_accepting())
    }

    /// `message` is the opponent's.
    fn take_in(&mut self, message: Message, since: Option<u64>, keys: &Keys, now: u64) {
        if !continues(&message.board, &self.line) || self.resignation().is_some() {
            return;
        }
        let (board, line, opponent) = (&message.board, message.board.line(), message.sender);
        let (moves, known) = (board.steps().len(), self.line.steps().len());
        if board.steps()[known..].iter().any(|step| step.seat != opponent) {
            return;
        }
        if !line.ends_turn() {
            // Once the clock runs, a capture counts when it lands. Only a longer run restarts their allowance,
            // or they could stall by changing their mind.
            let shown =
                self.partial_turn.as_ref().filter(|shown| continues(shown, &self.line)).unwrap_or(&self.line);
            if self.chain.stage() == Stage::Open && moves > shown.steps().len() && continues(board, shown) {
                (self.partial_turn, self.record.since) = (Some(message.board), now);
            }
            return;
        }
        if moves > known && !self.takes_turns(now) {
            self.held = Some(message);
            return;
        }
        let is_new = self.their_signature(moves).is_none();
        let is_theirs =
            |signature: &Signature| is_new && keys.has_signed(opponent, Text::Log(board), *signature);
        if line.last_mover != Some(opponent) {
            let endorsement = message.endorsement.filter(|_| board.ending().is_some()).filter(is_theirs);
            self.record.endorsement = self.record.endorsement.or(endorsement);
        } else if let Some(signature) = message.last.filter(is_theirs) {
            self.record.theirs = Some(SignedTurn { moves, signature });
            if moves > known {
                let since = dated(since.filter(|_| board.ending().is_none()), self.record.since, now);
                self.time_their_turn(board, message.left_ms);
                self.extend(board.clone(), since);
            }
        }
        if moves == self.line.steps().len() {
            self.hear_of_draw(&message, now);
        }
    }

    /// What the seat has to say now, in place of all that it has said. None if it has nothing to add.
    pub fn message(&self) -> Option<Vec<u8>> {
        let (keys, line, moves) = (self.keys()?, self.line.line(), self.line.steps().len());
        let (is_own, is_finished) = (line.last_mover == Some(self.seat), line.standing.finish.is_some());
        let turn_at = line.last_turn_at as usize;
        let (asks_draw, declines_draw) =
            (self.record.asked_draw_at == Some(moves), self.record.declined_draw_at == Some(moves));
        let agrees_draw = self.agreed_until().is_some();
        let resignation = self.resignation().filter(|it| it.by == self.seat).map(|it| it.signature);
        if resignation.is_none() && (self.is_withholding() || (self.is_overdue && !agrees_draw)) {
            return None;
        }
        // A turn on top of one that was only made on chain could not be posted, so it is made on chain too.
        let has_turn = is_own && (turn_at == 0 || self.their_signature(turn_at).is_some());
        if !(has_turn || is_finished || asks_draw || declines_draw || agrees_draw || resignation.is_some()) {
            return None;
        }
        let own = || self.own_signature(moves);
        let (last, previous) = match is_own {
            true => (
                (line.ends_turn() && (has_turn || is_finished)).then(own).flatten(),
                self.their_signature(turn_at),
            ),
            // This takes the place of the seat's last turn on the relay, so it must be as good to post.
            false => {
                (self.their_signature(moves), (!is_finished).then(|| self.own_signature(turn_at)).flatten())
            }
        };
        let endorsement = (is_finished && !is_own).then(own).flatten();
        let (sender, board) = (self.seat, self.line.clone());
        let left_ms = self.clock().map(|clock| clock.left_ms());
        Message {
            sender,
            board,
            last,
            previous,
            endorsement,
            asks_draw,
            declines_draw,
            agrees_draw,
            resignation,
            left_ms,
        }
        .write(&keys, &self.key)
    }
}
