//! The table as callers see it.

use dots_table_interface::{Offer, Outcome, SeatState, Status, TableState};
use dots_table_rules::{Ending, Referee, Seat, Standing};
use soroban_sdk::Address;

use crate::{Table, empty_vec, key};

impl Table {
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn player(&self, seat: Seat) -> Address {
        self.players.get_unchecked(seat.number())
    }

    pub fn status(&self, standing: Standing) -> Status {
        self.referee.status(standing).into()
    }

    pub fn reset_asker(&self) -> Option<Seat> {
        self.referee.reset_asker(self.now)
    }

    pub fn winner(&self) -> Option<Address> {
        self.referee.ending().and_then(Ending::winner).map(|seat| self.player(seat))
    }

    pub fn outcome(&self, standing: Standing) -> Outcome {
        Outcome { status: self.status(standing), winner: self.winner(), reason: self.referee.ending().into() }
    }

    pub fn state(&self, standing: Standing) -> TableState {
        let series = self.referee.series();
        let mut seats = empty_vec(&self.env);
        for seat in Seat::BOTH {
            let delegate = self.referee.delegate(seat);
            seats.push_back(SeatState {
                player: self.player(seat),
                delegate: delegate.map(|delegate| key::to_address(&self.env, &delegate.key)),
                delegate_expires_at: delegate.map(|delegate| delegate.expires_at),
                wins: series.wins[seat.index()].into(),
            });
        }
        let mut offers = empty_vec(&self.env);
        if let Some(offer) = self.referee.open_offer(self.now) {
            offers.push_back(Offer { seat: offer.by.number(), kind: offer.kind.into() });
        }
        TableState {
            seats,
            first_seat: standing.first_seat.number(),
            move_seconds: self.referee.terms().move_seconds(),
            // A pooled match plays by the ranked rules, but its result lasts only for the round.
            ranked: self.referee.terms().ranked() && !self.referee.is_pooled(),
            offers,
            draws: series.draws.into(),
            outcome: self.outcome(standing),
        }
    }
}
