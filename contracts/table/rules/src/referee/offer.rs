//! Changes that need both players: draws, takebacks, rematches and resets.

use crate::{Ending, Referee, Refusal, Seat, Standing};

/// What one player can propose to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum OfferKind {
    /// To end the match with no winner.
    Draw,
    /// To rewind to before the asker's last move.
    Takeback,
    /// To play again after the end, with the other seat starting.
    Rematch,
}

/// A proposal that waits for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offer {
    /// The seat that made it.
    pub by: Seat,
    /// What it proposes.
    pub kind: OfferKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResetRequest {
    pub(crate) by: Seat,
    /// Whether the deadline had already passed.
    pub(crate) overdue: bool,
}

/// What the game must do to its board now that an offer is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Agreement {
    /// Nothing: the match is drawn as it stands.
    Draw,
    /// Rewind to before this seat's last move.
    Takeback {
        /// The seat that made the offer.
        asker: Seat,
    },
    /// Empty the board.
    Rematch {
        /// The seat that starts the new game.
        first_seat: Seat,
    },
}

impl Referee {
    /// The offer that can still be accepted. A move or a missed deadline voids it.
    pub fn open_offer(&self, now: u64) -> Option<Offer> {
        self.offer.filter(|_| !self.is_overdue(now))
    }

    /// Makes an offer, in place of any earlier one by either player.
    pub fn offer(&mut self, by: Seat, kind: OfferKind, standing: Standing, now: u64) -> Result<(), Refusal> {
        self.require_negotiable(kind, now)?;
        if kind == OfferKind::Takeback && !standing.has_moved(by) {
            return Err(Refusal::NothingToTakeBack);
        }
        self.leave_open(now);
        self.offer = Some(Offer { by, kind });
        Ok(())
    }

    /// Accepts the opponent's offer of this kind. With a `revision`, the position must still be that one.
    pub fn accept(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        standing: Standing,
        revision: Option<u32>,
        now: u64,
    ) -> Result<Agreement, Refusal> {
        self.require_negotiable(kind, now)?;
        self.require_revision(revision)?;
        let offer = Self::answerable(self.offer.filter(|offer| offer.kind == kind), seat)?;
        Ok(match kind {
            OfferKind::Draw => {
                self.end(Ending::AgreedDraw);
                Agreement::Draw
            }
            OfferKind::Takeback => {
                self.change_position(now);
                Agreement::Takeback { asker: offer.by }
            }
            OfferKind::Rematch => {
                self.begin_round(now);
                Agreement::Rematch { first_seat: standing.first_seat.other() }
            }
        })
    }

    /// Turns down the opponent's offer, and gives its kind.
    pub fn decline(&mut self, seat: Seat, now: u64) -> Result<OfferKind, Refusal> {
        let offer = Self::answerable(self.open_offer(now), seat)?;
        self.offer = None;
        Ok(offer.kind)
    }

    /// Who is waiting for the other to agree to a reset. A move, the end of the match or the passing
    /// of the deadline voids an earlier request, so that it cannot undo a result that came after it.
    pub fn reset_asker(&self, now: u64) -> Option<Seat> {
        self.reset.filter(|request| request.overdue == self.is_overdue(now)).map(|request| request.by)
    }

    /// Asks for a reset. True when the opponent has asked too, and the game must empty its board.
    pub fn ask_reset(&mut self, seat: Seat, now: u64) -> Result<bool, Refusal> {
        if self.terms.ranked() {
            return Err(Refusal::RankedMatch);
        }
        self.require_no_channel()?;
        let agreed = self.reset_asker(now) == Some(seat.other());
        if agreed {
            self.begin_round(now);
        } else {
            self.reset = Some(ResetRequest { by: seat, overdue: self.is_overdue(now) });
        }
        Ok(agreed)
    }

    fn require_negotiable(&self, kind: OfferKind, now: u64) -> Result<(), Refusal> {
        match kind {
            OfferKind::Takeback | OfferKind::Rematch if self.terms.ranked() => Err(Refusal::RankedMatch),
            OfferKind::Rematch if self.ending.is_none() => Err(Refusal::MatchNotOver),
            OfferKind::Rematch => Ok(()),
            OfferKind::Draw => self.require_live().and(self.require_in_time(now)),
            OfferKind::Takeback => {
                self.require_no_channel().and(self.require_negotiable(OfferKind::Draw, now))
            }
        }
    }

    fn answerable(offer: Option<Offer>, seat: Seat) -> Result<Offer, Refusal> {
        match offer {
            None => Err(Refusal::NoOffer),
            Some(offer) if offer.by == seat => Err(Refusal::OwnOffer),
            Some(offer) => Ok(offer),
        }
    }
}
