//! The honest seat: its player, what it has let out, and the witness that judges it.

use dots_channel::{DueCall, Player};
use dots_match::{AgreedDraw, Board, Call, Seat, Stage};
use testkit_channel::chain::{PLAYERS, signed_in_call, signed_in_message};
use testkit_channel::pen::{Note, Signature};
use testkit_channel::{Chain, SITE, START, Violation, Witness, whole_turns};

use crate::cheat::Word;
use crate::ledger::{Ledger, secret};
use crate::{Draw, Scope};

/// Past the player's waits while the clock runs, and past all of them.
const SHORT_WAIT: u64 = 20;
const LONG_WAIT: u64 = 100;

pub type Step = Result<Honest, Violation>;

#[derive(Clone, Debug)]
pub struct Honest {
    seat: Seat,
    player: Player,
    witness: Witness,
    /// The logs whose signatures the cheat has seen, shortest first.
    pub signed: Vec<(Board, Signature)>,
    is_offering: bool,
}

impl Honest {
    pub fn new(scope: &Scope, closed: &Ledger) -> Self {
        let seat = scope.seat;
        let mut player = Player::begin(seat, &secret(seat), closed.seen(), SITE, START).unwrap();
        player.forgive_late_posts(closed.chain.forgives_late_posts());
        Self {
            seat,
            player,
            witness: Witness::new(seat, &closed.state.board, 0),
            signed: Vec::new(),
            is_offering: false,
        }
    }

    pub fn read(&self, ledger: &Ledger) -> Step {
        self.after(|next| next.player.read(ledger.seen(), ledger.is_overdue(), START))
    }

    pub fn restart(&self, ledger: &Ledger) -> Step {
        self.after(|next| {
            let record = self.player.record().clone();
            next.player =
                Player::resume(self.seat, &secret(self.seat), record, ledger.seen(), SITE, START).unwrap();
            next.player.forgive_late_posts(ledger.chain.forgives_late_posts());
            next.player.relay(true, START - SHORT_WAIT);
            next.player.read(ledger.seen(), ledger.is_overdue(), START);
        })
    }

    /// Begins to offer a draw, as an answer to a request or with the clock running.
    pub fn begin_offer(&self, scope: &Scope) -> Option<Step> {
        let view = self.player.view();
        let may_offer = scope.has(Draw::Offers, &self.line())
            && (view.stage() == Stage::OnChain || self.player.require_draw_asked().is_ok());
        may_offer.then(|| {
            self.after(|next| {
                next.is_offering = true;
                next.player.offering(!scope.hides_offers, START);
                next.witness.offered_draw(&view.board);
            })
        })
    }

    pub fn end_offer(&self, ledger: &Ledger) -> Step {
        let mut ended = Self { is_offering: false, ..self.clone() };
        ended.player.offering(false, START);
        ended.read(ledger)
    }

    /// The line that it is committed to, as its view shows it.
    pub fn line(&self) -> Board {
        let shown = self.player.view().board;
        if shown.line().last_mover == Some(self.seat) { shown } else { whole_turns(&shown) }
    }

    pub fn user_steps(&self, scope: &Scope) -> Vec<(String, Step)> {
        let mut steps = Vec::from_iter(self.own_move().map(|step| ("the user moves".into(), step)));
        let mut asker = self.clone();
        if scope.has(Draw::Asks, &self.line())
            && self.player.view().stage() == Stage::Open
            && asker.player.ask_draw().is_ok()
        {
            let asked = asker.after(|next| next.witness.asked_draw(self.line()));
            steps.push(("the user asks for a draw".into(), asked));
        }
        steps
    }

    /// None if the player has no ear for it.
    pub fn hear(&self, Word { note, bytes, .. }: &Word) -> Option<Step> {
        let mut next = self.clone();
        next.player.hear(bytes, None, START).then_some(())?;
        if note.last.is_some() && next.player.record() != self.player.record() && !note.agrees_draw {
            next.witness.took_signed_turn(note.board.line().turns, START);
        }
        Some(next.after(|_| ()))
    }

    /// The transactions that it may now send.
    pub fn submissions(&self) -> Vec<(Call, Step)> {
        let catching_up = self.is_offering.then(|| self.player.clone().catch_up()).flatten();
        let mut due_calls = Vec::from_iter(
            [0, SHORT_WAIT, LONG_WAIT].into_iter().filter_map(|wait| self.due_call(wait)).chain(catching_up),
        );
        due_calls.dedup();
        let calls = due_calls.iter().map(|due| due.call(PLAYERS[self.seat.index()]).unwrap());
        calls
            .map(|call| {
                (
                    call.clone(),
                    self.clone().letting_out(signed_in_call(&call, self.seat, self.witness.committed())),
                )
            })
            .collect()
    }

    /// What it sends before any deadline.
    pub fn due(&self) -> Option<Call> {
        self.due_call(SHORT_WAIT)?.call(PLAYERS[self.seat.index()])
    }

    pub fn can_move(&self) -> bool {
        self.own_move().is_some()
    }

    /// Judges a call that the contract has taken.
    pub fn witness(&self, sender: Seat, call: &Call, before: &Ledger, after: &Ledger) -> Step {
        let mut next = self.clone();
        next.witness.applied(sender, call, &before.state, &after.state, START)?;
        next.witness.paths.clear();
        Ok(next)
    }

    fn due_call(&self, wait: u64) -> Option<DueCall> {
        self.player.clone().next(START + wait)
    }

    fn own_move(&self) -> Option<Step> {
        let view = Some(self.player.view()).filter(|view| view.turn() == Some(self.seat))?;
        let (mut next, moves) = (self.clone(), &view.board.legal_moves()[..1]);
        next.player.play(moves, START).ok()?;
        Some(
            next.witness
                .commit(&view.board.after_turn(moves).unwrap(), START)
                .and_then(|()| next.after(|_| ())),
        )
    }

    /// Makes a change, and says what the player then has to say.
    fn after(&self, change: impl FnOnce(&mut Self)) -> Step {
        let mut next = self.clone();
        change(&mut next);
        let view = next.player.view();
        if view.channel().is_some_and(|channel| channel.draw == Some(AgreedDraw::Accepting)) {
            next.witness.was_granted_draw(whole_turns(&view.board));
        }
        let Some(message) = next.player.message() else { return Ok(next) };
        next.witness.said(&Note::of(&message, &view.board).board);
        next.letting_out(signed_in_message(&message, &view.board))
    }

    fn letting_out(mut self, signed: Option<(Board, Signature)>) -> Step {
        if let Some(signed) = signed.filter(|signed| !self.signed.contains(signed)) {
            self.witness.commit(&signed.0, START)?;
            self.signed.push(signed);
            self.signed.sort_by_key(|(board, _)| board.steps().len());
        }
        Ok(self)
    }
}
