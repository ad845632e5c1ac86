//! Pooled matches: a host seats new players in one whose game is over, and each seating begins a round.
//!
//! Within a round the match is a ranked one whose channel is open. Knowing the host is the caller's part.

use crate::{Ending, Line, Referee, Refusal, Seat, Signer, Stage, Standing, Terms};

/// This long after a seating, anyone may start a stopped clock, so that an abandoned match returns to its pool.
pub const ABANDONED_SECONDS: u64 = 60 * 60;

impl Referee {
    /// A pooled match in which nobody has been seated. It refuses whatever an aborted match does.
    pub fn vacant() -> Self {
        Self { pooled: true, ending: Some(Ending::Aborted), ..Self::new(Terms::VACANT, 0) }
    }

    /// Whether a host seats this match's players. That never changes.
    pub fn is_pooled(&self) -> bool {
        self.pooled
    }

    /// A pooled match's round: the revision at its last seating. None while it is vacant.
    pub fn round(&self) -> Option<u32> {
        self.opened_at().filter(|_| self.pooled)
    }

    /// From when anyone may start the clock. None unless this is a pooled match whose clock is stopped.
    pub fn abandoned_at(&self) -> Option<u64> {
        let is_stopped = self.pooled && self.ending.is_none() && self.stage() == Stage::Open;
        is_stopped.then(|| self.changed_at.saturating_add(ABANDONED_SECONDS))
    }

    /// Begins a round with these keys' channel open, and gives its number. The game must empty its board.
    ///
    /// # Errors
    ///
    /// `NotPooled`, `MatchInUse`, `InvalidClock` or `InvalidKey`.
    pub fn seat(&mut self, keys: &[Signer; 2], move_seconds: u32, now: u64) -> Result<u32, Refusal> {
        self.require_pooled()?;
        // A revision that can rise no more would give two rounds one domain.
        let revision = self.ending.and(self.revision.checked_add(1)).ok_or(Refusal::MatchInUse)?;
        let mut next =
            Self { pooled: true, revision, ..Self::new(Terms::new(Some(move_seconds), true)?, now) };
        for (seat, key) in Seat::BOTH.into_iter().zip(keys) {
            next.open_channel(seat, key, Standing::opening(Seat::Zero), now)?;
        }
        *self = next;
        Ok(revision)
    }

    /// The seat for which `signer` may resign or agree a draw. In a pooled match its key may too, since a key can
    /// already lose by bad moves.
    ///
    /// # Errors
    ///
    /// `NotAPlayer`.
    pub fn speaks_for(&self, signer: &Signer) -> Result<Seat, Refusal> {
        match signer {
            Signer::Player(seat) => Ok(*seat),
            Signer::Other(key) => self.seat_of_key(key).filter(|_| self.pooled).ok_or(Refusal::NotAPlayer),
        }
    }

    /// Ends a pooled match as a loss for `seat`, with `posted` on the board whatever is stored.
    ///
    /// The caller must find that seat's signature of a [resignation](crate::Statement::Resignation), and the winner's
    /// over [their part of the log](Line::moves_signed_by), so that a loser cannot invent the winner's moves.
    ///
    /// # Errors
    ///
    /// `NotPooled`, `GameOver`, `InvalidLog` or `IncompleteLog`.
    pub fn resign_channel(
        &mut self,
        seat: Seat,
        stored: Standing,
        posted: Option<Line>,
        now: u64,
    ) -> Result<Line, Refusal> {
        self.require_pooled()?;
        self.require_live()?;
        let line = posted.ok_or(Refusal::InvalidLog)?;
        if !line.ends_turn() {
            return Err(Refusal::IncompleteLog);
        }
        self.replace(stored, line, now);
        self.end(Ending::Resignation { winner: seat.other() });
        Ok(line)
    }

    /// Refuses unless the match is pooled and holds this round.
    ///
    /// # Errors
    ///
    /// `NotPooled` or `WrongRound`.
    pub fn require_round(&self, round: u32) -> Result<(), Refusal> {
        self.require_pooled()?;
        if self.round() == Some(round) { Ok(()) } else { Err(Refusal::WrongRound) }
    }

    fn require_pooled(&self) -> Result<(), Refusal> {
        if self.pooled { Ok(()) } else { Err(Refusal::NotPooled) }
    }
}
