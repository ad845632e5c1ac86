//! The built contract against the native rules, and at its limits.

use chain_link_rules::{Game, MAX_SIDE};
use dots_interface::chain_link::*;
use dots_testkit::{Build, Cost, fastrand, use_as_source};
use soroban_sdk::xdr::ToXdr;
use testkit_contracts::chain_link::{Fixture, TODAY, game_of};
use testkit_puzzles::random_config;

/// Follows a link's changes as a screen would, knowing no rules.
fn apply(run: &Run, changes: &soroban_sdk::Vec<Change>) -> Vec<Option<u32>> {
    let at = |x: u32, y: u32| (y * run.width + x) as usize;
    let mut cells: Vec<_> = run.board.iter().map(Some).collect();
    for change in changes.iter() {
        match change {
            Change::Cleared(x, y) | Change::Absorbed(x, y) | Change::Removed(x, y) => cells[at(x, y)] = None,
            Change::Merged(x, y, piece) | Change::Spawned(x, y, piece) => cells[at(x, y)] = Some(piece),
            Change::Fell(x, from, to) => cells.swap(at(x, from), at(x, to)),
            Change::Shuffled(origins) => {
                cells = origins.iter().map(|origin| cells[origin as usize]).collect()
            }
            Change::Raised(_) | Change::Goal(..) | Change::Ended(_) => {}
        }
    }
    cells
}

fn replays_the_native_rules(build: Build) {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..40 {
        let fixture = Fixture::new(build);
        let Fixture { client, alice, .. } = &fixture;
        let config = random_config(&mut fastrand::Rng::with_seed(seed));
        let mut game = Game::new(config, seed).unwrap();
        let mut run = client.start(alice, &fixture.custom(&config, seed));
        assert_eq!(game_of(&run), game, "seed {seed}");

        for path in fixture.follow_hints(&mut game, 5) {
            let changes = client.link(alice, &path).events;
            let expected = apply(&run, &changes);
            run = client.get_run(alice);
            assert_eq!(run.board.iter().map(Some).collect::<Vec<_>>(), expected, "seed {seed}");
            kinds.extend(changes.iter().map(|change| std::mem::discriminant(&change)));
        }
        assert_eq!(game_of(&run), game, "seed {seed}");
    }
    assert_eq!(kinds.len(), 10, "every kind of change came up");
}

#[test]
fn random_puzzles_replay_in_the_contract() {
    replays_the_native_rules(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn random_puzzles_replay_in_the_wasm() {
    replays_the_native_rules(Build::Wasm);
}

/// The host enforces mainnet's limits on these calls, but leaves the return value out of its count.
#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_longest_link_and_the_heaviest_batch_fit_in_a_transaction() {
    let fixture = Fixture::new(Build::Wasm);
    let Fixture { env, client, alice } = &fixture;
    // With two colours, each loop refills the whole board with the other.
    let goals = soroban_sdk::Vec::new(env);
    let mode = Mode::Colours(Colours { count: 2, loops: true, loop_refill: LoopRefill::SkipColour, goals });
    client.start(alice, &Puzzle::Custom(Config { mode, ..fixture.colours(MAX_SIDE, &[0; 100]) }));
    let row =
        |y: u32| (0..MAX_SIDE).map(move |x| (if y.is_multiple_of(2) { x } else { MAX_SIDE - 1 - x }, y));
    let longest = fixture.path(&(0..MAX_SIDE).flat_map(row).chain([(0, 8)]).collect::<Vec<_>>());

    let result = client.link(alice, &longest);
    assert_eq!(result.events.len(), 200);
    assert!(result.to_xdr(env).len() < 12_000);

    let batch = soroban_sdk::Vec::from_iter(env, (0..MAX_BATCH).map(|_| longest.clone()));
    assert_eq!(client.link_many(alice, &batch).score, u64::from(MAX_BATCH + 1) * 100);
}

/// Simulation leaves at least 50,000 instructions of headroom, and no bytes.
#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_submission_fits_its_simulation_when_the_leaderboard_fills_up_meanwhile() {
    let submit_after = |rivals: u32| {
        let fixture = Fixture::new(Build::Wasm);
        let Fixture { env, client, alice } = &fixture;
        let (paths, _) = fixture.daily_paths(TODAY, 1);
        for player in (1..=rivals).map(|number| fixture.player(number)).chain([alice.clone()]) {
            use_as_source(env, &player);
            client.submit_daily(&player, &TODAY, &paths);
        }
        Cost::of_last_call(env)
    };
    let declared = submit_after(0);
    for used in [9, 10].map(submit_after) {
        assert!(used.instructions <= declared.instructions + 50_000, "{declared:?}, then {used:?}");
        assert!(used.write_bytes <= declared.write_bytes && used.event_bytes <= declared.event_bytes);
    }
}
