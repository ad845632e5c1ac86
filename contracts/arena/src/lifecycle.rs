//! A challenge from its making to its match.

use arena_interface::{Cancelled, Challenged, RATED_INTERVAL_SECONDS, Started};
use arena_rules::Id;
use dots_table::key;
use dots_table_rules::Key;
use soroban_sdk::{Address, BytesN, Env};

use crate::id::key_of;
use crate::record::{CREATOR, ChallengeRecord, NO_MATCH, OPPONENT, Progress};
use crate::storage::{self, Entry, PAIR_LIFETIME_LEDGERS};
use crate::terms::Terms;
use crate::{Error, funds, id};

pub fn challenge(
    env: &Env,
    creator: Address,
    terms: Terms,
    expires_at: u64,
    opponent: Option<Address>,
    from_credit: i128,
) -> Result<BytesN<32>, Error> {
    if expires_at <= env.ledger().timestamp() {
        return Err(Error::InvalidExpiry);
    }
    if opponent.as_ref() == Some(&creator) {
        return Err(Error::SelfChallenge);
    }
    let (game, stake) = (terms.board.game(), terms.stake.get());
    let mut account = storage::player(env, &creator);
    let record = ChallengeRecord {
        progress: if opponent.is_some() { Progress::Private } else { Progress::Public },
        rated: false,
        terms,
        expires_at: expires_at.into(),
        number: account.challenges,
        creator_elo: account.rating(game).elo,
        players: [key_of(&creator)?, key_of(opponent.as_ref().unwrap_or(&creator))?],
        earlier_matches: [NO_MATCH; 2],
        starting_elos: [0.into(); 2],
    };
    let id = id::of_challenge(env, &record.players[CREATOR], record.number.get())?;
    account.challenges += 1;
    account.open_challenges += 1;
    funds::take(env, &creator, &mut account, stake, from_credit)?;

    Entry::Challenge(&id).save(env, &record);
    Entry::Player(&creator).save(env, &account);
    storage::renew(env, &[Entry::Challenge(&id), Entry::Player(&creator)]);
    if opponent.is_none() {
        let mut lobby = storage::lobby(env);
        lobby.post(id);
        Entry::Lobby.save(env, &lobby);
        Entry::Lobby.renew(env);
    }
    let id = BytesN::from_array(env, &id);
    Challenged { creator, opponent, id: id.clone(), game, stake }.publish(env);
    Ok(id)
}

pub fn cancel(env: &Env, id: &Id) -> Result<(), Error> {
    let mut record = storage::challenge(env, id)?;
    record.require_undecided()?;
    let creator = key::to_address(env, &record.players[CREATOR]);
    if !record.has_expired(env.ledger().timestamp()) {
        creator.require_auth();
    }
    let mut account = storage::player(env, &creator);
    record.progress = Progress::Cancelled;
    account.open_challenges -= 1;
    account.credit += record.terms.stake;

    Entry::Challenge(id).save(env, &record);
    Entry::Player(&creator).save(env, &account);
    Cancelled { creator, id: BytesN::from_array(env, id) }.publish(env);
    Ok(())
}

pub fn accept(env: &Env, opponent: Address, id: &Id, from_credit: i128) -> Result<Address, Error> {
    let mut record = storage::challenge(env, id)?;
    record.players[OPPONENT] = admit(&record, key_of(&opponent)?, env.ledger().timestamp())?;

    let creator = key::to_address(env, &record.players[CREATOR]);
    let mut accounts = [storage::player(env, &creator), storage::player(env, &opponent)];
    funds::take(env, &opponent, &mut accounts[OPPONENT], record.terms.stake.get(), from_credit)?;
    accounts[CREATOR].open_challenges -= 1;
    record.earlier_matches = accounts.each_mut().map(|account| account.join(*id));
    record.starting_elos = accounts.each_mut().map(|account| account.rating(record.terms.board.game()).elo);
    record.progress = Progress::Accepted;
    record.rated = claim_rated_match(env, &record.players, PAIR_LIFETIME_LEDGERS);

    Entry::Challenge(id).save(env, &record);
    Entry::Player(&creator).save(env, &accounts[CREATOR]);
    Entry::Player(&opponent).save(env, &accounts[OPPONENT]);
    storage::renew(env, &[Entry::Challenge(id), Entry::Player(&creator), Entry::Player(&opponent)]);
    // Rated or not, since that can change between simulation and submission.
    storage::reserve_top_lists(env, record.terms.board);

    let deployer = id::deployer(env, &record.players[CREATOR], record.number.get());
    let players = if record.terms.creator_starts { [&creator, &opponent] } else { [&opponent, &creator] };
    let match_address = record.terms.board.deploy(
        env,
        storage::config(env),
        deployer,
        players,
        Some(record.terms.move_seconds.get()),
    );
    let id = BytesN::from_array(env, id);
    Started { creator, opponent, id, match_address: match_address.clone(), rated: record.rated }.publish(env);
    Ok(match_address)
}

fn admit(record: &ChallengeRecord, player: Key, now: u64) -> Result<Key, Error> {
    record.require_undecided()?;
    if player == record.players[CREATOR] {
        Err(Error::OwnChallenge)
    } else if record.opponent().is_some_and(|invited| *invited != player) {
        Err(Error::NotInvited)
    } else if record.has_expired(now) {
        Err(Error::ChallengeExpired)
    } else {
        Ok(player)
    }
}

/// Whether a match that these two begin now is rated. It writes either way, to keep one footprint.
pub fn claim_rated_match(env: &Env, players: &[Key; 2], lifetime_ledgers: u32) -> bool {
    let now = env.ledger().timestamp();
    let recent =
        storage::last_rated(env, players).filter(|&time| now.saturating_sub(time) < RATED_INTERVAL_SECONDS);
    storage::save_last_rated(env, players, recent.unwrap_or(now), lifetime_ledgers);
    recent.is_none()
}
