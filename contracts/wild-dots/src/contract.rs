//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use dots_interface::table::{OfferKind, Outcome};
use dots_table::Table;
use soroban_sdk::{Address, Env, Vec, contract, contractimpl};
use wild_dots_interface::{Action, Created, Error, MAX_ACTIONS, Mode, State};
use wild_dots_rules::{Grid, Position, Refusal, Seat};

use crate::world::Match;
use crate::{storage, view};

#[contract]
pub struct WildDots;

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
        let mut game = storage::load(&env);
        let seat = game.table.admit(&submitter, game.position.standing(), revision)?;
        for action in actions.try_iter() {
            game.act(&env, seat, action.or(Err(Error::MalformedAction))?)?;
        }
        storage::save(&env, &game);
        Ok(())
    }

    /// Gives up the match.
    pub fn resign(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.resign(&player))
    }

    /// Ends a match whose deadline has passed. Anyone may call it.
    pub fn claim_timeout(env: Env) -> Result<(), Error> {
        storage::update(&env, |game| game.table.claim_timeout(game.position.standing()))
    }

    /// Offers a Draw, Takeback or Rematch.
    pub fn offer(env: Env, player: Address, kind: OfferKind) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.offer(&player, kind, game.position.standing()))
    }

    /// Accepts the opponent's offer. revision: from get_state.
    pub fn accept(env: Env, player: Address, kind: OfferKind, revision: Option<u32>) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| {
            let agreement = game.table.accept(&player, kind, game.position.standing(), revision)?;
            game.carry_out(&env, agreement).map_err(Error::from)
        })
    }

    /// Turns down the opponent's offer.
    pub fn decline(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.decline(&player))
    }

    /// Lets another address move for you until expires_at, in Unix seconds.
    pub fn set_delegate(env: Env, player: Address, delegate: Address, expires_at: u64) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.set_delegate(&player, delegate, expires_at))
    }

    /// Stops your delegate from moving.
    pub fn revoke_delegate(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.revoke_delegate(&player))
    }

    /// The status, the winner and why the match ended.
    pub fn get_outcome(env: Env) -> Outcome {
        let game = storage::load(&env);
        game.table.outcome(game.position.standing())
    }

    /// All that is public: the actions so far, the open decision and the seals.
    pub fn get_state(env: Env) -> State {
        view::state(&env, &storage::load(&env))
    }
}
