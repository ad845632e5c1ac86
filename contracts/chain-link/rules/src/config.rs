//! Everything that makes one puzzle differ from another.

use crate::ConfigError;

/// The fewest cells along a side.
pub const MIN_SIDE: u32 = 2;
/// The most cells along a side.
pub const MAX_SIDE: u32 = 10;
/// The most colours in a puzzle.
pub const MAX_COLOURS: usize = 8;
/// The most pieces that one goal may ask for.
pub const MAX_GOAL: u32 = u16::MAX as u32;
/// The highest move limit. A longer game has none.
pub const MAX_MOVE_LIMIT: u32 = u16::MAX as u32;
/// The highest [`Numbers::rises_at`], which leaves room in a byte for any merge.
pub const MAX_RISES_AT: u32 = 200;
/// The highest power of two on a starting board.
pub const MAX_STARTING_POWER: u32 = 1_000_000;

/// The rules of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Which cells a path may step between.
    pub adjacency: Adjacency,
    /// What the pieces are.
    pub mode: Mode,
    /// How many links may be played; `None` for no limit.
    pub move_limit: Option<u32>,
    /// What a board with no link does.
    pub on_stuck: OnStuck,
}

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Adjacency {
    /// Along rows and columns.
    Four,
    /// Diagonally too.
    Eight,
}

/// What a board with no link does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum OnStuck {
    /// It shuffles itself. The game ends only if no two pieces are equal.
    Shuffle,
    /// The game ends.
    End,
}

/// What the pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A piece is a colour, from 0.
    Colours(Colours),
    /// A piece is a power of two: piece 3 is the number 8.
    Numbers(Numbers),
}

/// The rules of a colour puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// How many colours are dealt.
    pub count: u32,
    /// Whether a path may close a loop, which clears every piece of its colour.
    pub loops: bool,
    /// What is dealt after a loop.
    pub loop_refill: LoopRefill,
    /// How many pieces of each colour win; see [`goals`]. All zeros play for the score alone.
    pub goals: [u32; MAX_COLOURS],
}

/// What is dealt after a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum LoopRefill {
    /// Every colour but the loop's.
    SkipColour,
    /// Every colour.
    AnyColour,
}

/// The rules of a number puzzle. Numbers are given as powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Deserialize),
    serde(rename_all = "camelCase", deny_unknown_fields)
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Numbers {
    /// What a path becomes.
    pub merge: Merge,
    /// The smallest number dealt at first.
    pub lowest: u32,
    /// The biggest number dealt at first.
    pub highest: u32,
    /// The dealt range doubles when the best number reaches this, and at each doubling after it.
    pub rises_at: u32,
}

/// What a path of numbers becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Merge {
    /// Its sum, rounded up to a power of two.
    RoundUp,
    /// Its sum, rounded down to a power of two.
    RoundDown,
    /// Twice its biggest number.
    DoubleBiggest,
}

/// Turns `(colour, count)` pairs into [`Colours::goals`].
pub fn goals(pairs: impl IntoIterator<Item = (u32, u32)>) -> Result<[u32; MAX_COLOURS], ConfigError> {
    let mut goals = [0; MAX_COLOURS];
    for (colour, count) in pairs {
        match goals.get_mut(colour as usize) {
            Some(goal @ 0) if count > 0 => *goal = count,
            _ => return Err(ConfigError::InvalidGoal),
        }
    }
    Ok(goals)
}

fn require(holds: bool, otherwise: ConfigError) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Config {
    /// Says why this configuration cannot be played, if it cannot.
    pub fn validate(&self) -> Result<(), ConfigError> {
        let sides = MIN_SIDE..=MAX_SIDE;
        require(sides.contains(&self.width) && sides.contains(&self.height), ConfigError::InvalidSize)?;
        require(matches!(self.move_limit, None | Some(1..=MAX_MOVE_LIMIT)), ConfigError::InvalidMoveLimit)?;
        match &self.mode {
            Mode::Colours(colours) => self.validate_colours(colours),
            &Mode::Numbers(Numbers { lowest, highest, rises_at, .. }) => require(
                (1..=highest).contains(&lowest) && highest < rises_at && rises_at <= MAX_RISES_AT,
                ConfigError::InvalidNumberRange,
            ),
        }
    }

    fn validate_colours(&self, colours: &Colours) -> Result<(), ConfigError> {
        require((2..=MAX_COLOURS as u32).contains(&colours.count), ConfigError::InvalidColourCount)?;
        let mut fewest_moves = 0;
        for (colour, &goal) in colours.goals.iter().enumerate() {
            require(
                goal == 0 || (colour < colours.count as usize && goal <= MAX_GOAL),
                ConfigError::InvalidGoal,
            )?;
            // A move clears one colour, and at most a whole board of it.
            fewest_moves += goal.div_ceil(self.width * self.height);
        }
        require(self.move_limit.is_none_or(|limit| fewest_moves <= limit), ConfigError::GoalsOutOfReach)
    }

    /// How many pieces of each colour win. Number puzzles have no goals.
    pub(crate) fn goals(&self) -> &[u32; MAX_COLOURS] {
        match &self.mode {
            Mode::Colours(colours) => &colours.goals,
            Mode::Numbers(_) => &[0; MAX_COLOURS],
        }
    }

    /// The ranks that may stand on the board between moves.
    pub(crate) fn ranks(&self) -> core::ops::Range<u32> {
        match &self.mode {
            Mode::Colours(colours) => 0..colours.count,
            Mode::Numbers(numbers) => numbers.lowest..numbers.rises_at,
        }
    }
}

impl Numbers {
    /// How many times the range doubles on account of a number of this rank.
    pub(crate) fn rises_for(&self, rank: u32) -> u32 {
        rank.saturating_sub(self.rises_at - 1)
    }
}
