//! A challenge from its making to its match, and the token's way in and out.

use arena_interface::{Cancelled, Challenged, RATED_INTERVAL_SECONDS, Started, Withdrawn};
use arena_rules::Id;
use dots_table::key;
use dots_table_rules::Key;
use soroban_sdk::token::TokenClient;
use soroban_sdk::{Address, BytesN, Env};

use crate::record::{CREATOR, ChallengeRecord, NO_MATCH, OPPONENT, Progress, key_of};
use crate::storage::{self, Entry, Ranking};
use crate::terms::Terms;
use crate::{Error, id};

pub fn challenge(
    env: &Env,
    creator: Address,
    terms: Terms,
    expires_at: u64,
    opponent: Option<Address>,
) -> Result<BytesN<32>, Error> {
    if expires_at <= env.ledger().timestamp() {
        return Err(Error::InvalidExpiry);
    }
    if opponent.as_ref() == Some(&creator) {
        return Err(Error::SelfChallenge);
    }
    let (game, stake) = (terms.game(), terms.stake.get());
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
    take_stake(env, &creator, stake);

    Entry::Challenge(&id).save(env, &record);
    Entry::Player(&creator).save(env, &account);
    renew(env, &[Entry::Challenge(&id), Entry::Player(&creator)]);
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

pub fn accept(env: &Env, opponent: Address, id: &Id) -> Result<Address, Error> {
    let mut record = storage::challenge(env, id)?;
    record.players[OPPONENT] = admit(&record, key_of(&opponent)?, env.ledger().timestamp())?;
    take_stake(env, &opponent, record.terms.stake.get());

    let creator = key::to_address(env, &record.players[CREATOR]);
    let mut accounts = [storage::player(env, &creator), storage::player(env, &opponent)];
    accounts[CREATOR].open_challenges -= 1;
    record.earlier_matches = accounts.each_mut().map(|account| account.join(*id));
    record.starting_elos = accounts.each_mut().map(|account| account.rating(record.terms.game()).elo);
    record.progress = Progress::Accepted;
    record.rated = claim_rated_match(env, &record.players);

    Entry::Challenge(id).save(env, &record);
    Entry::Player(&creator).save(env, &accounts[CREATOR]);
    Entry::Player(&opponent).save(env, &accounts[OPPONENT]);
    renew(env, &[Entry::Challenge(id), Entry::Player(&creator), Entry::Player(&opponent)]);
    // Rated or not, since that can change between simulation and submission.
    storage::reserve_top_list(env, Ranking::Elo(record.terms.game()));
    if let Some(grid_size) = record.terms.grid_size() {
        storage::reserve_top_list(env, Ranking::Chain { grid_size });
    }

    let deployer = id::deployer(env, &record.players[CREATOR], record.number.get());
    let match_address = record.terms.deploy(env, storage::config(env), deployer, &creator, &opponent);
    let id = BytesN::from_array(env, id);
    Started { creator, opponent, id, match_address: match_address.clone(), rated: record.rated }.publish(env);
    Ok(match_address)
}

/// A transfer that the token refuses fails the whole call, so the credit stays.
pub fn withdraw(env: &Env, player: Address) -> Result<i128, Error> {
    let mut account = storage::player(env, &player);
    let amount = core::mem::take(&mut account.credit).get();
    if amount == 0 {
        return Err(Error::NoCredit);
    }
    Entry::Player(&player).save(env, &account);
    token(env).transfer(&env.current_contract_address(), &player, &amount);
    Withdrawn { player, amount }.publish(env);
    Ok(amount)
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
fn claim_rated_match(env: &Env, players: &[Key; 2]) -> bool {
    let now = env.ledger().timestamp();
    let recent =
        storage::last_rated(env, players).filter(|&time| now.saturating_sub(time) < RATED_INTERVAL_SECONDS);
    storage::save_last_rated(env, players, recent.unwrap_or(now));
    recent.is_none()
}

/// A free match never calls the token, so it needs no trustline.
fn take_stake(env: &Env, player: &Address, stake: i128) {
    if stake > 0 {
        token(env).transfer(player, env.current_contract_address(), &stake);
    }
}

fn token(env: &Env) -> TokenClient<'_> {
    TokenClient::new(env, &storage::config(env).token)
}

fn renew(env: &Env, entries: &[Entry]) {
    storage::renew_instance(env);
    for entry in entries {
        entry.renew(env);
    }
}
