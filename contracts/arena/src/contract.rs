//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use arena_interface::{Challenge, Config, Error, Game, LiveGame, LivePlayer, LiveTerms, Place, Player, Pool};
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contract, contractimpl};

use crate::board::{self, Board};
use crate::live::{self, Conclusion};
use crate::storage::{self, Ranking};
use crate::terms::Terms;
use crate::{budget, funds, id, lifecycle, live_view, pool, settlement, view};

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
        Self::challenge_with_credit(
            env,
            creator,
            game,
            stake,
            move_seconds,
            expires_at,
            grid_size,
            opponent,
            creator_starts,
            0,
        )
    }

    /// As challenge, with from_credit of the stake taken from your credit.
    pub fn challenge_with_credit(
        env: Env,
        creator: Address,
        game: Game,
        stake: i128,
        move_seconds: u32,
        expires_at: u64,
        grid_size: Option<u32>,
        opponent: Option<Address>,
        creator_starts: Option<bool>,
        from_credit: i128,
    ) -> Result<BytesN<32>, Error> {
        creator.require_auth();
        let terms = Terms::new(game, stake, move_seconds, grid_size, creator_starts.unwrap_or(true))?;
        lifecycle::challenge(&env, creator, terms, expires_at, opponent, from_credit)
    }

    /// Credits the stake back to the creator, who must sign until the challenge expires.
    pub fn cancel(env: Env, id: BytesN<32>) -> Result<(), Error> {
        lifecycle::cancel(&env, &id.to_array())
    }

    /// Takes your stake, starts the match and its clock, and gives its address.
    pub fn accept(env: Env, player: Address, id: BytesN<32>) -> Result<Address, Error> {
        Self::accept_with_credit(env, player, id, 0)
    }

    /// As accept, with from_credit of the stake taken from your credit.
    pub fn accept_with_credit(
        env: Env,
        player: Address,
        id: BytesN<32>,
        from_credit: i128,
    ) -> Result<Address, Error> {
        player.require_auth();
        lifecycle::accept(&env, player, &id.to_array(), from_credit)
    }

    /// Pays out the stakes of an ended match or live game, and rates it. Anyone may call it.
    pub fn settle(env: Env, match_address: Address) -> Result<(), Error> {
        let id = id::of_match(&match_address)?;
        match storage::started_match(&env, &id) {
            Ok(record) => settlement::settle(&env, match_address, &id, record),
            Err(_) => live::settle(&env, match_address, &id, storage::pooled_match(&env, &id)?),
        }
    }

    /// Pays out all your credit, and gives the amount in the token's smallest unit.
    pub fn withdraw(env: Env, player: Address) -> Result<i128, Error> {
        player.require_auth();
        funds::withdraw(&env, player)
    }

    /// Lets an ed25519 key play your live games until expires_at, within 90 days. It can lose both amounts, and
    /// winnings that refill them. An earlier key's budget becomes credit first.
    pub fn set_key(
        env: Env,
        player: Address,
        key: BytesN<32>,
        expires_at: u64,
        from_credit: i128,
        from_wallet: i128,
    ) -> Result<(), Error> {
        player.require_auth();
        budget::set_key(&env, player, key, expires_at, from_credit, from_wallet)
    }

    /// As set_key, and sends the key's account for_fees stroops from your wallet, which opens it if need be.
    pub fn set_funded_key(
        env: Env,
        player: Address,
        key: BytesN<32>,
        expires_at: u64,
        from_credit: i128,
        from_wallet: i128,
        for_fees: i128,
    ) -> Result<(), Error> {
        player.require_auth();
        budget::fund_key(&env, &player, key.clone(), for_fees)?;
        budget::set_key(&env, player, key, expires_at, from_credit, from_wallet)
    }

    /// Stops your key from starting games, and moves its budget to your credit.
    pub fn revoke_key(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        budget::revoke_key(&env, player)
    }

    /// Starts a live game in a free pooled match, on terms that both keys signed. Gives the round.
    pub fn start(
        env: Env,
        terms: LiveTerms,
        match_address: Address,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
    ) -> Result<u32, Error> {
        live::start(&env, terms, match_address, [signature_one, signature_two])
    }

    /// Ends a live game with a signed log, and settles it. resigned: the seat that did, 0 or 1.
    pub fn conclude(
        env: Env,
        match_address: Address,
        round: u32,
        log: Bytes,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
        resigned: Option<u32>,
    ) -> Result<(), Error> {
        let signatures = [signature_one, signature_two];
        live::conclude(&env, match_address, round, Conclusion { log, signatures, resigned })
    }

    /// Deploys a pooled match at your cost. number: the pool's size so far.
    pub fn add_match(env: Env, game: Game, grid_size: Option<u32>, number: u32) -> Result<Address, Error> {
        pool::add_match(&env, Board::new(game, grid_size)?, number)
    }

    /// Renews a pooled match to 100 days, at your cost.
    pub fn renew_match(env: Env, match_address: Address) -> Result<(), Error> {
        pool::renew_match(&env, &match_address)
    }

    /// A player's key, budget, count of starts and unsettled live games.
    pub fn get_live_player(env: Env, player: Address) -> Result<LivePlayer, Error> {
        live_view::player(&env, &player)
    }

    /// A live game, until its match is seated again.
    pub fn get_live_game(env: Env, match_address: Address, round: u32) -> Result<LiveGame, Error> {
        let id = id::of_match(&match_address)?;
        Ok(live_view::game(&env, &id, &storage::live_game(&env, &id, round)?))
    }

    /// The pool's size, and up to 20 of its matches, numbered from 0.
    pub fn get_pool(
        env: Env,
        game: Game,
        grid_size: Option<u32>,
        start: Option<u32>,
        limit: Option<u32>,
    ) -> Result<Pool, Error> {
        live_view::pool(&env, Board::new(game, grid_size)?, start, limit)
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
        board::square_grid(grid_size)?;
        Ok(view::top_list(&env, Ranking::Chain { grid_size }))
    }
}
