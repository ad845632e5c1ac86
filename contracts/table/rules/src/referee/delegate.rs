//! Session keys and bots that may move for a seat, and do nothing else.

use crate::{Referee, Refusal, Seat};

/// An address, as a kind byte and 32 bytes. One length for every kind keeps the stored match one size.
pub type Key = [u8; 33];

/// Who signed a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signer {
    /// The player of this seat.
    Player(Seat),
    /// Any other address, which may be a delegate.
    Other(Key),
}

/// An address that may move for a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delegate {
    /// Its address.
    pub key: Key,
    /// The last second at which it may move.
    pub expires_at: u64,
}

impl Referee {
    /// The seat's delegate, even if it has expired.
    pub fn delegate(&self, seat: Seat) -> Option<&Delegate> {
        self.delegates[seat.index()].as_ref()
    }

    /// Names a seat's delegate, in place of any earlier one.
    pub fn set_delegate(
        &mut self,
        seat: Seat,
        who: &Signer,
        expires_at: u64,
        now: u64,
    ) -> Result<(), Refusal> {
        let Signer::Other(key) = *who else { return Err(Refusal::InvalidDelegate) };
        if expires_at < now {
            return Err(Refusal::InvalidExpiry);
        }
        self.release_key(seat)?;
        self.delegates[seat.index()] = Some(Delegate { key, expires_at });
        Ok(())
    }

    /// Removes a seat's delegate. An open channel's key cannot be removed.
    pub fn revoke_delegate(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.release_key(seat)?;
        self.delegates[seat.index()].take().map(drop).ok_or(Refusal::NoDelegate)
    }

    /// The seat on turn is tried first, so naming the opponent's session key blocks nothing.
    pub(crate) fn require_acts_for(&self, signer: &Signer, turn: Seat, now: u64) -> Result<(), Refusal> {
        let key = match signer {
            Signer::Player(seat) if *seat == turn => return Ok(()),
            Signer::Player(_) => return Err(Refusal::NotYourTurn),
            Signer::Other(key) => key,
        };
        let named_by = |seat: Seat| self.delegate(seat).filter(|delegate| delegate.key == *key);
        match named_by(turn) {
            Some(delegate) if now > delegate.expires_at => Err(Refusal::DelegateExpired),
            Some(_) => Ok(()),
            None if named_by(turn.other()).is_some() => Err(Refusal::NotYourTurn),
            None => Err(Refusal::NotAPlayer),
        }
    }
}
