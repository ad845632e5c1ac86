use crate::Refusal;

/// The shortest clock.
pub const MIN_MOVE_SECONDS: u32 = 30;
/// The longest clock: 14 days.
pub const MAX_MOVE_SECONDS: u32 = 14 * 24 * 60 * 60;

/// What the players agreed to before the match; it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    move_seconds: Option<u32>,
    ranked: bool,
}

impl Terms {
    /// No clock, and not ranked.
    pub const CASUAL: Self = Self { move_seconds: None, ranked: false };

    /// Those of a pooled match until its first seating.
    pub(crate) const VACANT: Self = Self { move_seconds: Some(MIN_MOVE_SECONDS), ranked: true };

    /// Refuses a clock out of range, and a ranked match without one.
    pub const fn new(move_seconds: Option<u32>, ranked: bool) -> Result<Self, Refusal> {
        match move_seconds {
            None if ranked => Err(Refusal::RankedNeedsClock),
            None | Some(MIN_MOVE_SECONDS..=MAX_MOVE_SECONDS) => Ok(Self { move_seconds, ranked }),
            Some(_) => Err(Refusal::InvalidClock),
        }
    }

    /// The time for each move; none without a clock.
    pub const fn move_seconds(self) -> Option<u32> {
        self.move_seconds
    }

    /// Whether the result is final: no takeback, rematch or reset.
    pub const fn ranked(self) -> bool {
        self.ranked
    }
}
