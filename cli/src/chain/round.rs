//! A pooled match holds one game after another, each in a round. A command stays in the round that it first read.

use dots_match::{Call, Refusal, State};

use super::Match;
use crate::error::{Error, Result};
use crate::rpc::Trouble;
use crate::view::Seating;

/// What is known of a match, since it is pooled from its construction or never.
#[derive(Clone, Default)]
pub(super) enum Pooling {
    #[default]
    Unknown,
    Ordinary,
    /// As last read.
    Pooled(Seating),
}

impl Match<'_> {
    /// The one that was named, or else the first that was read.
    pub fn round(&self) -> Option<u32> {
        self.round.get()
    }

    /// As of the last read. None for an ordinary match.
    pub fn seating(&self) -> Option<Seating> {
        match &*self.pooling.borrow() {
            Pooling::Pooled(seating) => Some(seating.clone()),
            _ => None,
        }
    }

    /// Refuses a state that was just read, unless it is of the command's round.
    pub(super) fn require_round(&self, state: &State) -> Result<()> {
        let is_ordinary = matches!(*self.pooling.borrow(), Pooling::Ordinary) || !self.may_be_pooled(state);
        let seating: Option<Seating> = if is_ordinary {
            None
        } else {
            self.contract.read_if_there(&Call::new("get_seating"), "a seating")?
        };
        let Some(seating) = seating else {
            if !is_ordinary {
                self.pooling.replace(Pooling::Ordinary);
            }
            return if self.round.get().is_some() { Err(Refusal::NotPooled.into()) } else { Ok(()) };
        };
        if self.round.get().is_some_and(|round| seating.round != Some(round)) {
            let message = "That match does not hold this game any more, or never did.".to_owned();
            return Err(Error::Refused { code: Refusal::WrongRound.code(), message });
        }
        // A round's number is its first revision, so the seating came between the two reads.
        if seating.round.is_some_and(|round| round > state.revision()) {
            return Err(Trouble::Behind.into());
        }
        self.round.set(seating.round);
        self.pooling.replace(Pooling::Pooled(seating));
        Ok(())
    }

    /// For the last word before a signature, since most calls name no round. The arena seats a match again ten minutes
    /// after its game at the soonest, which no transaction outlives.
    pub(super) fn require_round_goes_on(&self) -> Result<()> {
        match self.round.get() {
            Some(_) if self.read()?.ending.is_some() => Err(Refusal::GameOver.into()),
            _ => Ok(()),
        }
    }

    /// It spares most matches a request: a pooled one is vacant or has a channel, and never says that it is ranked.
    fn may_be_pooled(&self, state: &State) -> bool {
        let is_vacant = state.seat_of(&self.address()).is_some();
        let is_unranked = state.ruling.as_ref().is_some_and(|ruling| !ruling.ranked);
        is_vacant || is_unranked && state.stage().takes_signatures()
    }
}
