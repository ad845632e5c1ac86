//! Reads what the client sends.

use alloc::format;
use alloc::vec::Vec;

use chain_link_rules::{self as rules, Adjacency, Cell, Game, LoopRefill, Numbers, OnStuck, presets};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::failure::Failure;

/// Several times the longest link or the biggest puzzle.
const MAX_JSON_BYTES: usize = 8_192;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
enum Puzzle {
    Level { level: u32 },
    Numbers {},
    Daily { day: u32 },
    Custom(Custom),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Custom {
    width: u32,
    height: u32,
    adjacency: Adjacency,
    mode: Mode,
    move_limit: Option<u32>,
    on_stuck: OnStuck,
    board: Option<Vec<u32>>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase", deny_unknown_fields)]
enum Mode {
    Colours { count: u32, loops: bool, loop_refill: LoopRefill, goals: Vec<(u32, u32)> },
    Numbers(Numbers),
}

fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Result<T, Failure> {
    if json.len() > MAX_JSON_BYTES {
        return Err(Failure::new("bad-input", &format!("That {what} is far too long.")));
    }
    let fault = |error| Failure::new("bad-input", &format!("That is not a {what}: {error}."));
    // By way of a value, so that the message names no line of a text that the caller never saw.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(fault)
}

pub fn path(json: &str) -> Result<Vec<Cell>, Failure> {
    let cells: Vec<(u32, u32)> = parse(json, "path of [x, y] cells")?;
    Ok(cells.into_iter().map(|(x, y)| Cell::new(x, y)).collect())
}

pub fn game(packed: &str) -> Result<Game, Failure> {
    let mut bytes = [0; rules::PACKED_BYTES];
    let game = hex::decode_to_slice(packed, &mut bytes).ok().and_then(|()| Game::unpack(&bytes));
    game.ok_or_else(|| Failure::new("bad-save", "That is not a Chain Link run that this version can read."))
}

pub fn puzzle(json: &str, seed: u64) -> Result<Game, Failure> {
    Ok(match parse(json, "puzzle")? {
        Puzzle::Level { level } => Game::new(presets::level(level)?, seed)?,
        Puzzle::Numbers {} => Game::new(presets::NUMBERS, seed)?,
        Puzzle::Daily { day } => Game::new(presets::DAILY, presets::daily_seed(day))?,
        Puzzle::Custom(given) => custom(given, seed)?,
    })
}

fn custom(given: Custom, seed: u64) -> Result<Game, rules::ConfigError> {
    let Custom { width, height, adjacency, mode, move_limit, on_stuck, board } = given;
    let mode = match mode {
        Mode::Colours { count, loops, loop_refill, goals } => {
            rules::Mode::Colours(rules::Colours { count, loops, loop_refill, goals: rules::goals(goals)? })
        }
        Mode::Numbers(numbers) => rules::Mode::Numbers(numbers),
    };
    let config = rules::Config { width, height, adjacency, mode, move_limit, on_stuck };
    match board {
        Some(pieces) => Game::with_board(config, &pieces, seed),
        None => Game::new(config, seed),
    }
}
