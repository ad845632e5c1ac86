//! The Chain Link puzzle. One deployment, with no constructor, serves every player.
//!
//! A cell is `(x, y)`: column, then row from the top. A piece is a colour from 0, or a power of two.
#![no_std]

use chain_link_rules as rules;
use soroban_sdk::{Address, Bytes, Env, Vec, contractclient, contracterror, contractevent, contracttype};

use dots_table_interface::rustdoc;

/// The most paths in one transaction.
pub const MAX_BATCH: u32 = 64;

/// The puzzle's functions, which [`ChainLinkClient`] calls.
#[contractclient(name = "ChainLinkClient")]
pub trait ChainLinkPuzzle {
    /// Starts a run, in place of the player's last.
    fn start(env: Env, player: Address, puzzle: Puzzle) -> Result<Run, Error>;
    /// Says what a path would do in the player's run, or why it is not a link.
    fn check(env: Env, player: Address, path: Vec<(u32, u32)>) -> Result<Preview, Error>;
    /// Plays a path, and tells what happened to the board.
    fn link(env: Env, player: Address, path: Vec<(u32, u32)>) -> Result<LinkResult, Error>;
    /// Plays 1 to [`MAX_BATCH`] paths in order, all or none.
    fn link_many(env: Env, player: Address, paths: Vec<Vec<(u32, u32)>>) -> Result<Summary, Error>;
    /// Plays up to 20 paths on today's board and ranks the score. The player's own run is left as it is.
    fn submit_daily(
        env: Env,
        player: Address,
        day: u32,
        paths: Vec<Vec<(u32, u32)>>,
    ) -> Result<Summary, Error>;

    /// The player's current or last run.
    fn get_run(env: Env, player: Address) -> Result<Run, Error>;
    /// The highest level that the player has won, or 0.
    fn get_progress(env: Env, player: Address) -> Result<u32, Error>;
    /// Today's number: whole days since 1 January 1970, UTC.
    fn get_day(env: Env) -> u32;
    /// A day's ten best players, best first.
    fn get_leaderboard(env: Env, day: u32) -> Result<Vec<Standing>, Error>;
}

/// Converts between two unit enums whose listed variants have the same names.
macro_rules! mirror {
    ($from:ty => $to:ty: $($variant:ident),*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant,)*
                }
            }
        }
    };
}

#[doc = rustdoc!("Why the puzzle refuses a call.")]
#[contracterror]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum Error {
    /// This run is over.
    GameOver = 500,
    /// A link needs at least two pieces.
    TooShort = 501,
    /// A link ends where it closes a loop.
    AfterLoop = 502,
    /// That cell is off the board.
    OffBoard = 503,
    /// Those pieces are not neighbours.
    NotAdjacent = 504,
    /// That piece is already in the link.
    Revisit = 505,
    /// Those pieces do not match.
    NoMatch = 506,

    /// Each side of the board must have 2 to 10 cells.
    InvalidSize = 520,
    /// A puzzle must have 2 to 8 colours.
    InvalidColourCount = 521,
    /// A goal must ask for 1 to 65,535 pieces of a dealt colour that has no other goal.
    InvalidGoal = 522,
    /// The goals cannot be met within the move limit.
    GoalsOutOfReach = 523,
    /// A move limit must be 1 to 65,535.
    InvalidMoveLimit = 524,
    /// Numbers need 1 <= lowest <= highest < rises_at <= 200.
    InvalidNumberRange = 525,
    /// A starting board needs a piece that is in play for each cell.
    InvalidBoard = 526,
    /// Levels run from 1 to 40.
    NoSuchLevel = 527,

    /// This player has not started a run.
    NoRun = 540,
    /// Win the level before this one first.
    LevelLocked = 541,
    /// A batch must have 1 to 64 paths.
    InvalidBatch = 542,
    /// Only today's board can be submitted. Days change at midnight UTC.
    WrongDay = 543,
    /// A player must be an account or a contract.
    InvalidPlayer = 544,
    /// A stored entry cannot be read.
    UnreadableEntry = 545,
}

mirror!(rules::Refusal => Error: GameOver, TooShort, AfterLoop, OffBoard, NotAdjacent, Revisit, NoMatch);
mirror!(rules::ConfigError => Error: InvalidSize, InvalidColourCount, InvalidGoal, GoalsOutOfReach,
    InvalidMoveLimit, InvalidNumberRange, InvalidBoard, NoSuchLevel);

#[doc = rustdoc!("What `start` can begin.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    #[doc = rustdoc!("Level 1 to 40, once the one before it is won.")]
    Level(u32),
    #[doc = rustdoc!("The endless numbers board.")]
    Numbers,
    #[doc = rustdoc!("Today's board, the same for everyone.")]
    Daily,
    #[doc = rustdoc!("A puzzle of the caller's own.")]
    Custom(Config),
}

#[doc = rustdoc!("The rules of a custom puzzle.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    #[doc = rustdoc!("Columns, 2 to 10.")]
    pub width: u32,
    #[doc = rustdoc!("Rows, 2 to 10.")]
    pub height: u32,
    #[doc = rustdoc!("Which cells a path may step between.")]
    pub adjacency: Adjacency,
    #[doc = rustdoc!("What the pieces are.")]
    pub mode: Mode,
    #[doc = rustdoc!("1 to 65,535 links; none for no limit.")]
    pub move_limit: Option<u32>,
    #[doc = rustdoc!("What a board with no link does.")]
    pub on_stuck: OnStuck,
    /// Row by row from the top. Without one, the seed deals it.
    pub board: Option<Vec<u32>>,
    #[doc = rustdoc!("It decides every piece dealt.")]
    pub seed: u64,
}

#[doc = rustdoc!("Which cells are neighbours.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjacency {
    #[doc = rustdoc!("Along rows and columns.")]
    Four,
    #[doc = rustdoc!("Diagonally too.")]
    Eight,
}
mirror!(Adjacency => rules::Adjacency: Four, Eight);

#[doc = rustdoc!("What a board with no link does.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnStuck {
    #[doc = rustdoc!("It shuffles itself.")]
    Shuffle,
    #[doc = rustdoc!("The run ends.")]
    End,
}
mirror!(OnStuck => rules::OnStuck: Shuffle, End);

#[doc = rustdoc!("What the pieces are.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    #[doc = rustdoc!("A path clears pieces of one colour.")]
    Colours(Colours),
    #[doc = rustdoc!("A path merges numbers.")]
    Numbers(Numbers),
}

#[doc = rustdoc!("The rules of a colour puzzle.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colours {
    #[doc = rustdoc!("How many colours are dealt, 2 to 8.")]
    pub count: u32,
    #[doc = rustdoc!("Whether a path may close a loop, which clears every piece of its colour.")]
    pub loops: bool,
    #[doc = rustdoc!("What is dealt after a loop.")]
    pub loop_refill: LoopRefill,
    /// Each as (colour, count).
    pub goals: Vec<(u32, u32)>,
}

#[doc = rustdoc!("What is dealt after a loop.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopRefill {
    #[doc = rustdoc!("Every colour but the loop's.")]
    SkipColour,
    #[doc = rustdoc!("Every colour.")]
    AnyColour,
}
mirror!(LoopRefill => rules::LoopRefill: SkipColour, AnyColour);

/// Numbers are given as powers of two: 3 is the number 8.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers {
    #[doc = rustdoc!("What a path becomes.")]
    pub merge: Merge,
    #[doc = rustdoc!("The smallest number dealt at first.")]
    pub lowest: u32,
    #[doc = rustdoc!("The biggest number dealt at first.")]
    pub highest: u32,
    #[doc = rustdoc!("The dealt range doubles when the best number reaches this.")]
    pub rises_at: u32,
}

#[doc = rustdoc!("What a path of numbers becomes.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    #[doc = rustdoc!("Its sum, rounded up to a power of two.")]
    RoundUp,
    #[doc = rustdoc!("Its sum, rounded down to a power of two.")]
    RoundDown,
    #[doc = rustdoc!("Twice its biggest number.")]
    DoubleBiggest,
}
mirror!(Merge => rules::Merge: RoundUp, RoundDown, DoubleBiggest);

#[doc = rustdoc!("Whether a run goes on, or why it ended.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunStatus {
    #[doc = rustdoc!("A link can be played.")]
    Playing,
    #[doc = rustdoc!("Every goal is met.")]
    Won,
    #[doc = rustdoc!("The last allowed link was played.")]
    OutOfMoves,
    #[doc = rustdoc!("No link is left.")]
    Stuck,
}
mirror!(rules::Status => RunStatus: Playing, Won, OutOfMoves, Stuck);

/// The puzzle that a run began as, with its level or day.
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    #[doc = rustdoc!("This level of the ladder.")]
    Level(u32),
    #[doc = rustdoc!("The endless numbers board.")]
    Numbers,
    #[doc = rustdoc!("The board of this day.")]
    Daily(u32),
    #[doc = rustdoc!("A puzzle of the player's own.")]
    Custom,
}

#[doc = rustdoc!("A player's game, as it stands.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    #[doc = rustdoc!("The puzzle that the run began as.")]
    pub origin: Origin,
    #[doc = rustdoc!("It decides every piece dealt.")]
    pub seed: u64,
    #[doc = rustdoc!("Columns, 2 to 10.")]
    pub width: u32,
    #[doc = rustdoc!("Rows, 2 to 10.")]
    pub height: u32,
    /// Row by row from the top: colours from 0, or powers of two.
    pub board: Vec<u32>,
    #[doc = rustdoc!("What wins it, by colour.")]
    pub goals: Vec<Goal>,
    #[doc = rustdoc!("The links played.")]
    pub moves: u32,
    #[doc = rustdoc!("None without a move limit.")]
    pub moves_left: Option<u32>,
    #[doc = rustdoc!("The points so far.")]
    pub score: u64,
    #[doc = rustdoc!("Whether the run goes on, or why it ended.")]
    pub status: RunStatus,
    /// The whole game, for the rules to go on with off chain.
    pub packed: Bytes,
}

#[doc = rustdoc!("Progress toward clearing one colour.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    #[doc = rustdoc!("From 0.")]
    pub colour: u32,
    #[doc = rustdoc!("How many pieces the level asks for.")]
    pub count: u32,
    #[doc = rustdoc!("How many are still to be cleared.")]
    pub left: u32,
}

#[doc = rustdoc!("What a link would do.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// The colour cleared or the number made.
    pub piece: u32,
    #[doc = rustdoc!("How many pieces it clears or merges.")]
    pub count: u32,
    #[doc = rustdoc!("Whether it closes a loop.")]
    pub is_loop: bool,
    #[doc = rustdoc!("What it adds to the score.")]
    pub points: u64,
}

#[doc = rustdoc!("A run's figures after a call.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    #[doc = rustdoc!("The links played.")]
    pub moves: u32,
    #[doc = rustdoc!("The points so far.")]
    pub score: u64,
    #[doc = rustdoc!("Whether the run goes on, or why it ended.")]
    pub status: RunStatus,
    /// The player's place on the day's leaderboard, from 1, after a daily run.
    pub rank: Option<u32>,
}

#[doc = rustdoc!("What `link` did.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkResult {
    #[doc = rustdoc!("Applied in order to the old board, these give the new one.")]
    pub events: Vec<Change>,
    #[doc = rustdoc!("The run's figures now.")]
    pub summary: Summary,
}

// Coordinates are not nested, since a return value is paid for by the byte.
#[doc = rustdoc!("One thing that a link did to the board.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// x, y
    Cleared(u32, u32),
    /// x, y
    Absorbed(u32, u32),
    /// x, y, piece
    Merged(u32, u32, u32),
    /// The lowest piece now dealt
    Raised(u32),
    /// x, y
    Removed(u32, u32),
    /// x, old y, new y
    Fell(u32, u32, u32),
    /// x, y, piece
    Spawned(u32, u32, u32),
    /// colour, pieces left
    Goal(u32, u32),
    /// For each cell, the index in the board that its piece came from
    Shuffled(Vec<u32>),
    #[doc = rustdoc!("The run ended, for this reason.")]
    Ended(RunStatus),
}

#[doc = rustdoc!("One row of a day's leaderboard.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    #[doc = rustdoc!("Whose it is.")]
    pub player: Address,
    #[doc = rustdoc!("Their best of the day.")]
    pub score: u32,
}

#[doc = rustdoc!("The event of `start`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Started {
    #[doc = rustdoc!("Whose it is.")]
    #[topic]
    pub player: Address,
    #[doc = rustdoc!("The puzzle that the run began as.")]
    pub origin: Origin,
    #[doc = rustdoc!("It decides every piece dealt.")]
    pub seed: u64,
}

#[doc = rustdoc!("The event of `link` and `link_many`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linked {
    #[doc = rustdoc!("Whose it is.")]
    #[topic]
    pub player: Address,
    #[doc = rustdoc!("The links played.")]
    pub moves: u32,
    #[doc = rustdoc!("The points so far.")]
    pub score: u64,
    #[doc = rustdoc!("Whether the run goes on, or why it ended.")]
    pub status: RunStatus,
}

#[doc = rustdoc!("The event of a daily run finished on its day.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyScored {
    #[doc = rustdoc!("Whole days since 1 January 1970, UTC.")]
    #[topic]
    pub day: u32,
    #[doc = rustdoc!("Whose it is.")]
    #[topic]
    pub player: Address,
    #[doc = rustdoc!("The run's final score.")]
    pub score: u32,
    #[doc = rustdoc!("The player's place, from 1; none outside the top ten.")]
    pub rank: Option<u32>,
}
