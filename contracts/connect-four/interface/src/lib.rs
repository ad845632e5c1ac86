//! A Connect Four match. Row 0 is the top.
//!
//! Its constructor takes `player_one: Address, player_two: Address, move_seconds: Option<u32>,
//! ranked: Option<bool>`.
#![no_std]

use dots_table_interface::{OfferKind, Outcome, Status, TableState, game_client, game_error, rustdoc};
use soroban_sdk::{Address, Env, Vec, contractclient, contractevent, contracttype};

game_client! {
    /// The functions of a match, which [`ConnectFourClient`] calls.
    /// [`ChannelClient`](dots_table_interface::ChannelClient) and
    /// [`PoolClient`](dots_table_interface::PoolClient) have the rest.
    #[contractclient(name = "ConnectFourClient")]
    pub trait ConnectFourMatch {
        /// Plays column 0 to 6. With a `revision`, the position must still be that one.
        fn drop_piece(env: Env, player: Address, column: u32, revision: Option<u32>)
        -> Result<DropResult, Error>;
        /// Asks to empty the board. True once both players have asked, with no move in between.
        fn reset_game(env: Env, player: Address) -> Result<bool, Error>;

        /// All that is needed to draw the match and act in it.
        fn get_state(env: Env) -> State;
        /// The 42 cells, row by row from the top: 0 empty, 1 player one, 2 player two.
        fn get_board(env: Env) -> Vec<u32>;
        /// Whether this column is on the board and not full.
        fn is_valid_column(env: Env, column: u32) -> bool;
        /// Whether the match has ended.
        fn is_finished(env: Env) -> bool;
        /// None unless the match is won. A pooled match refuses.
        fn get_winner(env: Env) -> Option<Address>;
        /// Every move so far.
        fn get_move_log(env: Env) -> Vec<LoggedMove>;
    }
}

game_error! {
    rules connect_four_rules {
        /// Columns run from 0 to 6.
        InvalidColumn = 300,
        /// That column is full.
        ColumnFull = 301,
    }
    contract {}
}

#[doc = rustdoc!("What `drop_piece` did.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DropResult {
    #[doc = rustdoc!("Where the piece landed: 0 to 5, from the top.")]
    pub row_placed: u32,
    #[doc = rustdoc!("The seat's player, even if a delegate signed.")]
    pub player: Address,
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
}

#[doc = rustdoc!("One move of `get_move_log`.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedMove {
    #[doc = rustdoc!("Its place in the game, from 0.")]
    pub move_index: u32,
    #[doc = rustdoc!("The player whose move it was.")]
    pub player: Address,
    #[doc = rustdoc!("0 to 6, from the left.")]
    pub column: u32,
    #[doc = rustdoc!("0 to 5, from the top.")]
    pub row: u32,
}

#[doc = rustdoc!("The answer of `get_state`.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Row by row from the top: 0 empty, 1 player one, 2 player two.
    pub board: Vec<u32>,
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
    #[doc = rustdoc!("The player to move.")]
    pub turn: Address,
    #[doc = rustdoc!("The moves on the board.")]
    pub move_count: u32,
    /// The column last played.
    pub last_move: Option<u32>,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
    #[doc = rustdoc!("The last Unix second for a move; none while no clock runs.")]
    pub deadline: Option<u64>,
    /// Each as (row, column).
    pub winning_cells: Vec<(u32, u32)>,
    /// Every column played, in order.
    pub moves: Vec<u32>,
    /// The seat waiting for the other to agree to a reset.
    pub reset_asked_by: Option<u32>,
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
    #[doc = rustdoc!("The time for each move; none without a clock.")]
    pub move_seconds: Option<u32>,
    #[doc = rustdoc!("Whether the result is final: no takeback, rematch or reset.")]
    pub ranked: bool,
}

#[doc = rustdoc!("The event of `drop_piece`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("0 to 6, from the left.")]
    pub column: u32,
    #[doc = rustdoc!("0 to 5, from the top.")]
    pub row: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}

#[doc = rustdoc!("The event of the first player's `reset_game`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResetAsked {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
}

#[doc = rustdoc!("The event of the second player's `reset_game`, which empties the board.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reset {
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}
