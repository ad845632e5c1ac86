//! The entry points that every game has. A contract exports them by naming its [`StoredMatch`]:
//!
//! ```text
//! #[contractimpl(contracttrait)]
//! impl TableContract for Dots {
//!     type Match = Match;
//! }
//! ```
//!
//! The SDK copies these signatures into that module as text. So the types that they name must be in scope there, and
//! `Error` is then the game's own enum, which has the same numbers. The doc comments ship in the Wasm as the CLI's help.

use dots_table_interface::{Channel, OfferKind, Outcome, Seating};
use dots_table_rules::{ANSWER_SECONDS, Agreement, Seat};
use soroban_sdk::{Address, Bytes, BytesN, Env, Error, contracttrait};

use crate::storage::{error, load, load_unpooled, save, update};
use crate::{ChannelMatch, StoredMatch};

/// Resigning, the clock, offers, delegates and the outcome.
#[contracttrait(client_name = "TableClient")]
pub trait TableContract {
    type Match: StoredMatch;

    /// Gives up the match.
    fn resign(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| game.table_mut().resign(&player))
    }

    /// Ends a match whose deadline has passed. Anyone may call it.
    fn claim_timeout(env: Env) -> Result<(), Error> {
        update(&env, |game: &mut Self::Match| {
            let standing = game.standing();
            game.table_mut().claim_timeout(standing)
        })
    }

    /// Offers a Draw, Takeback or Rematch.
    fn offer(env: Env, player: Address, kind: OfferKind) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| {
            let standing = game.standing();
            game.table_mut().offer(&player, kind, standing)
        })
    }

    /// Accepts the opponent's offer. revision: from get_state.
    fn accept(env: Env, player: Address, kind: OfferKind, revision: Option<u32>) -> Result<(), Error> {
        player.require_auth();
        let mut game: Self::Match = load(&env);
        let standing = game.standing();
        let agreement = game.table_mut().accept(&player, kind, standing, revision).map_err(error)?;
        game.carry_out(&env, agreement).map_err(Error::from_contract_error)?;
        save(&env, &game);
        Ok(())
    }

    /// Turns down the opponent's offer.
    fn decline(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| game.table_mut().decline(&player))
    }

    /// Lets another address move for you until expires_at, in Unix seconds.
    fn set_delegate(env: Env, player: Address, delegate: Address, expires_at: u64) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| game.table_mut().set_delegate(&player, delegate, expires_at))
    }

    /// Stops your delegate from moving.
    fn revoke_delegate(env: Env, player: Address) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| game.table_mut().revoke_delegate(&player))
    }

    /// The status, the winner and why the match ended.
    fn get_outcome(env: Env) -> Outcome {
        let game: Self::Match = load_unpooled(&env);
        game.table().outcome(game.standing())
    }
}

/// Instant play.
#[contracttrait]
pub trait ChannelContract {
    type Match: ChannelMatch;

    /// Names the ed25519 key that signs your turns off chain. Once both have, the clock stops.
    fn open_channel(env: Env, player: Address, key: BytesN<32>) -> Result<(), Error> {
        player.require_auth();
        update(&env, |game: &mut Self::Match| {
            let standing = game.standing();
            game.table_mut().open_channel(&player, key, standing)
        })
    }

    /// Ends the match with a finished log that both keys signed. log: the packed moves.
    fn finish_channel(
        env: Env,
        log: Bytes,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
    ) -> Result<(), Error> {
        update(&env, |game: &mut Self::Match| {
            let posted = game.replace_log(log);
            game.table_mut().finish_channel(posted, &signature_one, &signature_two)
        })
    }

    /// Replaces the stored log with a signed one of more turns. Anyone may, once the clock runs.
    fn post_turns(
        env: Env,
        submitter: Address,
        log: Bytes,
        last: BytesN<64>,
        previous: BytesN<64>,
    ) -> Result<(), Error> {
        submitter.require_auth();
        update(&env, |game: &mut Self::Match| {
            let posted = game.replace_log(log);
            game.table_mut().post_turns(&submitter, posted, &last, &previous)
        })
    }

    /// Starts the clock that the channel stopped.
    fn start_clock(env: Env, submitter: Address) -> Result<(), Error> {
        submitter.require_auth();
        update(&env, |game: &mut Self::Match| game.table_mut().start_clock(&submitter))
    }

    /// The channel's stage and keys, and what they sign.
    fn get_channel(env: Env) -> Channel {
        let game: Self::Match = load(&env);
        game.table().channel(|| game.turns())
    }

    /// The least time to answer when a channel's clock starts.
    fn get_answer_seconds() -> u32 {
        ANSWER_SECONDS
    }
}

/// Pooled matches. The game's constructor must use [`Table::new_or_vacant`](crate::Table::new_or_vacant).
#[contracttrait]
pub trait PoolContract {
    type Match: ChannelMatch;

    /// For a pooled match's host: seats two players and their keys, and gives the round.
    fn seat(
        env: Env,
        player_one: Address,
        player_two: Address,
        key_one: BytesN<32>,
        key_two: BytesN<32>,
        move_seconds: u32,
    ) -> Result<u32, Error> {
        let mut game: Self::Match = load(&env);
        game.table().host().map_err(error)?.require_auth();
        let round = game
            .table_mut()
            .seat([player_one, player_two], [key_one, key_two], move_seconds)
            .map_err(error)?;
        game.carry_out(&env, Agreement::Rematch { first_seat: Seat::Zero })
            .map_err(Error::from_contract_error)?;
        save(&env, &game);
        Ok(round)
    }

    /// Ends a pooled match with the signed resignation of a seat, 0 or 1.
    fn resign_channel(
        env: Env,
        log: Bytes,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
        seat: u32,
    ) -> Result<(), Error> {
        update(&env, |game: &mut Self::Match| {
            let posted = game.replace_log(log);
            game.table_mut().resign_channel(posted, [&signature_one, &signature_two], seat)
        })
    }

    /// The host and the round; none unless the match is pooled.
    fn get_seating(env: Env) -> Option<Seating> {
        load::<Self::Match>(&env).table().seating()
    }

    /// The outcome of a pooled match's round.
    fn get_result(env: Env, round: u32) -> Result<Outcome, Error> {
        let game: Self::Match = load(&env);
        game.table().result(round, game.standing()).map_err(error)
    }
}
