//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use dots_table::{Table, TableContract, storage};
use dots_table_interface::{OfferKind, Outcome};
use soroban_sdk::{Address, Env, Vec, contract, contractimpl};
use wild_dots_interface::{Action, Created, Error, MAX_ACTIONS, Mode, State};
use wild_dots_rules::{Grid, Position, Refusal, Seat};

use crate::world::Match;
use crate::{input, view};

#[contract]
pub struct WildDots;

#[contractimpl(contracttrait)]
impl TableContract for WildDots {
    type Match = Match;

    /// After the deadline, ends the match, or on a full board allows for the late player. Anyone may call it.
    fn claim_timeout(env: Env) -> Result<(), soroban_sdk::Error> {
        let mut game: Match = storage::load(&env);
        game.claim_timeout(&env).map_err(soroban_sdk::Error::from_contract_error)?;
        storage::save(&env, &game);
        Ok(())
    }
}

#[contractimpl]
impl WildDots {
    /// Sets up a match of 2 to 8 dots each way. Player one starts. move_seconds: 30 to 1209600.
    pub fn __constructor(
        env: Env,
        grid_size: u32,
        player_one: Address,
        player_two: Address,
        grid_rows: Option<u32>,
        mode: Mode,
        move_seconds: Option<u32>,
        ranked: Option<bool>,
    ) -> Result<(), Error> {
        let (width, height) = (grid_size, grid_rows.unwrap_or(grid_size));
        let (grid, ranked) = (Grid::new(width, height).map_err(Refusal::from)?, ranked.unwrap_or(false));
        let position = Position::new(grid, wild_dots_rules::Mode::ALL[mode as usize], Seat::Zero)?;
        let table = Table::new(&env, &player_one, &player_two, move_seconds, ranked)?;
        storage::save(&env, &Match::new(&env, table, position));
        Created { player_one, player_two, width, height, mode, move_seconds, ranked }.publish(&env);
        Ok(())
    }

    /// Takes 1 to 64 actions of one player, all or none. Dots and squares count from 0, and slots are 0 to 2.
    /// revision: from get_state.
    pub fn act(
        env: Env,
        submitter: Address,
        actions: Vec<Action>,
        revision: Option<u32>,
    ) -> Result<(), Error> {
        submitter.require_auth();
        if !(1..=MAX_ACTIONS).contains(&actions.len()) {
            return Err(Error::InvalidActionCount);
        }
        let mut game: Match = storage::load(&env);
        let seat = game.table.admit(&submitter, game.position.standing(), revision)?;
        for action in actions.to_vals() {
            game.act(&env, seat, input::action(&env, action).ok_or(Error::MalformedAction)?)?;
        }
        storage::save(&env, &game);
        Ok(())
    }

    /// All that is public: the actions so far, the open decision and the seals.
    pub fn get_state(env: Env) -> State {
        view::state(&env, &storage::load(&env))
    }
}
