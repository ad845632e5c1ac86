//! Calls chosen by bytes, sound or not. The contract must never trap, and must answer as the rules
//! do.

use chain_link_rules::{Cell, Game};
use dots_interface::chain_link::{Error, Puzzle};
use dots_testkit::Build;
use dots_testkit::fastrand::Rng;
use soroban_sdk::{Vec, vec};
use testkit_puzzles::random_config;

use super::{Fixture, TODAY, game_of};

pub const MOST_CALLS: usize = 40;

/// Makes one call for each eight bytes, and gives how many were accepted.
pub fn walk(input: &[u8]) -> usize {
    let fixture = Fixture::new(Build::Native);
    let mut game = game_of(&fixture.client.start(&fixture.alice, &Puzzle::Numbers));
    let step = |&[call, ref details @ ..]: &[u8; 8]| {
        let accepted = match call % 8 {
            0 | 1 => start(&fixture, &mut game, details),
            2 => submit(&fixture, details),
            _ => link(&fixture, &mut game, details),
        };
        assert_eq!(game_of(&fixture.client.get_run(&fixture.alice)), game);
        accepted
    };
    input.as_chunks().0.iter().take(MOST_CALLS).map(step).filter(|&accepted| accepted).count()
}

fn start(fixture: &Fixture, game: &mut Game, &[low, high, field, value, pieces @ ..]: &[u8; 7]) -> bool {
    let seed = u16::from_le_bytes([low, high]).into();
    let mut config = random_config(&mut Rng::with_seed(seed));
    let value = if value == u8::MAX { u32::MAX } else { u32::from(value % 16) };
    match (field % 12, &mut config.mode) {
        (0, _) => config.width = value,
        (1, _) => config.height = value,
        (2, _) => config.move_limit = Some(value),
        (3, chain_link_rules::Mode::Colours(colours)) => colours.count = value,
        (4, chain_link_rules::Mode::Colours(colours)) => colours.goals[usize::from(low % 8)] = value,
        (3, chain_link_rules::Mode::Numbers(numbers)) => numbers.lowest = value,
        (4, chain_link_rules::Mode::Numbers(numbers)) => numbers.rises_at = value,
        _ => {}
    }
    let Puzzle::Custom(mut custom) = fixture.custom(&config, seed) else { unreachable!() };
    let expected = if field % 12 == 5 {
        let cells = (config.width * config.height) as usize;
        let board: std::vec::Vec<u32> =
            pieces.iter().map(|&piece| u32::from(piece % 8)).cycle().take(cells).collect();
        custom.board = Some(Vec::from_slice(&fixture.env, &board));
        Game::with_board(config, &board, seed)
    } else {
        Game::new(config, seed)
    };
    let refusal = fixture.client.try_start(&fixture.alice, &Puzzle::Custom(custom)).err();
    assert_eq!(refusal, expected.as_ref().err().map(|&error| Ok(Error::from(error))));
    expected.map(|started| *game = started).is_ok()
}

/// Part of the hint, then steps in any direction.
fn link(fixture: &Fixture, game: &mut Game, &[kept, extra, steps @ ..]: &[u8; 7]) -> bool {
    let mut cells: std::vec::Vec<Cell> =
        game.hint().into_iter().flatten().take(usize::from(kept % 16)).collect();
    for step in steps.into_iter().take(usize::from(extra % 8).saturating_sub(3)) {
        let Cell { x, y } = cells.last().copied().unwrap_or(Cell { x: 0, y: 0 });
        cells.push(Cell {
            x: x.wrapping_add(step % 3).wrapping_sub(1),
            y: y.wrapping_add(step / 3 % 3).wrapping_sub(1),
        });
    }
    let (Fixture { env, client, alice }, path) = (fixture, fixture.path_of(&cells));
    let expected = game.link(&cells).err().map(|refusal| Ok(Error::from(refusal)));
    assert_eq!(client.try_check(alice, &path).err(), expected);
    let refusal = match extra / 8 % 2 {
        0 => client.try_link(alice, &path).err(),
        _ => client.try_link_many(alice, &vec![env, path]).err(),
    };
    assert_eq!(refusal, expected);
    expected.is_none()
}

fn submit(fixture: &Fixture, &[moves, day, ..]: &[u8; 7]) -> bool {
    let (paths, score) = fixture.daily_paths(TODAY, u32::from(moves % 4));
    let day = TODAY + u32::from(day % 4 == 0);
    let expected = match (day == TODAY, paths.is_empty()) {
        (false, _) => Err(Ok(Error::WrongDay)),
        (true, true) => Err(Ok(Error::InvalidBatch)),
        (true, false) => Ok(score),
    };
    let answer = fixture.client.try_submit_daily(&fixture.alice, &day, &paths);
    assert_eq!(answer.map(|summary| summary.unwrap().score), expected);
    expected.is_ok()
}
