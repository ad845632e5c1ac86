//! How long the entries that a stake rests on must live. Archived code can be restored, but that may cost more
//! than the stake, and a clock does not wait for it.

use dots_rules::{Grid, MAX_DOTS};

use crate::{MAX_LIVE_MOVE_SECONDS, longest_match_seconds};

const LEDGER_SECONDS: u64 = 5;
const HOUR_LEDGERS: u32 = 3_600 / LEDGER_SECONDS as u32;
/// The ledgers in a day, at five seconds each.
pub const DAY_LEDGERS: u32 = 24 * HOUR_LEDGERS;
/// What `challenge` and `accept` leave the arena's instance and their entries. It outlasts the longest staked match.
pub const RENEWED_LEDGERS: u32 = 100 * DAY_LEDGERS;

/// What a pooled match must have left for a game to start in it: the longest live game on its board, and seven days.
pub fn live_game_ledgers(grid: Option<Grid>) -> u32 {
    ledgers(longest_match_seconds(grid, MAX_LIVE_MOVE_SECONDS)) + 7 * DAY_LEDGERS
}

/// How long a player's entries must live, for a key that expires in `key_seconds` and a last game on the largest board.
pub fn key_lifetime_ledgers(key_seconds: u64) -> u32 {
    ledgers(key_seconds).saturating_add(live_game_ledgers(Grid::new(MAX_DOTS, MAX_DOTS).ok()))
}

fn ledgers(seconds: u64) -> u32 {
    u32::try_from(seconds.div_ceil(LEDGER_SECONDS)).unwrap_or(u32::MAX)
}

/// What a client checks before it stakes, in ledgers from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StakeLifetime {
    /// The game's code and the arena's must live this long: to the end of the longest match, and a day to collect.
    pub least_ledgers: u32,
    /// An extension buys an hour more, so that the stake can still be made a while later.
    pub extend_to_ledgers: u32,
    /// Whether the arena's instance must too. Otherwise the call that stakes renews it far enough.
    pub includes_instance: bool,
}

impl StakeLifetime {
    /// For a match that begins within `open_seconds`: a challenge's time to its expiry, or 0 for an acceptance.
    pub fn new(grid: Option<Grid>, move_seconds: u32, open_seconds: u64) -> Self {
        let seconds = open_seconds.saturating_add(longest_match_seconds(grid, move_seconds));
        let least_ledgers = ledgers(seconds).saturating_add(DAY_LEDGERS);
        Self {
            least_ledgers,
            extend_to_ledgers: least_ledgers.saturating_add(HOUR_LEDGERS),
            includes_instance: least_ledgers > RENEWED_LEDGERS,
        }
    }
}
