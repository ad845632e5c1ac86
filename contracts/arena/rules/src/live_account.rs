//! A player's key, the budget behind it, and their live games.

use zerocopy::little_endian::{I128, U32, U64};
use zerocopy_derive::{FromBytes, Immutable, IntoBytes};

use crate::{Id, LiveRefusal, LiveSeat};

/// The live games that a player can have at once.
pub const MAX_LIVE_GAMES: usize = 4;
/// The longest that a key lasts: 90 days.
pub const MAX_KEY_SECONDS: u64 = 90 * 24 * 60 * 60;

const NO_GAME: Id = [0; 32];

/// A player's side of live games. Whoever holds the key can lose the budget, which winnings refill up to `limit`.
#[derive(Clone, Debug, PartialEq, Eq, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct LiveAccount {
    key: [u8; 32],
    /// The last Unix second at which the key starts a game; 0 without a key.
    pub expires_at: U64,
    /// What the key can stake now.
    pub budget: I128,
    /// What the player put behind the key. Payouts refill the budget up to this.
    pub limit: I128,
    /// The live games that the player has started, under any key.
    pub starts: U32,
    /// `starts` when the key was given. Earlier games were staked from another budget.
    first_start: U32,
    games: [Id; MAX_LIVE_GAMES],
}

impl LiveAccount {
    /// The account of a player who has never given a key.
    pub const EMPTY: Self = Self {
        key: [0; 32],
        expires_at: U64::ZERO,
        budget: I128::ZERO,
        limit: I128::ZERO,
        starts: U32::ZERO,
        first_start: U32::ZERO,
        games: [NO_GAME; MAX_LIVE_GAMES],
    };

    /// The player's key, even if it has expired.
    pub fn key(&self) -> Option<&[u8; 32]> {
        (self.expires_at != 0).then_some(&self.key)
    }

    /// The matches of the games that are not settled.
    pub fn games(&self) -> impl Iterator<Item = &Id> {
        self.games.iter().filter(|id| **id != NO_GAME)
    }

    /// Puts a key and its budget in place of any earlier ones, and gives what was left of the earlier budget.
    pub fn set_key(&mut self, key: [u8; 32], expires_at: u64, budget: i128) -> i128 {
        (self.key, self.expires_at) = (key, expires_at.into());
        (self.limit, self.first_start) = (budget.into(), self.starts);
        core::mem::replace(&mut self.budget, budget.into()).get()
    }

    /// Removes the key, and gives what was left of its budget.
    pub fn revoke_key(&mut self) -> i128 {
        self.set_key([0; 32], 0, 0)
    }

    /// Takes the stake for a game in the match `id`. A refusal changes nothing.
    ///
    /// # Errors
    ///
    /// `UnknownKey`, `StaleTerms`, `BudgetTooLow` or `TooManyGames`.
    pub fn start(&mut self, seat: &LiveSeat, stake: i128, id: Id, now: u64) -> Result<(), LiveRefusal> {
        if self.key() != Some(&seat.key) || now > self.expires_at.get() {
            return Err(LiveRefusal::UnknownKey);
        }
        if seat.starts != self.starts {
            return Err(LiveRefusal::StaleTerms);
        }
        if stake > self.budget.get() {
            return Err(LiveRefusal::BudgetTooLow);
        }
        *self.games.iter_mut().find(|game| **game == NO_GAME).ok_or(LiveRefusal::TooManyGames)? = id;
        self.budget -= stake;
        self.starts += 1;
        Ok(())
    }

    /// Ends the game that `seat` started in the match `id`, and gives the part of its payout that is credit.
    ///
    /// A game refills only the budget that staked it. Otherwise a key could lose an earlier key's winnings too.
    pub fn finish(&mut self, seat: &LiveSeat, id: &Id, payout: i128) -> i128 {
        self.games = self.games.map(|game| if game == *id { NO_GAME } else { game });
        let is_this_budgets = seat.starts.get() >= self.first_start.get();
        let refill = if is_this_budgets { payout.min(self.limit.get() - self.budget.get()) } else { 0 };
        self.budget += refill;
        payout - refill
    }
}
