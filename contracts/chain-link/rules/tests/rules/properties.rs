//! Seeded games over random configurations.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;

/// A board that knows no rules, and follows events as a screen would.
fn apply(game: &Game, events: &[Event]) -> Vec<Option<u32>> {
    let at = |cell: Cell| usize::from(cell.y) * game.config().width as usize + usize::from(cell.x);
    let mut cells: Vec<Option<u32>> = game.pieces().map(Some).collect();
    let mut unshuffled = None;
    for &event in events {
        match event {
            Event::Cleared { cell } | Event::Absorbed { cell, .. } | Event::Removed { cell } => {
                assert!(cells[at(cell)].take().is_some());
            }
            Event::Merged { cell, piece } => assert!(cells[at(cell)].replace(piece).unwrap() < piece),
            Event::Fell { from, to } => {
                assert!(from.x == to.x && from.y < to.y);
                assert!((from.y + 1..=to.y).all(|y| cells[at(Cell { y, ..to })].is_none()));
                cells[at(to)] = cells[at(from)].take();
            }
            Event::Spawned { cell, piece } => assert_eq!(cells[at(cell)].replace(piece), None),
            Event::Shuffled { from, to, piece } => {
                cells[at(to)] = unshuffled.get_or_insert_with(|| cells.clone())[at(from)].take();
                assert_eq!(cells[at(to)], Some(piece));
            }
            Event::Raised { .. } | Event::Goal { .. } | Event::Ended { .. } => {}
        }
    }
    cells
}

#[test]
fn events_rebuild_a_full_board_and_a_seed_replays() {
    let mut kinds = HashSet::new();
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let config = testkit_puzzles::random_config(&mut random);
        let mut game = Game::new(config, seed).unwrap();
        let mut paths = vec![];
        while let Some(mut path) = game.hint().filter(|_| paths.len() < 12) {
            assert!(game.check(&path).is_ok(), "seed {seed}: a hint passes check");
            path.truncate(random.usize(2..=2 * path.len()));
            let (before, preview) = (game.clone(), game.check(&path).unwrap());
            let events = game.link(&path).unwrap();

            assert_eq!(apply(&before, &events), game.pieces().map(Some).collect::<Vec<_>>(), "seed {seed}");
            assert_eq!(game.score(), before.score() + preview.points);
            let ended = events.last() == Some(&Event::Ended { status: game.status() });
            assert_eq!(ended, game.status() != Status::Playing);
            assert_eq!(Game::unpack(&game.pack()).as_ref(), Some(&game), "seed {seed}");
            kinds.extend(events.iter().map(discriminant));
            paths.push(path);
        }
        assert!(paths.len() == 12 || game.status() != Status::Playing, "seed {seed}: a live game has a hint");

        let mut again = Game::new(config, seed).unwrap();
        assert!(paths.iter().all(|path| again.link(path).is_ok()));
        assert_eq!(again, game);
    }
    assert_eq!(kinds.len(), 10, "every kind of event came up");
}

#[test]
fn link_and_check_agree_on_random_wanderings() {
    let mut reasons = HashSet::new();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let config = testkit_puzzles::random_config(&mut random);
        let mut game = Game::new(config, seed).unwrap();
        for _ in 0..100 {
            let mut cells = game.hint().filter(|_| random.u8(..50) == 0).map_or(vec![], |hint| hint.to_vec());
            for _ in 0..random.u8(..4) {
                let last = cells.last().copied().unwrap_or(Cell::new(random.u32(..config.width), 0));
                let (dx, dy) = (random.i8(-1..=1), random.i8(-1..=1));
                cells.push(Cell { x: last.x.wrapping_add_signed(dx), y: last.y.wrapping_add_signed(dy) });
            }
            let before = game.clone();
            let refusal = game.link(&cells).err();
            assert_eq!(refusal, before.check(&cells).err());
            assert_eq!(game == before, refusal.is_some());
            reasons.extend(refusal.map(Refusal::code));
        }
    }
    assert_eq!(reasons.len(), Refusal::ALL.len(), "every refusal came up");
}
