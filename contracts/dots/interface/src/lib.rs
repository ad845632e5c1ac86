//! A Dots and Boxes match. A dot is `(x, y)`: column, then row.
//!
//! Its constructor takes `grid_size: u32, player_one: Address, player_two: Address, match_id: String,
//! grid_rows: Option<u32>, move_seconds: Option<u32>, ranked: Option<bool>`.
#![no_std]

use dots_table_interface::{OfferKind, Outcome, Status, TableState, game_client, game_error, rustdoc};
use soroban_sdk::{Address, Bytes, Env, Map, String, Vec, contractclient, contractevent, contracttype};

/// The longest `match_id`.
pub const MAX_MATCH_ID_BYTES: u32 = 64;
/// The most edges in one `play_turn`. This limit and the page sizes keep a call's events and
/// result within the network's 16 KiB.
pub const MAX_TURN_EDGES: u32 = 64;
/// The most moves in one `get_move_log`.
pub const MOVE_LOG_PAGE: u32 = 50;
/// The most dots in one `get_points`.
pub const POINTS_PAGE: u32 = 512;

game_client! {
    /// The functions of a match, which [`DotsClient`] calls.
    /// [`ChannelClient`](dots_table_interface::ChannelClient) and
    /// [`PoolClient`](dots_table_interface::PoolClient) have the rest.
    #[contractclient(name = "DotsClient")]
    pub trait DotsMatch {
        /// Joins two adjacent dots. Closing a square keeps the turn.
        fn play(env: Env, submitter: Address, from: (u32, u32), to: (u32, u32)) -> Result<PlayResult, Error>;
        /// Draws 1 to 64 edges of one turn, all or none. With a `revision`, the position must still be that one.
        fn play_turn(
            env: Env,
            submitter: Address,
            edges: Vec<((u32, u32), (u32, u32))>,
            revision: Option<u32>,
        ) -> Result<PlayResult, Error>;

        /// All that is needed to draw the match and act in it.
        fn get_state(env: Env) -> State;
        /// Each player's squares.
        fn get_score(env: Env) -> Map<Address, u32>;
        /// The most squares that each player closed in one turn.
        fn get_longest_chain(env: Env) -> Map<Address, u32>;
        /// None unless the match is won. A pooled match refuses.
        fn get_winner(env: Env) -> Option<Address>;
        /// Whether the match has ended.
        fn is_over(env: Env) -> bool;
        /// Whether it has ended in a draw.
        fn is_draw(env: Env) -> bool;
        /// Up to `limit` moves, and [`MOVE_LOG_PAGE`] at most, from number `start`.
        fn get_move_log(env: Env, start: Option<u32>, limit: Option<u32>) -> Vec<LoggedMove>;
        /// Squares are numbered row by row from 0.
        fn get_square_id(env: Env, row: u32, col: u32) -> Result<u32, Error>;
        /// A square's row and column.
        fn get_square_position(env: Env, square_id: u32) -> Result<(u32, u32), Error>;
        /// Up to `limit` dots, and [`POINTS_PAGE`] at most, column by column from number `start`.
        fn get_points(env: Env, start: Option<u32>, limit: Option<u32>) -> Vec<(u32, u32)>;
    }
}

game_error! {
    rules dots_rules {
        /// That dot is off the board.
        OutOfBounds = 200,
        /// An edge joins two dots side by side or one above the other.
        NotAdjacent = 201,
        /// That edge is already drawn.
        EdgeDrawn = 202,
        /// A board has 2 to 32 dots each way.
        InvalidGridSize = 203,
        /// That square is off the board.
        InvalidSquare = 204,
    }
    contract {
        /// A match id has at most 64 bytes.
        MatchIdTooLong = 205,
        /// A turn has 1 to 64 edges.
        InvalidEdgeCount = 206,
        /// An edge is two dots, each two u32s.
        MalformedEdge = 207,
    }
}

#[doc = rustdoc!("What `play` or `play_turn` did.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayResult {
    #[doc = rustdoc!("The squares that it closed.")]
    pub squares_closed: u32,
    #[doc = rustdoc!("The seat's player, even if a delegate signed.")]
    pub submitter: Address,
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
}

#[doc = rustdoc!("One move of `get_move_log`.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedMove {
    #[doc = rustdoc!("Its place in the game, from 0.")]
    pub move_index: u32,
    #[doc = rustdoc!("One end of the edge, as (x, y).")]
    pub from: (u32, u32),
    #[doc = rustdoc!("The other end.")]
    pub to: (u32, u32),
    #[doc = rustdoc!("The player whose move it was.")]
    pub submitter: Address,
    #[doc = rustdoc!("The squares that it closed.")]
    pub squares_closed: u32,
    #[doc = rustdoc!("The player who moved next.")]
    pub turn_after: Address,
}

#[doc = rustdoc!("The answer of `get_state`.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    #[doc = rustdoc!("The text given to the constructor.")]
    pub match_id: String,
    #[doc = rustdoc!("Dots across.")]
    pub grid_size: u32,
    #[doc = rustdoc!("Dots down.")]
    pub grid_rows: u32,
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
    #[doc = rustdoc!("The player to move.")]
    pub turn: Address,
    #[doc = rustdoc!("The moves on the board.")]
    pub move_count: u32,
    #[doc = rustdoc!("Its two dots; none on an empty board.")]
    pub last_move: Option<Vec<(u32, u32)>>,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
    #[doc = rustdoc!("The last Unix second for a move; none while no clock runs.")]
    pub deadline: Option<u64>,
    /// By seat.
    pub score: Vec<u32>,
    #[doc = rustdoc!("By seat, the most squares closed in one turn.")]
    pub longest_chain: Vec<u32>,
    /// Bit x of row y: the edge right of dot (x, y).
    pub horizontal: Vec<u32>,
    /// Bit x of row y: the edge below dot (x, y).
    pub vertical: Vec<u32>,
    /// By square id: 0 open, 1 player one, 2 player two.
    pub owners: Vec<u32>,
    /// Every move, packed.
    pub log: Bytes,
    #[doc = rustdoc!("The players, the terms and the outcome.")]
    pub table: TableState,
}

#[doc = rustdoc!("The constructor's event.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Created {
    #[doc = rustdoc!("Seat 0, who starts the first game.")]
    #[topic]
    pub player_one: Address,
    #[doc = rustdoc!("Seat 1.")]
    #[topic]
    pub player_two: Address,
    #[doc = rustdoc!("The text given to the constructor.")]
    pub match_id: String,
    #[doc = rustdoc!("Dots across.")]
    pub grid_size: u32,
    #[doc = rustdoc!("Dots down.")]
    pub grid_rows: u32,
    #[doc = rustdoc!("The time for each move; none without a clock.")]
    pub move_seconds: Option<u32>,
    #[doc = rustdoc!("Whether the result is final: no takeback, rematch or reset.")]
    pub ranked: bool,
}

#[doc = rustdoc!("The event of each edge drawn on chain.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("One end of the edge, as (x, y).")]
    pub from: (u32, u32),
    #[doc = rustdoc!("The other end.")]
    pub to: (u32, u32),
    #[doc = rustdoc!("The squares that it closed.")]
    pub squares_closed: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}
