//! The entry points. Their doc comments ship in the Wasm and become the CLI's help.
#![allow(rustdoc::broken_intra_doc_links, reason = "the help writes a cell as the CLI takes it, in brackets")]

use chain_link_interface::{
    DailyScored, Error, LinkResult, Linked, MAX_BATCH, Origin, Preview, Puzzle, Run, Standing, Started,
    Summary,
};
use chain_link_rules::{Game, Status, presets};
use dots_table_rules::Key;
use soroban_sdk::{Address, Env, Vec, contract, contractimpl};

use crate::input::cells;
use crate::record::Record;
use crate::{puzzle, storage, view};

#[contract]
pub struct ChainLink;

#[contractimpl]
impl ChainLink {
    /// Starts a level (1 to 40), the numbers board, today's board or a custom puzzle (2 to 10 cells each way).
    /// It replaces the player's run.
    pub fn start(env: Env, player: Address, puzzle: Puzzle) -> Result<Run, Error> {
        player.require_auth();
        let earlier = storage::record(&env, &player)?;
        let (progress, runs) = earlier.map_or((0, 0), |record| (record.progress, record.runs));
        let fresh_seed = puzzle::fresh_seed(&key_of(&player)?, runs);
        let (origin, seed, game) = puzzle::open(puzzle, progress, today(&env), fresh_seed)?;

        let record = Record { progress, runs: runs.wrapping_add(1), origin, seed, game };
        storage::save_record(&env, &player, &record);
        Started { player, origin, seed }.publish(&env);
        Ok(view::run(&env, &record))
    }

    /// Says what a path would do in the player's run, or why it is not a link.
    /// path: 2 or more [x,y] cells, from [0,0] at the top left.
    pub fn check(env: Env, player: Address, path: Vec<(u32, u32)>) -> Result<Preview, Error> {
        Ok(view::preview(current(&env, &player)?.game.check(&cells(&path))?))
    }

    /// Plays a path, and tells what happened to the board. path: 2 or more [x,y] cells, from [0,0] at the top left.
    pub fn link(env: Env, player: Address, path: Vec<(u32, u32)>) -> Result<LinkResult, Error> {
        player.require_auth();
        let mut record = current(&env, &player)?;
        let events = record.game.link(&cells(&path))?;
        let events = view::changes(&env, &record.game, &events);
        Ok(LinkResult { events, summary: conclude(&env, player, &mut record)? })
    }

    /// Plays 1 to 64 paths in order, all or nothing.
    pub fn link_many(env: Env, player: Address, paths: Vec<Vec<(u32, u32)>>) -> Result<Summary, Error> {
        player.require_auth();
        let mut record = current(&env, &player)?;
        play(&mut record.game, &paths)?;
        conclude(&env, player, &mut record)
    }

    /// Plays 1 to 20 paths on today's board and ranks the score. The player's own run is left as it is.
    /// day: from get_day.
    pub fn submit_daily(
        env: Env,
        player: Address,
        day: u32,
        paths: Vec<Vec<(u32, u32)>>,
    ) -> Result<Summary, Error> {
        player.require_auth();
        if day != today(&env) {
            return Err(Error::WrongDay);
        }
        let mut game = Game::new(presets::DAILY, presets::daily_seed(day))?;
        play(&mut game, &paths)?;
        Ok(view::summary(&game, rank(&env, player, day, &game)?))
    }

    /// The player's current or last run.
    pub fn get_run(env: Env, player: Address) -> Result<Run, Error> {
        Ok(view::run(&env, &current(&env, &player)?))
    }

    /// The highest level that the player has won, or 0.
    pub fn get_progress(env: Env, player: Address) -> Result<u32, Error> {
        Ok(storage::record(&env, &player)?.map_or(0, |record| record.progress))
    }

    /// Today's number: whole days since 1 January 1970, UTC.
    pub fn get_day(env: Env) -> u32 {
        today(&env)
    }

    /// A day's ten best players, best first. A tie goes to the earlier entry. day: days since 1 January 1970, UTC.
    pub fn get_leaderboard(env: Env, day: u32) -> Result<Vec<Standing>, Error> {
        Ok(storage::leaderboard(&env, day)?.standings(&env))
    }
}

fn today(env: &Env) -> u32 {
    presets::day_of(env.ledger().timestamp())
}

fn key_of(player: &Address) -> Result<Key, Error> {
    dots_table::key::from_address(player).ok_or(Error::InvalidPlayer)
}

fn current(env: &Env, player: &Address) -> Result<Record, Error> {
    storage::record(env, player)?.ok_or(Error::NoRun)
}

fn play(game: &mut Game, paths: &Vec<Vec<(u32, u32)>>) -> Result<(), Error> {
    if !(1..=MAX_BATCH).contains(&paths.len()) {
        return Err(Error::InvalidBatch);
    }
    for path in paths.try_iter() {
        game.link(&cells(&path.map_err(|_| Error::InvalidBatch)?))?;
    }
    Ok(())
}

/// Saves a run that has moved, and credits a level just won or a daily board finished on its day.
fn conclude(env: &Env, player: Address, record: &mut Record) -> Result<Summary, Error> {
    let mut place = None;
    match (record.origin, record.game.status()) {
        (_, Status::Playing) => {}
        (Origin::Level(level), Status::Won) => record.progress = record.progress.max(level),
        (Origin::Daily(day), _) if day == today(env) => place = rank(env, player.clone(), day, &record.game)?,
        _ => {}
    }
    storage::save_record(env, &player, record);
    let summary = view::summary(&record.game, place);
    Linked { player, moves: summary.moves, score: summary.score, status: summary.status }.publish(env);
    Ok(summary)
}

fn rank(env: &Env, player: Address, day: u32, game: &Game) -> Result<Option<u32>, Error> {
    // Twenty moves on 36 cells score at most 720.
    let score = game.score() as u16;
    let mut leaderboard = storage::leaderboard(env, day)?;
    let rank = leaderboard.enter(&key_of(&player)?, score);
    storage::save_leaderboard(env, day, &leaderboard);
    DailyScored { day, player, score: score.into(), rank }.publish(env);
    Ok(rank)
}
