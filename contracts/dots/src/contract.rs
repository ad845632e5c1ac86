//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.
#![allow(rustdoc::broken_intra_doc_links, reason = "the help writes a dot as the CLI takes it, in brackets")]

use dots_game_interface::{
    Created, Error, LoggedMove, MAX_MATCH_ID_BYTES, MAX_TURN_EDGES, PlayResult, State,
};
use dots_rules::{Dot, Grid, Position, systems};
use dots_table::{ChannelContract, PoolContract, Table, TableContract, pair, storage};
use dots_table_interface::{Channel, OfferKind, Outcome, Seating, Status};
use soroban_sdk::{Address, Bytes, BytesN, Env, Map, String, Val, Vec, contract, contractimpl};

use crate::view;
use crate::world::Match;

#[contract]
pub struct Dots;

#[contractimpl(contracttrait)]
impl TableContract for Dots {
    type Match = Match;
}

#[contractimpl(contracttrait)]
impl ChannelContract for Dots {
    type Match = Match;
}

#[contractimpl(contracttrait)]
impl PoolContract for Dots {
    type Match = Match;
}

#[contractimpl]
impl Dots {
    /// Sets up a match of 2 to 32 dots each way. Player one starts. match_id: up to 64 bytes.
    /// move_seconds: 30 to 1209600.
    pub fn __constructor(
        env: Env,
        grid_size: u32,
        player_one: Address,
        player_two: Address,
        match_id: String,
        grid_rows: Option<u32>,
        move_seconds: Option<u32>,
        ranked: Option<bool>,
    ) -> Result<(), Error> {
        let (grid_rows, ranked) = (grid_rows.unwrap_or(grid_size), ranked.unwrap_or(false));
        let grid = Grid::new(grid_size, grid_rows)?;
        let table = Table::new_or_vacant(&env, &player_one, &player_two, move_seconds, ranked)?;
        if match_id.len() > MAX_MATCH_ID_BYTES {
            return Err(Error::MatchIdTooLong);
        }
        storage::save(&env, &Match::new(&env, match_id.clone(), table, grid));
        Created { player_one, player_two, match_id, grid_size, grid_rows, move_seconds, ranked }
            .publish(&env);
        Ok(())
    }

    /// Joins two adjacent dots, each [x,y] from [0,0] at the top left. Closing a square keeps the turn.
    pub fn play(env: Env, submitter: Address, from: (u32, u32), to: (u32, u32)) -> Result<PlayResult, Error> {
        submitter.require_auth();
        let mut game: Match = storage::load(&env);
        let seat = game.table.admit(&submitter, game.position.standing(), None)?;

        let position = &mut game.position;
        let legal = systems::validation(position, seat, from, to)?;
        let placed = systems::edge_placement(position, legal);
        let closed = systems::square_closure(position, placed);
        let turned = systems::extra_turn(position, closed);
        let played = systems::status(position, turned);

        game.record(&env, &played);
        storage::save(&env, &game);
        Ok(game.play_result(seat, played.squares_closed))
    }

    /// Draws 1 to 64 edges of one turn, all or none. revision: from get_state.
    pub fn play_turn(
        env: Env,
        submitter: Address,
        edges: Vec<((u32, u32), (u32, u32))>,
        revision: Option<u32>,
    ) -> Result<PlayResult, Error> {
        submitter.require_auth();
        if !(1..=MAX_TURN_EDGES).contains(&edges.len()) {
            return Err(Error::InvalidEdgeCount);
        }
        let mut game: Match = storage::load(&env);
        let seat = game.table.admit(&submitter, game.position.standing(), revision)?;
        let mut squares_closed = 0;
        for edge in edges.to_vals() {
            let (from, to) = dots_of(&env, edge).ok_or(Error::MalformedEdge)?;
            let played = game.position.play(seat, from, to)?;
            game.record(&env, &played);
            squares_closed += played.squares_closed;
        }
        storage::save(&env, &game);
        Ok(game.play_result(seat, squares_closed))
    }

    /// None unless the match is won.
    pub fn get_winner(env: Env) -> Option<Address> {
        storage::load_unpooled::<Match>(&env).table.winner()
    }

    /// All that is needed to draw the match and act in it.
    pub fn get_state(env: Env) -> State {
        view::state(&env, &storage::load(&env))
    }

    /// Each player's squares.
    pub fn get_score(env: Env) -> Map<Address, u32> {
        view::by_player(&env, &storage::load(&env), Position::score)
    }

    /// The most squares that each player closed in one turn.
    pub fn get_longest_chain(env: Env) -> Map<Address, u32> {
        view::by_player(&env, &storage::load(&env), Position::longest_chain)
    }

    /// Whether the match has ended.
    pub fn is_over(env: Env) -> bool {
        storage::load::<Match>(&env).table.referee().ending().is_some()
    }

    /// Whether the match has ended in a draw.
    pub fn is_draw(env: Env) -> bool {
        let game: Match = storage::load(&env);
        game.table.status(game.position.standing()) == Status::Drawn
    }

    /// Up to 50 moves, numbered from 0.
    pub fn get_move_log(env: Env, start: Option<u32>, limit: Option<u32>) -> Vec<LoggedMove> {
        view::move_log(&env, &storage::load(&env), start, limit)
    }

    /// Rows, columns and squares count from 0, row by row.
    pub fn get_square_id(env: Env, row: u32, col: u32) -> Result<u32, Error> {
        Ok(storage::load::<Match>(&env).position.grid().square(row, col)?.id())
    }

    /// A square's [row,col], each from 0.
    pub fn get_square_position(env: Env, square_id: u32) -> Result<(u32, u32), Error> {
        let grid = storage::load::<Match>(&env).position.grid();
        Ok(grid.row_and_column(grid.square_with_id(square_id)?))
    }

    /// Up to 512 dots, column by column from 0.
    pub fn get_points(env: Env, start: Option<u32>, limit: Option<u32>) -> Vec<(u32, u32)> {
        view::points(&env, &storage::load(&env), start, limit)
    }
}

fn dots_of(env: &Env, edge: Val) -> Option<(Dot, Dot)> {
    let (from, to) = pair(env, edge)?;
    Some((pair(env, from)?, pair(env, to)?))
}
