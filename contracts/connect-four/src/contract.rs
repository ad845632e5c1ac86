//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.

use connect_four_rules::{Position, systems};
use dots_interface::connect_four::{Created, DropResult, Error, LoggedMove, Reset, ResetAsked, State};
use dots_interface::table::{Channel, OfferKind, Outcome};
use dots_table::Table;
use dots_table_rules::ANSWER_SECONDS;
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contract, contractimpl};

use crate::world::Match;
use crate::{storage, view};

#[contract]
pub struct ConnectFour;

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
        let table = Table::new(&env, &player_one, &player_two, move_seconds, ranked)?;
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
        let mut game = storage::load(&env);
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
        let mut game = storage::load(&env);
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
            game.carry_out(agreement)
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

    /// Names the ed25519 key that signs your turns off chain. Once both have, the clock stops.
    pub fn open_channel(env: Env, player: Address, key: BytesN<32>) -> Result<(), Error> {
        player.require_auth();
        storage::update(&env, |game| game.table.open_channel(&player, key, game.position.standing()))
    }

    /// Ends the match with a finished log that both keys signed. log: a byte a column.
    pub fn finish_channel(
        env: Env,
        log: Bytes,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
    ) -> Result<(), Error> {
        storage::update(&env, |game| {
            let posted = game.replace_log(log);
            game.table.finish_channel(posted, &signature_one, &signature_two)
        })
    }

    /// Replaces the stored log with a signed one of more turns. Anyone may, once the clock runs.
    pub fn post_turns(
        env: Env,
        submitter: Address,
        log: Bytes,
        last: BytesN<64>,
        previous: BytesN<64>,
    ) -> Result<(), Error> {
        submitter.require_auth();
        storage::update(&env, |game| {
            let posted = game.replace_log(log);
            game.table.post_turns(&submitter, posted, &last, &previous)
        })
    }

    /// Starts the clock that the channel stopped.
    pub fn start_clock(env: Env, submitter: Address) -> Result<(), Error> {
        submitter.require_auth();
        storage::update(&env, |game| game.table.start_clock(&submitter))
    }

    /// The channel's stage and keys, and what they sign.
    pub fn get_channel(env: Env) -> Channel {
        let game = storage::load(&env);
        game.table.channel(|| game.turns())
    }

    /// The least time to answer when a channel's clock starts.
    pub fn get_answer_seconds() -> u32 {
        ANSWER_SECONDS
    }

    /// The status, the winner and why the match ended.
    pub fn get_outcome(env: Env) -> Outcome {
        let game = storage::load(&env);
        game.table.outcome(game.position.standing())
    }

    /// None unless the match is won.
    pub fn get_winner(env: Env) -> Option<Address> {
        storage::load(&env).table.winner()
    }

    /// All that is needed to draw the match and act in it.
    pub fn get_state(env: Env) -> State {
        view::state(&env, &storage::load(&env))
    }

    /// The 42 cells, row by row from the top: 0 empty, 1 player one, 2 player two.
    pub fn get_board(env: Env) -> Vec<u32> {
        view::board(&env, &storage::load(&env).position)
    }

    /// Whether this column is on the board, 0 to 6, and not full.
    pub fn is_valid_column(env: Env, column: u32) -> bool {
        storage::load(&env).position.has_room(column)
    }

    /// Whether the match has ended.
    pub fn is_finished(env: Env) -> bool {
        storage::load(&env).table.referee().ending().is_some()
    }

    /// Every move so far.
    pub fn get_move_log(env: Env) -> Vec<LoggedMove> {
        view::move_log(&env, &storage::load(&env))
    }
}
