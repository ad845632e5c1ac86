//! Turns a match's outcome into credits, ratings and places. It never calls the token, so nothing
//! about one player's account can hold up the other.
//!
//! A ranked match that has ended never changes again, so every branch here is the same at submission
//! as at simulation.

use arena_interface::{Game, Settled};
use arena_rules::{Id, Verdict};
use dots_game_interface::DotsClient;
use dots_table::key;
use dots_table_interface::{Outcome, OutcomeClient, Reason, Status};
use dots_table_rules::Key;
use soroban_sdk::{Address, Env};
use zerocopy::little_endian::U32;

use crate::Error;
use crate::board::Board;
use crate::record::{CREATOR, ChallengeRecord, OPPONENT, PlayerRecord, Progress};
use crate::storage::{self, Entry, Ranking};

/// One of the two players.
pub struct Side {
    key: Key,
    pub address: Address,
    pub account: PlayerRecord,
    pub verdict: Verdict,
}

pub fn settle(env: &Env, match_address: Address, id: &Id, mut record: ChallengeRecord) -> Result<(), Error> {
    if record.progress != Progress::Accepted {
        return Err(Error::AlreadySettled);
    }
    let outcome = OutcomeClient::new(env, &match_address).get_outcome();
    let mut sides = Side::both(env, record.players, &outcome)?;
    record.rated &= outcome.status != Status::Aborted;
    record.progress = Progress::settled(sides[CREATOR].verdict);

    let game = record.terms.board.game();
    if record.rated {
        rate(env, game, record.starting_elos, &mut sides);
        if outcome.reason == Reason::Played {
            enter_chains(env, record.terms.board, &match_address, &sides);
        }
    }
    for side in &mut sides {
        side.account.credit += side.verdict.share_of_pot(record.terms.stake.get());
        side.account.unsettled_matches -= 1;
        Entry::Player(&side.address).save(env, &side.account);
    }
    Entry::Challenge(id).save(env, &record);

    let [creator_elo, opponent_elo] = elos(game, &mut sides);
    Settled { match_address, winner: outcome.winner, rated: record.rated, creator_elo, opponent_elo }
        .publish(env);
    Ok(())
}

impl Side {
    /// The players of a match that has ended.
    pub fn both(env: &Env, players: [Key; 2], outcome: &Outcome) -> Result<[Self; 2], Error> {
        if !outcome.status.is_over() {
            return Err(Error::MatchUnfinished);
        }
        Ok(players.map(|key| Self::load(env, key, outcome.winner.as_ref())))
    }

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

pub fn elos(game: Game, sides: &mut [Side; 2]) -> [u32; 2] {
    sides.each_mut().map(|side| side.account.rating(game).elo.get())
}

pub fn rate(env: &Env, game: Game, starting_elos: [U32; 2], sides: &mut [Side; 2]) {
    let before = elos(game, sides);
    for (own, other) in [(CREATOR, OPPONENT), (OPPONENT, CREATOR)] {
        let side = &mut sides[own];
        side.account.rating(game).record(side.verdict, starting_elos[own].get(), starting_elos[other].get());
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

pub fn enter_chains(env: &Env, board: Board, match_address: &Address, sides: &[Side; 2]) {
    let Some(grid_size) = board.grid_size() else { return };
    let ranking = Ranking::Chain { grid_size };
    let chains = DotsClient::new(env, match_address).get_longest_chain();
    let mut list = storage::top_list(env, ranking);
    for side in sides {
        list.raise(&side.key, chains.get(side.address.clone()).unwrap_or(0));
    }
    Entry::Top(ranking).save(env, &list);
}
