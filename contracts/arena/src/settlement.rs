//! Turns a match's outcome into credits, ratings and places. It never calls the token, so nothing
//! about one player's account can hold up the other.
//!
//! A ranked match that has ended never changes again, so every branch here is the same at submission
//! as at simulation.

use arena_interface::{Game, Settled};
use arena_rules::Verdict;
use dots_game_interface::DotsClient;
use dots_table::key;
use dots_table_interface::{OutcomeClient, Reason, Status};
use dots_table_rules::Key;
use soroban_sdk::{Address, Env};

use crate::record::{CREATOR, ChallengeRecord, OPPONENT, PlayerRecord, Progress};
use crate::storage::{self, Entry, Ranking};
use crate::{Error, id};

/// One of the two players.
struct Side {
    key: Key,
    address: Address,
    account: PlayerRecord,
    verdict: Verdict,
}

pub fn settle(env: &Env, match_address: Address) -> Result<(), Error> {
    let id = id::of_match(&match_address)?;
    let mut record = storage::started_match(env, &id)?;
    if record.progress != Progress::Accepted {
        return Err(Error::AlreadySettled);
    }
    let outcome = OutcomeClient::new(env, &match_address).get_outcome();
    if !outcome.status.is_over() {
        return Err(Error::MatchUnfinished);
    }
    let mut sides = record.players.map(|key| Side::load(env, key, outcome.winner.as_ref()));
    record.rated &= outcome.status != Status::Aborted;
    record.progress = match sides[CREATOR].verdict {
        Verdict::Win => Progress::CreatorWon,
        Verdict::Draw => Progress::Refunded,
        Verdict::Loss => Progress::OpponentWon,
    };

    let game = record.terms.game();
    if record.rated {
        rate(env, game, record.starting_elos.map(u32::from), &mut sides);
        if outcome.reason == Reason::Played {
            enter_chains(env, &record, &match_address, &sides);
        }
    }
    for side in &mut sides {
        side.account.credit += side.verdict.share_of_pot(record.terms.stake.get());
        side.account.unsettled_matches -= 1;
        Entry::Player(&side.address).save(env, &side.account);
    }
    Entry::Challenge(&id).save(env, &record);

    let [creator_elo, opponent_elo] = elos(game, &mut sides);
    Settled { match_address, winner: outcome.winner, rated: record.rated, creator_elo, opponent_elo }
        .publish(env);
    Ok(())
}

impl Side {
    fn load(env: &Env, key: Key, winner: Option<&Address>) -> Self {
        let address = key::to_address(env, &key);
        let verdict = match winner {
            None => Verdict::Draw,
            Some(winner) if *winner == address => Verdict::Win,
            Some(_) => Verdict::Loss,
        };
        Self { key, account: storage::player(env, &address), address, verdict }
    }
}

fn elos(game: Game, sides: &mut [Side; 2]) -> [u32; 2] {
    sides.each_mut().map(|side| side.account.rating(game).elo.get())
}

fn rate(env: &Env, game: Game, starting_elos: [u32; 2], sides: &mut [Side; 2]) {
    let before = elos(game, sides);
    for (own, other) in [(CREATOR, OPPONENT), (OPPONENT, CREATOR)] {
        let side = &mut sides[own];
        side.account.rating(game).record(side.verdict, starting_elos[own], starting_elos[other]);
    }
    let after = elos(game, sides);

    // The fallen rating goes in first, or its old value could keep the risen one off the list.
    let order = if after[CREATOR] < before[CREATOR] { [CREATOR, OPPONENT] } else { [OPPONENT, CREATOR] };
    let mut list = storage::top_list(env, Ranking::Elo(game));
    for index in order {
        list.set(&sides[index].key, after[index]);
    }
    Entry::Top(Ranking::Elo(game)).save(env, &list);
}

fn enter_chains(env: &Env, record: &ChallengeRecord, match_address: &Address, sides: &[Side; 2]) {
    let Some(grid_size) = record.terms.grid_size() else { return };
    let ranking = Ranking::Chain { grid_size };
    let chains = DotsClient::new(env, match_address).get_longest_chain();
    let mut list = storage::top_list(env, ranking);
    for side in sides {
        list.raise(&side.key, chains.get(side.address.clone()).unwrap_or(0));
    }
    Entry::Top(ranking).save(env, &list);
}
