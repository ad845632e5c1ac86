//! Keys, pools and live games as callers see them.

use arena_interface::{LiveGame, LivePlayer, LiveSeat, LiveTerms, Pool, PooledMatch};
use arena_rules::Id;
use dots_table::key;
use soroban_sdk::{Address, BytesN, Env, Vec};

use crate::board::Board;
use crate::record::{PooledRecord, Progress};
use crate::{Error, id, storage, view};

pub fn player(env: &Env, address: &Address) -> Result<LivePlayer, Error> {
    let live = storage::live_account(env, address);
    let mut games = Vec::new(env);
    for id in live.games() {
        games.push_back(game(env, id, &storage::pooled_match(env, id)?));
    }
    Ok(LivePlayer {
        key: live.key().map(|key| BytesN::from_array(env, key)),
        expires_at: live.expires_at.get(),
        budget: live.budget.get(),
        limit: live.limit.get(),
        starts: live.starts.get(),
        games,
    })
}

pub fn game(env: &Env, id: &Id, record: &PooledRecord) -> LiveGame {
    let terms = &record.terms;
    let [one, two] = terms.seats.each_ref().map(|seat| LiveSeat {
        player: key::to_address(env, &seat.player),
        key: BytesN::from_array(env, &seat.key),
        starts: seat.starts.get(),
    });
    LiveGame {
        match_address: id::match_address(env, id),
        round: record.round.get(),
        rated: record.rated,
        settled: record.progress != Progress::Accepted,
        winner: record.progress.winner().map(|side| key::to_address(env, &terms.seats[side].player)),
        terms: LiveTerms {
            one,
            two,
            game: record.board().game(),
            grid_size: record.board().grid_size(),
            stake: terms.stake.get(),
            move_seconds: terms.move_seconds.get(),
            game_seconds: terms.game_seconds.get(),
            increment_seconds: terms.increment_seconds.get(),
            expires_at: terms.expires_at.get(),
        },
    }
}

pub fn pool(env: &Env, board: Board, start: Option<u32>, limit: Option<u32>) -> Result<Pool, Error> {
    let (size, mut matches) = (storage::pool_size(env, board), Vec::new(env));
    for number in (start.unwrap_or(0)..size).take(view::page_size(limit) as usize) {
        let match_address = id::pool_deployer(env, board, number).deployed_address();
        let record = storage::pooled_match(env, &id::of_match(&match_address)?)?;
        matches.push_back(PooledMatch {
            match_address,
            round: record.round(),
            free_at: record.free_at(),
            live_until: record.live_until.get(),
            needs_renewal: record.needs_renewal(env.ledger().sequence()),
        });
    }
    Ok(Pool { size, matches })
}
