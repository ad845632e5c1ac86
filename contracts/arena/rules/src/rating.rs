//! Elo with K = 32, in whole points. Contracts have no floating point.

use zerocopy::little_endian::U32;
use zerocopy_derive::{FromBytes, Immutable, IntoBytes};

/// A new player's rating.
pub const FIRST_ELO: u32 = 1500;

/// A pair of players starts at most one rated match in this time, whatever the game.
pub const RATED_INTERVAL_SECONDS: u64 = 24 * 60 * 60;

const K: i32 = 32;

/// The leads at which the expected score, `K / (1 + 10^(-lead / 400))`, rounds to 17, 18 and so on
/// up to 32. For `n` points that is `400 * log10((n - 0.5) / (32.5 - n))`, rounded up.
const LEADS: [u32; 16] = [11, 33, 55, 78, 101, 125, 150, 177, 206, 238, 274, 315, 365, 429, 524, 720];

/// How a match came out for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A full point.
    Win,
    /// Half a point.
    Draw,
    /// No point.
    Loss,
}

impl Verdict {
    /// What the player is credited with, if each put in `stake`.
    pub fn share_of_pot(self, stake: i128) -> i128 {
        match self {
            Self::Win => stake.saturating_add(stake),
            Self::Draw => stake,
            Self::Loss => 0,
        }
    }
}

/// One player's record in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct Rating {
    /// The rating, in whole points.
    pub elo: U32,
    /// Rated matches won.
    pub wins: U32,
    /// Rated matches drawn.
    pub draws: U32,
    /// Rated matches lost.
    pub losses: U32,
}

impl Rating {
    /// A new player's record.
    pub const FIRST: Self =
        Self { elo: U32::new(FIRST_ELO), wins: U32::ZERO, draws: U32::ZERO, losses: U32::ZERO };

    /// Counts a match. Its points depend only on the two ratings at its start, so matches can be counted in any
    /// order. What one side gains the other loses, except that a rating stops at zero.
    pub fn record(&mut self, verdict: Verdict, starting_elo: u32, opponent_elo: u32) {
        let (scored, count) = match verdict {
            Verdict::Win => (K, &mut self.wins),
            Verdict::Draw => (K / 2, &mut self.draws),
            Verdict::Loss => (0, &mut self.losses),
        };
        count.set(count.get().saturating_add(1));
        self.elo.set(self.elo.get().saturating_add_signed(scored - expected(starting_elo, opponent_elo)));
    }
}

fn expected(elo: u32, opponent_elo: u32) -> i32 {
    let gap = elo.abs_diff(opponent_elo);
    let edge = LEADS.iter().filter(|&&lead| gap >= lead).count() as i32;
    if elo >= opponent_elo { K / 2 + edge } else { K / 2 - edge }
}
