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

use dots_table_interface::{Channel, OfferKind, Outcome};
use dots_table_rules::ANSWER_SECONDS;
use soroban_sdk::{Address, Bytes, BytesN, Env, Error, contracttrait};

use crate::storage::{error, load, save, update};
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
        let game: Self::Match = load(&env);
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
