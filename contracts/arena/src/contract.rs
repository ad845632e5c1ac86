//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use arena_interface::{Challenge, Config, Error, Game, Place, Player};
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::{Address, BytesN, Env, Vec, contract, contractimpl};

use crate::storage::{self, Ranking};
use crate::terms::{self, Terms};
use crate::{id, lifecycle, settlement, view};

#[contract]
pub struct Arena;

#[contractimpl]
impl Arena {
    /// Fixes the token's contract and the hashes of the games' Wasm for good.
    pub fn __constructor(
        env: Env,
        token: Address,
        dots_wasm: BytesN<32>,
        connect_four_wasm: BytesN<32>,
    ) -> Result<(), Error> {
        if !matches!(token.to_payload(), Some(AddressPayload::ContractIdHash(_))) {
            return Err(Error::InvalidToken);
        }
        storage::initialise(&env, &Config { token, dots_wasm, connect_four_wasm });
        Ok(())
    }

    /// Takes your stake and gives the challenge's id. Defaults: 6 dots, open to all, you start.
    /// stake: 0 to 10^27 of the token's smallest unit (1 XLM is 10000000). move_seconds: 30 to 1209600.
    /// expires_at: Unix seconds. grid_size: 2 to 32 dots, for Dots only.
    pub fn challenge(
        env: Env,
        creator: Address,
        game: Game,
        stake: i128,
        move_seconds: u32,
        expires_at: u64,
        grid_size: Option<u32>,
        opponent: Option<Address>,
        creator_starts: Option<bool>,
    ) -> Result<BytesN<32>, Error> {
        creator.require_auth();
        let terms = Terms::new(game, stake, move_seconds, grid_size, creator_starts.unwrap_or(true))?;
        lifecycle::challenge(&env, creator, terms, expires_at, opponent)
    }

    /// Credits the stake back to the creator, who must sign until the challenge expires.
    pub fn cancel(env: Env, id: BytesN<32>) -> Result<(), Error> {
        lifecycle::cancel(&env, &id.to_array())
    }

    /// Takes your stake, starts the match and its clock, and gives its address.
    pub fn accept(env: Env, player: Address, id: BytesN<32>) -> Result<Address, Error> {
        player.require_auth();
        lifecycle::accept(&env, player, &id.to_array())
    }

    /// Credits the stakes of an ended match and rates it. Anyone may call it.
    pub fn settle(env: Env, match_address: Address) -> Result<(), Error> {
        settlement::settle(&env, match_address)
    }

    /// Pays out all your credit, and gives the amount in the token's smallest unit.
    pub fn withdraw(env: Env, player: Address) -> Result<i128, Error> {
        player.require_auth();
        lifecycle::withdraw(&env, player)
    }

    /// The token and the games' code.
    pub fn get_config(env: Env) -> Config {
        storage::config(&env)
    }

    /// What a player can withdraw, in the token's smallest unit.
    pub fn get_balance(env: Env, player: Address) -> i128 {
        storage::player(&env, &player).credit.get()
    }

    /// A player's Elo, from 1500.
    pub fn get_rating(env: Env, player: Address, game: Game) -> u32 {
        storage::player(&env, &player).rating(game).elo.get()
    }

    /// A player's credit, counts and ratings.
    pub fn get_player(env: Env, player: Address) -> Player {
        view::player(&env, &player)
    }

    /// Any challenge, in the lobby or not.
    pub fn get_challenge(env: Env, id: BytesN<32>) -> Result<Challenge, Error> {
        let id = id.to_array();
        Ok(view::challenge(&env, &id, &storage::challenge(&env, &id)?))
    }

    /// The challenge that a match came from.
    pub fn get_match(env: Env, match_address: Address) -> Result<Challenge, Error> {
        let id = id::of_match(&match_address)?;
        Ok(view::challenge(&env, &id, &storage::started_match(&env, &id)?))
    }

    /// Those of the last 32 public challenges that are still open, newest first.
    pub fn get_lobby(env: Env) -> Vec<Challenge> {
        view::lobby(&env)
    }

    /// Up to 20 of a creator's challenges, oldest first, numbered from 0.
    pub fn get_challenges(
        env: Env,
        creator: Address,
        start: Option<u32>,
        limit: Option<u32>,
    ) -> Result<Vec<Challenge>, Error> {
        view::challenges(&env, &creator, start, limit)
    }

    /// Up to 20 of a player's matches, newest first. For more, pass the last one's address.
    pub fn get_matches(
        env: Env,
        player: Address,
        before: Option<Address>,
        limit: Option<u32>,
    ) -> Result<Vec<Challenge>, Error> {
        view::matches(&env, &player, before, limit)
    }

    /// The top ten by Elo.
    pub fn get_top_ratings(env: Env, game: Game) -> Vec<Place> {
        view::top_list(&env, Ranking::Elo(game))
    }

    /// King of the Chain: the top ten by squares closed in one turn. grid_size: 2 to 32 dots.
    pub fn get_top_chains(env: Env, grid_size: u32) -> Result<Vec<Place>, Error> {
        terms::square_grid(grid_size)?;
        Ok(view::top_list(&env, Ranking::Chain { grid_size }))
    }
}
