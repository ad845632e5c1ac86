//! Takes the opponent's game into one's own. Each seat acts without waiting, so two actions can cross on the relay.
//! Both seats settle that by the same rules, and so come to the same game:
//!
//! 1. An accepted takeback or rematch stands over whatever the asker did meanwhile.
//! 2. A finished board stands over any other end.
//! 3. An end stands over moves. Of two ends, see [`How`]; then the earlier stands, and then the host's.
//! 4. Of two offers, the later stands, and of two that crossed, the guest's.
//!
//! Only what the sender could do alone is taken from it: its own moves, its own end and its own offer, and its
//! acceptance of an offer that was really made.

use dots_match::{Board, OfferKind, Seat};

use super::game::{End, Game, How, Talk};
use crate::view::continues;

fn are_all_by(board: &Board, from: usize, seat: Seat) -> bool {
    board.steps().get(from..).is_some_and(|steps| steps.iter().all(|step| step.seat == seat))
}

/// Of two positions that crossed, the one with the lower precedence stands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Finished,
    Ended(How, usize, usize),
    Unfinished(core::cmp::Reverse<usize>),
}

fn precedence(board: &Board, end: Option<End>) -> Precedence {
    let moves = board.steps().len();
    match end {
        Some(End { how, by }) => Precedence::Ended(how, moves, by.index()),
        None if board.ending().is_some() => Precedence::Finished,
        None => Precedence::Unfinished(core::cmp::Reverse(moves)),
    }
}

impl Game {
    /// This game with what `sender` has done in `theirs`. None if that is out of date, or could not have come about.
    /// `listened_ms` is as for [`Clock::heard`](dots_match::Clock::heard).
    pub fn merged(&self, theirs: &Self, sender: Seat, listened_ms: u64, now_ms: u64) -> Option<Self> {
        let mut game = match theirs.agreements.checked_sub(self.agreements)? {
            0 => self.clone(),
            1 => self.accepted(theirs, sender, listened_ms, now_ms)?,
            _ => return None,
        };
        let (known, moves) = (game.board.steps().len(), theirs.board.steps().len());
        let is_same_line = theirs.board.standing().first_seat == game.board.standing().first_seat
            && match continues(&theirs.board, &game.board) {
                true => are_all_by(&theirs.board, known, sender),
                false => {
                    continues(&game.board, &theirs.board) && are_all_by(&game.board, moves, sender.other())
                }
            };
        if !is_same_line {
            return None;
        }
        let end = theirs.end.filter(|end| end.by == sender);
        if !game.was_ended_by(sender) && precedence(&theirs.board, end) < precedence(&game.board, game.end) {
            game.take_position(theirs, end, listened_ms, now_ms)?;
        }
        let order = |talk: Talk| (talk.number, talk.by.index());
        let is_level = game.board.steps().len() == moves && game.end == theirs.end;
        if is_level && theirs.talk.by == sender && order(theirs.talk) > order(game.talk) {
            (game.talk, game.unanswered) = (theirs.talk, [false; 3]);
        }
        game.referee().is_ok().then_some(game)
    }

    /// A seat cannot go back on an end that it has declared.
    fn was_ended_by(&self, seat: Seat) -> bool {
        self.end.is_some_and(|end| end.by == seat)
    }

    /// After the takeback or the rematch that `sender` has accepted.
    fn accepted(&self, theirs: &Self, sender: Seat, listened_ms: u64, now_ms: u64) -> Option<Self> {
        let standing = self.board.standing();
        if theirs.board.standing().first_seat != standing.first_seat {
            return self.rematch(now_ms).ok().filter(|_| self.unanswered[OfferKind::Rematch as usize]);
        }
        let (asker, at) = (sender.other(), usize::from(theirs.taken_back_at));
        let was_asked = self.unanswered[OfferKind::Takeback as usize] && are_all_by(&self.board, at, asker);
        if !was_asked || self.was_ended_by(sender) {
            return None;
        }
        let mut game = self.taken_back(&self.board.rewound(at).ok()?, asker).ok()?;
        if let Some((clock, theirs)) = game.clock.as_mut().zip(theirs.clock.as_ref()) {
            match standing.turn == sender {
                true => clock.heard(standing, standing, theirs, listened_ms, now_ms),
                false => clock.charge(standing, now_ms),
            }
        }
        Some(game)
    }

    fn take_position(
        &mut self,
        theirs: &Self,
        end: Option<End>,
        listened_ms: u64,
        now_ms: u64,
    ) -> Option<()> {
        let (before, after) = (self.board.standing(), theirs.board.standing());
        if after.move_count > before.move_count {
            self.unanswered = [false; 3];
        }
        if end.is_some_and(|end| end.how == How::AcceptedDraw) && !self.unanswered[OfferKind::Draw as usize] {
            return None;
        }
        if let Some((clock, theirs)) = self.clock.as_mut().zip(theirs.clock.as_ref()) {
            match end {
                None => clock.heard(before, after, theirs, listened_ms, now_ms),
                Some(_) => *clock = theirs.running_from(now_ms),
            }
        }
        (self.board, self.end, self.talk) = (theirs.board.clone(), end, Talk::NONE);
        Some(())
    }
}
