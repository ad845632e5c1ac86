//! The clocks of a match that no contract holds: one for each move, or one for the whole game.
//!
//! Nothing here reads the time. Every `now_ms` is the caller's, in milliseconds.

use dots_table_rules::{MIN_MOVE_SECONDS, Referee};
use serde::Serialize;

use crate::{Error, Result, Seat, Standing, Terms};

const MIN_GAME_SECONDS: u32 = 15;
const MAX_GAME_SECONDS: u32 = 3 * 60 * 60;
const MAX_INCREMENT_SECONDS: u32 = 180;
/// A clock for the whole game starts once both seats have moved. Each has this long for that move.
const FIRST_MOVE_MS: u32 = 30_000;
/// How much longer than its mover says a move may take to arrive, without costing them.
pub const LAG_MS: u64 = 2000;

/// How much time the players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    is_for_whole_game: bool,
    seconds: u32,
    increment_seconds: u32,
}

impl TimeControl {
    /// None if no time is given.
    ///
    /// # Errors
    /// If a number is out of range, both kinds of clock are given, or an increment has no `game_seconds`.
    pub fn new(
        move_seconds: Option<u32>,
        game_seconds: Option<u32>,
        increment_seconds: Option<u32>,
    ) -> Result<Option<Self>> {
        let increment_seconds = increment_seconds.unwrap_or(0);
        let refusal = match (Terms::new(move_seconds, false)?.move_seconds(), game_seconds) {
            (Some(_), Some(_)) => "A clock is for each move or for the whole game, and not both.",
            (_, None) if increment_seconds > 0 => "An increment needs a clock for the whole game.",
            (None, None) => return Ok(None),
            (Some(seconds), None) => {
                return Ok(Some(Self { is_for_whole_game: false, seconds, increment_seconds }));
            }
            _ if increment_seconds > MAX_INCREMENT_SECONDS => "An increment is at most 180 seconds.",
            (None, Some(seconds @ MIN_GAME_SECONDS..=MAX_GAME_SECONDS)) => {
                return Ok(Some(Self { is_for_whole_game: true, seconds, increment_seconds }));
            }
            _ => "A clock for the whole game gives each player 15 seconds to 3 hours.",
        };
        Err(Error::bad_input(refusal))
    }

    /// The time for each move, if that is what it limits.
    pub fn move_seconds(self) -> Option<u32> {
        (!self.is_for_whole_game).then_some(self.seconds)
    }

    /// Each seat's time for the whole game, if that is what it limits.
    pub fn game_seconds(self) -> Option<u32> {
        self.is_for_whole_game.then_some(self.seconds)
    }

    /// What a seat gains each time that it passes the turn.
    pub fn increment_seconds(self) -> u32 {
        self.increment_seconds
    }
}

/// A clock for the whole game, as clients draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameClock {
    /// What each seat began with.
    pub game_seconds: u32,
    /// What a seat gains each time that it passes the turn.
    pub increment_seconds: u32,
    /// By seat, as of the last move. `secondsLeft` gives the time now.
    pub left_ms: [u32; 2],
    /// The Unix millisecond from which the time of the seat on turn runs; null while it stands still.
    pub running_since_ms: Option<u64>,
}

/// Both seats' time. Each `standing` is the board's, so the clock need not know whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// As of `since_ms`.
    left_ms: [u32; 2],
    since_ms: u64,
    /// In a live game: time that has passed, and that neither seat has owned to. The opponent may charge that much
    /// to this seat, and no more.
    unowned_ms: u32,
}

fn fitted(milliseconds: u64) -> u32 {
    milliseconds.try_into().unwrap_or(u32::MAX)
}

impl Clock {
    /// The length of a [packed](Self::pack) clock.
    pub const PACKED_LEN: usize = 32;

    /// For an empty board.
    pub fn new(control: TimeControl, now_ms: u64) -> Self {
        Self { control, left_ms: [control.seconds * 1000; 2], since_ms: now_ms, unowned_ms: 0 }
    }

    /// What it was set to.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// By seat, as of the last move.
    pub fn left_ms(&self) -> [u32; 2] {
        self.left_ms
    }

    /// When it was last changed.
    pub fn since_ms(&self) -> u64 {
        self.since_ms
    }

    /// The same times, running from this moment.
    pub fn running_from(self, since_ms: u64) -> Self {
        Self { since_ms, ..self }
    }

    /// With this time left for one seat.
    pub fn with_left_ms(mut self, seat: Seat, left_ms: u32) -> Self {
        self.left_ms[seat.index()] = left_ms;
        self
    }

    fn counts_down(&self, standing: Standing) -> bool {
        self.control.is_for_whole_game && standing.both_have_moved()
    }

    /// How long the seat on turn has for its move.
    pub fn allowance_ms(&self, standing: Standing) -> u64 {
        u64::from(match self.control.is_for_whole_game {
            false => self.control.seconds * 1000,
            true if standing.both_have_moved() => self.left_ms[standing.turn.index()],
            true => FIRST_MOVE_MS,
        })
    }

    /// Whether the seat on turn has no time left.
    pub fn has_run_out(&self, standing: Standing, now_ms: u64) -> bool {
        now_ms.saturating_sub(self.since_ms) > self.allowance_ms(standing)
    }

    /// Takes the time so far from the seat on turn: for the end of the game, or a takeback.
    pub fn charge(&mut self, standing: Standing, now_ms: u64) {
        if self.counts_down(standing) {
            let left = &mut self.left_ms[standing.turn.index()];
            *left = left.saturating_sub(fitted(now_ms.saturating_sub(self.since_ms)));
        }
        self.since_ms = now_ms;
    }

    /// Notes moves of one turn. A capture earns no increment, since it keeps the turn.
    pub fn moved(&mut self, before: Standing, after: Standing, now_ms: u64) {
        self.charge(before, now_ms);
        if self.counts_down(before) && after.turn != before.turn {
            let left = &mut self.left_ms[before.turn.index()];
            *left = left.saturating_add(self.control.increment_seconds * 1000);
        }
    }

    /// Notes moves that the opponent made on another device, with `theirs` as the clock after them.
    ///
    /// The mover's word for its own time is taken as far as [`LAG_MS`] explains it, given that this device has been
    /// listening for `listened_ms` of the turn. Its word for this seat's time is taken as far as time is unowned.
    pub fn heard(&mut self, before: Standing, after: Standing, theirs: &Self, listened_ms: u64, now_ms: u64) {
        let (mover, hearer) = (before.turn.index(), before.turn.other().index());
        let left_after = |spent_ms: u64| {
            let mut clock = self.running_from(0);
            clock.moved(before, after, spent_ms);
            clock.left_ms[mover]
        };
        let left = theirs.left_ms[mover].min(left_after(listened_ms.saturating_sub(LAG_MS)));
        let owned = left_after(0).saturating_sub(theirs.left_ms[mover]);
        let delay = fitted(now_ms.saturating_sub(self.since_ms)).saturating_sub(owned);
        let unowned = self.unowned_ms.saturating_add(delay);
        let charge = self.left_ms[hearer].saturating_sub(theirs.left_ms[hearer]).min(unowned);
        self.left_ms[mover] = left;
        self.left_ms[hearer] -= charge;
        (self.since_ms, self.unowned_ms) = (now_ms, unowned - charge);
    }

    /// Leaves out a time in which no move could be carried. An opponent who could listen may still charge it.
    pub fn skip(&mut self, milliseconds: u64) {
        self.since_ms = self.since_ms.saturating_add(milliseconds);
        self.unowned_ms = self.unowned_ms.saturating_add(fitted(milliseconds));
    }

    /// Whether enough time has passed for `seat` to have run out, by the count of an opponent who has not heard its
    /// latest move.
    pub fn could_have_run_out(&self, seat: Seat, now_ms: u64) -> bool {
        let passed = now_ms.saturating_sub(self.since_ms).saturating_add(self.unowned_ms.into());
        passed >= self.left_ms[seat.index()].saturating_sub(self.control.increment_seconds * 1000).into()
    }

    /// A referee for a match with a `Clock`. It knows only whether the time is up: see [`Self::referee_time`].
    ///
    /// # Errors
    /// If the contracts would refuse such terms.
    pub fn referee(is_ranked: bool) -> Result<Referee> {
        Ok(Referee::new(Terms::new(Some(MIN_MOVE_SECONDS), is_ranked)?, 0))
    }

    /// The time to tell that referee: just past its deadline if this clock has run out, and otherwise the start of
    /// the move. So what a late player may do is decided as on chain.
    pub fn referee_time(&self, referee: &Referee, standing: Standing, now_ms: u64) -> u64 {
        referee.deadline().map_or(0, |deadline| match self.has_run_out(standing, now_ms) {
            true => deadline.saturating_add(1),
            false => deadline.saturating_sub(MIN_MOVE_SECONDS.into()),
        })
    }

    /// None for a clock for each move, which its deadline shows.
    pub(crate) fn game_clock(&self, standing: Standing, is_running: bool) -> Option<GameClock> {
        self.control.game_seconds().map(|game_seconds| GameClock {
            game_seconds,
            increment_seconds: self.control.increment_seconds,
            left_ms: self.left_ms,
            running_since_ms: (is_running && self.counts_down(standing)).then_some(self.since_ms),
        })
    }

    /// Eight little-endian words: the seconds for a move, for the game and of the increment, each 0 if there are
    /// none; each seat's time; the unowned time; and `since_ms`, low word first.
    pub fn pack(&self) -> [u8; Self::PACKED_LEN] {
        let Self { control, left_ms: [zero, one], since_ms, unowned_ms } = *self;
        let [each, whole] = [control.move_seconds(), control.game_seconds()].map(Option::unwrap_or_default);
        let (low, high) = (since_ms as u32, (since_ms >> 32) as u32);
        let words = [each, whole, control.increment_seconds, zero, one, unowned_ms, low, high];
        core::array::from_fn(|at| words[at / 4].to_le_bytes()[at % 4])
    }

    /// None unless it is a [packed](Self::pack) clock.
    pub fn unpack(packed: &[u8]) -> Option<Self> {
        let (words, []) = packed.as_chunks() else { return None };
        let words: [[u8; 4]; 8] = words.try_into().ok()?;
        let [each, whole, increment, zero, one, unowned_ms, low, high] = words.map(u32::from_le_bytes);
        let given = |seconds: u32| (seconds > 0).then_some(seconds);
        let control = TimeControl::new(given(each), given(whole), given(increment)).ok()??;
        let since_ms = u64::from(high) << 32 | u64::from(low);
        Some(Self { control, left_ms: [zero, one], since_ms, unowned_ms })
    }
}
