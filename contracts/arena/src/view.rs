//! The arena as callers see it.

use arena_interface::{Challenge, PAGE, Place, Player, Rating, Stage};
use arena_rules::Id;
use dots_table::key;
use soroban_sdk::{Address, BytesN, Env, Vec};

use crate::id::key_of;
use crate::record::{CREATOR, ChallengeRecord, NO_MATCH, Progress};
use crate::storage::{self, Ranking};
use crate::{Error, id};

pub fn challenge(env: &Env, id: &Id, record: &ChallengeRecord) -> Challenge {
    let creator = key::to_address(env, &record.players[CREATOR]);
    let opponent = record.opponent().map(|opponent| key::to_address(env, opponent));
    let winner = record.progress.winner().map(|side| key::to_address(env, &record.players[side]));
    Challenge {
        id: BytesN::from_array(env, id),
        stage: stage(env, record),
        creator,
        creator_elo: record.creator_elo.get(),
        opponent,
        game: record.terms.board.game(),
        grid_size: record.terms.board.grid_size(),
        stake: record.terms.stake.get(),
        move_seconds: record.terms.move_seconds.get(),
        expires_at: record.expires_at.get(),
        creator_starts: record.terms.creator_starts,
        match_address: record.has_match().then(|| id::match_address(env, id)),
        rated: record.rated,
        winner,
    }
}

fn stage(env: &Env, record: &ChallengeRecord) -> Stage {
    match record.progress {
        Progress::Public | Progress::Private if record.has_expired(env.ledger().timestamp()) => {
            Stage::Expired
        }
        Progress::Public | Progress::Private => Stage::Open,
        Progress::Cancelled => Stage::Cancelled,
        Progress::Accepted => Stage::Accepted,
        Progress::CreatorWon | Progress::OpponentWon | Progress::Refunded => Stage::Settled,
    }
}

pub fn lobby(env: &Env) -> Vec<Challenge> {
    let mut open = Vec::new(env);
    for id in storage::lobby(env).newest_first() {
        if let Ok(record) = storage::challenge(env, id)
            && stage(env, &record) == Stage::Open
        {
            open.push_back(challenge(env, id, &record));
        }
    }
    open
}

pub fn challenges(
    env: &Env,
    creator: &Address,
    start: Option<u32>,
    limit: Option<u32>,
) -> Result<Vec<Challenge>, Error> {
    let key = key_of(creator)?;
    let count = storage::player(env, creator).challenges.get();
    let mut page = Vec::new(env);
    for number in (start.unwrap_or(0)..count).take(page_size(limit) as usize) {
        let id = id::of_challenge(env, &key, number)?;
        page.push_back(challenge(env, &id, &storage::challenge(env, &id)?));
    }
    Ok(page)
}

pub fn matches(
    env: &Env,
    player: &Address,
    before: Option<Address>,
    limit: Option<u32>,
) -> Result<Vec<Challenge>, Error> {
    let key = key_of(player)?;
    let match_before = |record: &ChallengeRecord| {
        let side = record.players.iter().position(|seated| *seated == key).ok_or(Error::NotInMatch)?;
        Ok::<Id, Error>(record.earlier_matches[side])
    };
    let mut next = match before {
        Some(address) => match_before(&storage::started_match(env, &id::of_match(&address)?)?)?,
        None => storage::player(env, player).latest_match,
    };
    let mut page = Vec::new(env);
    while next != NO_MATCH && page.len() < page_size(limit) {
        let record = storage::started_match(env, &next)?;
        page.push_back(challenge(env, &next, &record));
        next = match_before(&record)?;
    }
    Ok(page)
}

pub fn page_size(limit: Option<u32>) -> u32 {
    limit.unwrap_or(PAGE).min(PAGE)
}

pub fn player(env: &Env, address: &Address) -> Player {
    let account = storage::player(env, address);
    Player {
        credit: account.credit.get(),
        challenges: account.challenges.get(),
        open_challenges: account.open_challenges.get(),
        matches: account.matches.get(),
        unsettled_matches: account.unsettled_matches.get(),
        dots: rating(&account.dots),
        connect_four: rating(&account.connect_four),
    }
}

fn rating(stored: &arena_rules::Rating) -> Rating {
    Rating {
        elo: stored.elo.get(),
        wins: stored.wins.get(),
        draws: stored.draws.get(),
        losses: stored.losses.get(),
    }
}

pub fn top_list(env: &Env, ranking: Ranking) -> Vec<Place> {
    let mut places = Vec::new(env);
    for place in storage::top_list(env, ranking).places() {
        places.push_back(Place { player: key::to_address(env, &place.player), score: place.score.get() });
    }
    places
}
