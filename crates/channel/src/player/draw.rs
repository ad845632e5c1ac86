//! Draws. One seat asks over the relay, the other agrees by offering on chain, and the asker accepts there.
//!
//! An offer on chain outlives signed turns. So while one can end the match, no turn goes over the relay: the opponent
//! would try a trap, see the answer, and fall back on the draw.

use dots_match::{AgreedDraw, Ending, Error, Offer, OfferKind, Refusal, Result, Seat, Stage, State};

use super::Player;
use crate::due_call::Kind;
use crate::message::Message;
use crate::record::{Granted, Offered};
use crate::waits::COURTESY_SECONDS;

/// Longer than a transaction can be on its way, for a client that stops before it learns the fate of its offer.
const OFFERING_SECONDS: u64 = 200;

impl Player {
    /// Asks for a draw over the relay, since an offer on chain would start the clock. A move voids it.
    pub fn ask_draw(&mut self) -> Result<()> {
        let here = Some(self.line.steps().len());
        self.keys().ok_or(Refusal::ChannelNotOpen)?;
        if !self.line.line().ends_turn() {
            return Err(Error::bad_input("Finish your turn before you offer a draw."));
        }
        if self.declined_draw_at == here {
            return Err(Error::bad_input("A draw has been declined in this position."));
        }
        self.record.asked_draw_at = here;
        Ok(())
    }

    /// Turns down the draw that the opponent has asked for over the relay.
    pub fn decline_draw(&mut self) -> Result<()> {
        self.require_draw_asked()?;
        self.record.declined_draw_at = self.asked_draw_at;
        Ok(())
    }

    /// To agree, begin [offering](Self::offering), [catch up](Self::catch_up) and offer the draw on chain. The asker's
    /// player then accepts it.
    pub fn require_draw_asked(&self) -> Result<()> {
        match self.draw_asker() {
            None => Err(Refusal::NoOffer.into()),
            Some(asker) if asker == self.seat => Err(Refusal::OwnOffer.into()),
            Some(_) => Ok(()),
        }
    }

    /// If both have asked, each sees the other's request, and either can agree.
    fn draw_asker(&self) -> Option<Seat> {
        let here = Some(self.line.steps().len());
        let is_asked = self.asked_draw_at == here && self.record.declined_draw_at != here;
        if is_asked { Some(self.seat.other()) } else { self.wants_draw().then_some(self.seat) }
    }

    fn wants_draw(&self) -> bool {
        let here = Some(self.line.steps().len());
        self.record.asked_draw_at == here && self.declined_draw_at != here
    }

    /// Commit to this before an offer of a draw is sent to the chain. End it when that call is over, and then read.
    pub fn offering(&mut self, is_offering: bool, now: u64) {
        self.now = now;
        if is_offering {
            let agrees = self.require_draw_asked().is_ok() || self.agreed_until().is_some();
            self.record.offered = Some(Offered {
                moves: self.line.steps().len(),
                // One wait is for the offer to land.
                awaited_until: agrees.then_some(now.saturating_add(2 * COURTESY_SECONDS)),
                sent_until: Some(now.saturating_add(OFFERING_SECONDS)),
                stands: self.record.offered.is_some_and(|offer| offer.stands),
            });
        } else if let Some(offer) = &mut self.record.offered {
            offer.sent_until = offer.sent_until.map(|until| until.min(now));
        }
    }

    /// Whether the opponent can accept an offer of this seat's, now or soon.
    pub(super) fn is_offering(&self) -> bool {
        // Whether it has landed, the next read tells. A shell reads only what has changed, so that may never come.
        let may_land = |until: u64| self.now <= until.saturating_add(COURTESY_SECONDS);
        self.record.offered.is_some_and(|offer| offer.stands || offer.sent_until.is_some_and(may_land))
    }

    /// Whether the seat has moved since it made that offer. Such a move goes to the chain, where it voids the offer.
    pub(super) fn is_withholding(&self) -> bool {
        self.is_offering() && self.record.offered.is_some_and(|offer| offer.moves < self.line.steps().len())
    }

    /// Whether this seat's acceptance may be on its way, even if it has moved since.
    pub(super) fn is_accepting(&self) -> bool {
        self.record.granted.is_some_and(|granted| granted.stands)
    }

    /// Until when the asker is waited for, if this seat has agreed to a draw in this position.
    pub(super) fn agreed_until(&self) -> Option<u64> {
        self.record
            .offered
            .filter(|offer| offer.moves == self.line.steps().len() && self.is_offering())?
            .awaited_until
    }

    fn granted(&self) -> Option<Granted> {
        self.record.granted.filter(|granted| granted.moves == self.line.steps().len())
    }

    /// `message` is the opponent's, and has the line.
    pub(super) fn hear_of_draw(&mut self, message: &Message, now: u64) {
        let moves = self.line.steps().len();
        self.asked_draw_at = message.asks_draw.then_some(moves).or(self.asked_draw_at);
        self.declined_draw_at = message.declines_draw.then_some(moves).or(self.declined_draw_at);
        if message.agrees_draw && self.wants_draw() && self.granted().is_none() {
            self.record.granted = Some(Granted { moves, at: now, stands: false });
        }
    }

    /// Only a new revision shows that an offer is gone. A read without it may be older, or past the deadline.
    pub(super) fn void_offers(&mut self) {
        self.record.offered.iter_mut().for_each(|offer| offer.stands = false);
        self.record.granted.iter_mut().for_each(|granted| granted.stands = false);
    }

    /// Takes in the offer on chain, if any.
    pub(super) fn note_offer(&mut self, now: u64) {
        let moves = self.line.steps().len();
        if self.is_offered_by(self.seat) {
            let unknown = Offered { moves, awaited_until: None, sent_until: None, stands: false };
            let offer = self.record.offered.get_or_insert(unknown);
            if !core::mem::replace(&mut offer.stands, true) {
                let soon = now.saturating_add(COURTESY_SECONDS);
                offer.awaited_until = offer.awaited_until.map(|until| until.min(soon));
            }
        } else if self.accept_draw().is_some() && !self.is_accepting() {
            self.record.granted = Some(Granted { moves, at: now, stands: true });
        }
    }

    /// After a read, which has shown whatever an offer that is no longer on its way came to.
    pub(super) fn settle_offer(&mut self, now: u64) {
        if self.chain.revision() < self.record.revision {
            return;
        }
        if let Some(offer) = &mut self.record.offered {
            offer.sent_until.take_if(|until| *until <= now);
        }
        self.record.offered.take_if(|offer| !offer.stands && offer.sent_until.is_none());
    }

    pub(super) fn accept_draw(&self) -> Option<Kind> {
        let is_due =
            self.is_offered_by(self.seat.other()) && self.wants_draw() && self.chain.board == self.line;
        is_due.then_some(Kind::AcceptDraw)
    }

    fn is_offered_by(&self, by: Seat) -> bool {
        self.chain.offer() == Some(Offer { by, kind: OfferKind::Draw })
    }

    /// Whether a claim would punish an opponent who agreed to this seat's request, and then waited for it.
    pub(super) fn has_been_granted_draw(&self) -> bool {
        self.granted().is_some() && matches!(self.chain.ending_on_time(), Ending::Timeout { .. })
    }

    /// The contract hides an offer once it is overdue, so after an absence only the relay can tell.
    pub(super) fn may_have_been_granted_draw(&self, now: u64) -> bool {
        self.wants_draw() && self.contact.may_have_missed(now)
    }

    pub(super) fn show_draw(&self, state: &mut State) {
        let is_coming =
            |granted: Granted| granted.stands || self.now <= granted.at.saturating_add(COURTESY_SECONDS);
        let draw = match self.agreed_until() {
            _ if !self.is_overdue && self.granted().is_some_and(is_coming) => Some(AgreedDraw::Accepting),
            Some(until) if self.now <= until && !self.is_overdue => Some(AgreedDraw::Agreed),
            Some(_) => Some(AgreedDraw::Unaccepted),
            None => None,
        };
        let Some(ruling) = &mut state.ruling else { return };
        if draw.is_some() {
            ruling.offer = None;
        } else if self.chain.stage() == Stage::Open {
            ruling.offer = self.draw_asker().map(|by| Offer { by, kind: OfferKind::Draw });
        }
        ruling.channel.iter_mut().for_each(|channel| channel.draw = draw);
    }
}
