//! A live game, from two keys' signatures to its settlement. Nothing here creates or renews a persistent entry: a
//! small call has no margin for rent that falls due on its way.

use arena_interface::{Concluded, LiveStarted, LiveTerms, REST_SECONDS};
use arena_rules::Id;
use dots_table_interface::{ChannelClient, PoolClient, Reason, Status};
use soroban_sdk::{Address, Bytes, BytesN, Env};

use crate::record::{PooledRecord, Progress};
use crate::settlement::{self, Side};
use crate::storage::{self, Entry, LIVE_PAIR_LIFETIME_LEDGERS, Ranking};
use crate::{Error, id, lifecycle, terms};

/// How the keys have agreed that a game ended.
pub struct Conclusion {
    pub log: Bytes,
    pub signatures: [BytesN<64>; 2],
    pub resigned: Option<u32>,
}

pub fn start(
    env: &Env,
    given: LiveTerms,
    match_address: Address,
    signatures: [BytesN<64>; 2],
) -> Result<u32, Error> {
    let (now, id) = (env.ledger().timestamp(), id::of_match(&match_address)?);
    let terms = terms::live(&given, now)?;
    let mut record = storage::pooled_match(env, &id)?;
    let LiveTerms { one, two, game, stake, move_seconds, .. } = given;
    // The players come before the match: a sender tries another match only if that can help.
    for (index, player) in [&one.player, &two.player].into_iter().enumerate() {
        let mut live = storage::live_account(env, player);
        live.start(&terms.seats[index], stake, id, now)?;
        Entry::Live(player).save(env, &live);
        record.starting_elos[index] = storage::player(env, player).rating(game).elo;
    }
    record.require_free(terms.board, now, env.ledger().sequence())?;
    verify(env, &terms, &signatures)?;

    let round = PoolClient::new(env, &match_address).seat(
        &one.player,
        &two.player,
        &one.key,
        &two.key,
        &move_seconds,
    );
    (record.terms, record.round, record.progress) = (terms, round.into(), Progress::Accepted);
    record.rated = lifecycle::claim_rated_match(env, &record.players(), LIVE_PAIR_LIFETIME_LEDGERS);
    Entry::Pooled(&id).save(env, &record);
    LiveStarted { player_one: one.player, player_two: two.player, match_address, round, rated: record.rated }
        .publish(env);
    Ok(round)
}

/// A wrong signature traps in the host, which undoes the whole call.
fn verify(env: &Env, terms: &arena_rules::LiveTerms, signatures: &[BytesN<64>; 2]) -> Result<(), Error> {
    let (network, arena) =
        (env.ledger().network_id().to_array(), id::of_match(&env.current_contract_address())?);
    let text = dots_table::joined(env, &terms.parts(&network, &arena));
    for (seat, signature) in terms.seats.iter().zip(signatures) {
        env.crypto().ed25519_verify(&BytesN::from_array(env, &seat.key), &text, signature);
    }
    Ok(())
}

/// Ends the game as the keys have signed, unless it has ended already, and settles it.
pub fn conclude(env: &Env, match_address: Address, round: u32, conclusion: Conclusion) -> Result<(), Error> {
    let id = id::of_match(&match_address)?;
    let record = storage::live_game(env, &id, round)?;
    let pooled = PoolClient::new(env, &match_address);
    if !pooled.get_result(&round).status.is_over() {
        let Conclusion { log, signatures: [one, two], resigned } = &conclusion;
        match resigned {
            Some(seat) => pooled.resign_channel(log, one, two, seat),
            None => ChannelClient::new(env, &match_address).finish_channel(log, one, two),
        }
    }
    settle(env, match_address, &id, record)
}

pub fn settle(env: &Env, match_address: Address, id: &Id, mut record: PooledRecord) -> Result<(), Error> {
    if record.progress != Progress::Accepted {
        return Err(Error::AlreadySettled);
    }
    let (round, board) = (record.round.get(), record.board());
    let outcome = PoolClient::new(env, &match_address).get_result(&round);
    let mut sides = Side::both(env, record.players(), &outcome)?;
    record.rated &= outcome.status != Status::Aborted;
    record.progress = Progress::settled(sides[0].verdict);
    record.free_at = (env.ledger().timestamp() + REST_SECONDS).into();

    if record.rated {
        settlement::rate(env, board.game(), record.starting_elos, &mut sides);
        if outcome.reason == Reason::Played {
            settlement::enter_chains(env, board, &match_address, &sides);
        } else if let Some(grid_size) = board.grid_size() {
            // A resignation may be simulated, and the game be finished on the board before it lands.
            let ranking = Ranking::Chain { grid_size };
            Entry::Top(ranking).save(env, &storage::top_list(env, ranking));
        }
    }
    for (side, seat) in sides.iter_mut().zip(&record.terms.seats) {
        let mut live = storage::live_account(env, &side.address);
        side.account.credit += live.finish(seat, id, side.verdict.share_of_pot(record.terms.stake.get()));
        Entry::Live(&side.address).save(env, &live);
        Entry::Player(&side.address).save(env, &side.account);
    }
    Entry::Pooled(id).save(env, &record);

    let [elo_one, elo_two] = settlement::elos(board.game(), &mut sides);
    Concluded { match_address, round, winner: outcome.winner, rated: record.rated, elo_one, elo_two }
        .publish(env);
    Ok(())
}
