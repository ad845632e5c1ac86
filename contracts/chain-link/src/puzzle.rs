//! From the puzzle that a caller names to a game.

use chain_link_interface::{Config, Error, Mode, Origin, Puzzle};
use chain_link_rules::{self as rules, Game, presets};
use dots_table_rules::Key;

use crate::input;

/// The seed of a player's next run. The ledger has no part in it, so the board that a simulation
/// shows is the board that is dealt.
pub fn fresh_seed(&[.., a, b, c, d]: &Key, earlier_runs: u32) -> u64 {
    u64::from(u32::from_be_bytes([a, b, c, d])) << 32 | u64::from(earlier_runs)
}

/// Gives the game with its origin and seed. Levels and the numbers board are dealt from `fresh_seed`.
pub fn open(
    puzzle: Puzzle,
    progress: u32,
    today: u32,
    fresh_seed: u64,
) -> Result<(Origin, u64, Game), Error> {
    let (origin, seed, config) = match puzzle {
        Puzzle::Level(level) => {
            let config = presets::level(level)?;
            if level > progress + 1 {
                return Err(Error::LevelLocked);
            }
            (Origin::Level(level), fresh_seed, config)
        }
        Puzzle::Numbers => (Origin::Numbers, fresh_seed, presets::NUMBERS),
        Puzzle::Daily => (Origin::Daily(today), presets::daily_seed(today), presets::DAILY),
        Puzzle::Custom(config) => return Ok((Origin::Custom, config.seed, custom(config)?)),
    };
    Ok((origin, seed, Game::new(config, seed)?))
}

fn custom(given: Config) -> Result<Game, Error> {
    let mode = match given.mode {
        Mode::Colours(colours) => rules::Mode::Colours(rules::Colours {
            count: colours.count,
            loops: colours.loops,
            loop_refill: colours.loop_refill.into(),
            goals: rules::goals(input::pairs(&colours.goals))?,
        }),
        Mode::Numbers(numbers) => rules::Mode::Numbers(rules::Numbers {
            merge: numbers.merge.into(),
            lowest: numbers.lowest,
            highest: numbers.highest,
            rises_at: numbers.rises_at,
        }),
    };
    let config = rules::Config {
        width: given.width,
        height: given.height,
        adjacency: given.adjacency.into(),
        mode,
        move_limit: given.move_limit,
        on_stuck: given.on_stuck.into(),
    };
    let Some(board) = given.board else { return Ok(Game::new(config, given.seed)?) };
    Ok(Game::with_board(config, &input::pieces(&board), given.seed)?)
}
