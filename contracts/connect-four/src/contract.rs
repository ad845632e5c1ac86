//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use connect_four_interface::{Created, DropResult, Error, LoggedMove, Reset, ResetAsked, State};
use connect_four_rules::{Position, systems};
use dots_table::{ChannelContract, PoolContract, Table, TableContract, storage};
use dots_table_interface::{Channel, OfferKind, Outcome, Seating};
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contract, contractimpl};

use crate::view;
use crate::world::Match;

#[contract]
pub struct ConnectFour;

#[contractimpl(contracttrait)]
impl TableContract for ConnectFour {
    type Match = Match;
}

#[contractimpl(contracttrait)]
impl ChannelContract for ConnectFour {
    type Match = Match;
}

#[contractimpl(contracttrait)]
impl PoolContract for ConnectFour {
    type Match = Match;
}

#[contractimpl]
impl ConnectFour {
    /// Sets up a match. Player one starts. move_seconds: 30 to 1209600.
    pub fn __constructor(
        env: Env,
        player_one: Address,
        player_two: Address,
        move_seconds: Option<u32>,
        ranked: Option<bool>,
    ) -> Result<(), Error> {
        let ranked = ranked.unwrap_or(false);
        let table = Table::new_or_vacant(&env, &player_one, &player_two, move_seconds, ranked)?;
        storage::save(&env, &Match::new(table));
        Created { player_one, player_two, move_seconds, ranked }.publish(&env);
        Ok(())
    }

    /// Drops a piece into a column, 0 to 6. Row 0 is the top. revision: from get_state.
    pub fn drop_piece(
        env: Env,
        player: Address,
        column: u32,
        revision: Option<u32>,
    ) -> Result<DropResult, Error> {
        player.require_auth();
        let mut game: Match = storage::load(&env);
        let seat = game.table.admit(&player, game.position.standing(), revision)?;

        let position = &mut game.position;
        let legal = systems::validation(position, seat, column)?;
        let landing = systems::gravity(position, legal);
        let placed = systems::execution(position, landing);
        let checked = systems::win_detection(position, placed);
        let decided = systems::draw(position, checked);
        let played = systems::turn(position, decided);

        game.record(&env, played);
        storage::save(&env, &game);
        Ok(DropResult {
            row_placed: played.cell.row,
            player: game.table.player(seat),
            status: game.table.status(game.position.standing()),
        })
    }

    /// Asks to empty the board. True once both players have asked, with no move in between.
    pub fn reset_game(env: Env, player: Address) -> Result<bool, Error> {
        player.require_auth();
        let mut game: Match = storage::load(&env);
        let seat = game.table.seat_of(&player)?;
        let agreed = game.table.ask_reset(seat)?;
        if agreed {
            game.position = Position::new(game.position.first_seat());
            Reset { revision: game.table.referee().revision() }.publish(&env);
        } else {
            ResetAsked { seat: seat.number() }.publish(&env);
        }
        storage::save(&env, &game);
        Ok(agreed)
    }

    /// None unless the match is won.
    pub fn get_winner(env: Env) -> Option<Address> {
        storage::load_unpooled::<Match>(&env).table.winner()
    }

    /// All that is needed to draw the match and act in it.
    pub fn get_state(env: Env) -> State {
        view::state(&env, &storage::load(&env))
    }

    /// The 42 cells, row by row from the top: 0 empty, 1 player one, 2 player two.
    pub fn get_board(env: Env) -> Vec<u32> {
        view::board(&env, &storage::load::<Match>(&env).position)
    }

    /// Whether this column is on the board, 0 to 6, and not full.
    pub fn is_valid_column(env: Env, column: u32) -> bool {
        storage::load::<Match>(&env).position.has_room(column)
    }

    /// Whether the match has ended.
    pub fn is_finished(env: Env) -> bool {
        storage::load::<Match>(&env).table.referee().ending().is_some()
    }

    /// Every move so far.
    pub fn get_move_log(env: Env) -> Vec<LoggedMove> {
        view::move_log(&env, &storage::load(&env))
    }
}
