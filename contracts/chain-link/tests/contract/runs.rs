use chain_link_rules::{self as rules, Game, presets};
use dots_interface::chain_link::*;
use dots_testkit::{Build, assert_signed, signers};
use soroban_sdk::testutils::Events;
use soroban_sdk::xdr::{Limits, ReadXdr, ScSpecEntry};
use soroban_sdk::{Event, Vec, vec};
use testkit_contracts::chain_link::{Fixture, game_of};

const SQUARE: [u32; 12] = [0, 0, 1, 2, 0, 0, 2, 3, 1, 2, 3, 0];
const LOOP: [(u32, u32); 5] = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];

fn on_square() -> Fixture {
    let fixture = Fixture::new(Build::Native);
    fixture.client.start(&fixture.alice, &Puzzle::Custom(fixture.colours(4, &SQUARE)));
    fixture
}

#[test]
fn start_deals_the_preset_from_the_seed_that_it_announces() {
    let Fixture { env, client, alice } = &Fixture::new(Build::Native);
    for (puzzle, origin, config) in [
        (Puzzle::Level(1), Origin::Level(1), presets::level(1).unwrap()),
        (Puzzle::Numbers, Origin::Numbers, presets::NUMBERS),
    ] {
        let run = client.start(alice, &puzzle);
        assert_signed(alice, &client.address, "start", (alice, puzzle));
        let started = Started { player: alice.clone(), origin, seed: run.seed };
        assert_eq!(env.events().all(), [started.to_xdr(env, &client.address)]);

        let game = Game::new(config, run.seed).unwrap();
        assert_eq!(game_of(&run), game);
        assert_eq!(run.board, Vec::from_iter(env, game.pieces()));
        assert_eq!((run.origin, run.width, run.height), (origin, config.width, config.height));
        assert_eq!((run.moves_left, run.goals.len() as usize), (config.move_limit, game.goals().count()));
        assert_eq!(client.get_run(alice), run);
    }
}

#[test]
fn each_player_and_each_try_has_its_own_board() {
    let fixture = Fixture::new(Build::Native);
    let (client, bob) = (&fixture.client, fixture.player(1));
    let first = client.start(&fixture.alice, &Puzzle::Numbers);
    assert_ne!(client.start(&bob, &Puzzle::Numbers).board, first.board);
    assert_eq!(client.get_run(&fixture.alice), first);
    assert_ne!(client.start(&fixture.alice, &Puzzle::Numbers).board, first.board);
}

#[test]
fn check_previews_a_link_with_no_signature_and_no_change() {
    let fixture = on_square();
    let preview = fixture.client.check(&fixture.alice, &fixture.path(&LOOP));
    assert_eq!(signers(&fixture.env), []);
    assert_eq!(preview, Preview { piece: 0, count: 5, is_loop: true, points: 5 });
    assert_eq!(fixture.client.get_run(&fixture.alice).moves, 0);
}

#[test]
fn link_tells_what_happened() {
    let fixture = on_square();
    let Fixture { env, client, alice } = &fixture;
    let path = fixture.path(&[(0, 1), (1, 1)]);
    let result = client.link(alice, &path);
    assert_signed(alice, &client.address, "link", (alice, path));
    let linked = Linked { player: alice.clone(), moves: 1, score: 2, status: RunStatus::Playing };
    assert_eq!(env.events().all(), [linked.to_xdr(env, &client.address)]);

    let board = client.get_run(alice).board;
    let expected = vec![
        env,
        Change::Cleared(0, 1),
        Change::Cleared(1, 1),
        Change::Fell(0, 0, 1),
        Change::Fell(1, 0, 1),
        Change::Spawned(0, 0, board.get_unchecked(0)),
        Change::Spawned(1, 0, board.get_unchecked(1)),
    ];
    assert_eq!(result.events, expected);
    assert_eq!(result.summary, Summary { moves: 1, score: 2, status: RunStatus::Playing, rank: None });
}

#[test]
fn every_faulty_path_is_refused_alike_by_check_link_and_link_many() {
    let fixture = on_square();
    let Fixture { env, client, alice } = &fixture;
    let endless: std::vec::Vec<_> = LOOP[..4].iter().copied().cycle().take(1_000).collect();
    for (cells, reason) in [
        (&[][..], Error::TooShort),
        (&[(0, 0)], Error::TooShort),
        (&[(1, 0), (256, 0)], Error::OffBoard),
        (&[(0, 0), (1, 1)], Error::NotAdjacent),
        (&[(1, 0), (2, 0)], Error::NoMatch),
        (&[(0, 0), (1, 0), (0, 0)], Error::Revisit),
        (&endless, Error::AfterLoop),
    ] {
        let path = fixture.path(cells);
        fixture.assert_refused(reason, || client.try_check(alice, &path));
        fixture.assert_refused(reason, || client.try_link(alice, &path));
        fixture.assert_refused(reason, || client.try_link_many(alice, &vec![env, path.clone()]));
    }
}

#[test]
fn a_player_without_a_run_is_told_so() {
    let fixture = Fixture::new(Build::Native);
    let (Fixture { env, client, alice }, path) = (&fixture, fixture.path(&LOOP));
    assert_eq!(client.try_get_run(alice), Err(Ok(Error::NoRun)));
    assert_eq!(client.try_check(alice, &path), Err(Ok(Error::NoRun)));
    assert_eq!(client.try_link(alice, &path), Err(Ok(Error::NoRun)));
    assert_eq!(client.try_link_many(alice, &vec![env, path]), Err(Ok(Error::NoRun)));
    assert_eq!(client.get_progress(alice), 0);
}

#[test]
fn a_batch_is_bounded_and_all_or_nothing() {
    let fixture = on_square();
    let Fixture { env, client, alice } = &fixture;
    let mut game = game_of(&client.get_run(alice));
    let too_many = fixture.follow_hints(&mut game.clone(), MAX_BATCH + 1);
    fixture.assert_refused(Error::InvalidBatch, || client.try_link_many(alice, &too_many));
    fixture.assert_refused(Error::InvalidBatch, || client.try_link_many(alice, &vec![env]));
    let spoiled = vec![env, fixture.path(&LOOP), fixture.path(&[(0, 0)])];
    fixture.assert_refused(Error::TooShort, || client.try_link_many(alice, &spoiled));

    let paths = fixture.follow_hints(&mut game, MAX_BATCH);
    let summary = client.link_many(alice, &paths);
    assert_signed(alice, &client.address, "link_many", (alice, paths));
    assert_eq!((summary.moves, summary.score), (MAX_BATCH, game.score()));
    assert_eq!(game_of(&client.get_run(alice)), game);
}

#[test]
fn winning_a_level_opens_the_next_and_nothing_closes_it() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { client, alice, .. } = &fixture;
    assert_eq!(client.try_start(alice, &Puzzle::Level(2)), Err(Ok(Error::LevelLocked)));
    assert_eq!(fixture.play(&Puzzle::Level(1), 1).status, RunStatus::Playing);
    assert_eq!(client.get_progress(alice), 0);

    for (level, progress) in [(1, 1), (2, 2), (1, 2)] {
        assert_eq!(fixture.play(&Puzzle::Level(level), MAX_BATCH).status, RunStatus::Won);
        assert_eq!(client.get_progress(alice), progress);
    }
    fixture.assert_refused(Error::GameOver, || client.try_link(alice, &fixture.path(&LOOP)));
    fixture.assert_refused(Error::LevelLocked, || client.try_start(alice, &Puzzle::Level(4)));
}

#[test]
fn a_lost_level_and_a_won_copy_of_it_earn_no_progress() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { client, alice, .. } = &fixture;
    let copy = fixture.custom(&presets::level(1).unwrap(), 1);
    assert_eq!(fixture.play(&copy, MAX_BATCH).status, RunStatus::Won);

    // Level 1 asks for colours 0 and 1. Short links of the third colour, while there are any, waste it.
    let lost = (0..50).any(|_| {
        let mut game = game_of(&client.start(alice, &Puzzle::Level(1)));
        while let Some(pair) = pair_of(&game, 2).or_else(|| pair_of(&game, 0)) {
            game.link(&pair).unwrap();
            client.link(alice, &fixture.path_of(&pair));
        }
        game.status() == rules::Status::OutOfMoves
    });
    assert!(lost);
    assert_eq!((client.get_run(alice).status, client.get_progress(alice)), (RunStatus::OutOfMoves, 0));
}

fn pair_of(game: &Game, colour: u32) -> Option<[rules::Cell; 2]> {
    let cells = (0..5).flat_map(|x| (0..5).map(move |y| (x, y)));
    let pairs = cells.flat_map(|(x, y)| [(x + 1, y), (x, y + 1)].map(|next| [(x, y), next]));
    pairs
        .map(|pair| pair.map(|(x, y)| rules::Cell::new(x, y)))
        .find(|pair| game.check(pair).is_ok_and(|link| link.piece == colour))
}

#[test]
fn an_impossible_puzzle_is_named_and_leaves_the_old_run() {
    let fixture = on_square();
    let env = &fixture.env;
    let sound = || Config { board: None, ..fixture.colours(4, &SQUARE) };
    let colours = |count, goals| {
        let mode = Mode::Colours(Colours { count, loops: true, loop_refill: LoopRefill::AnyColour, goals });
        Config { mode, move_limit: Some(1), ..sound() }
    };
    let backwards = Numbers { merge: Merge::RoundUp, lowest: 5, highest: 4, rises_at: 9 };
    let custom = [
        (Config { width: u32::MAX, ..sound() }, Error::InvalidSize),
        (colours(1, vec![env]), Error::InvalidColourCount),
        (colours(4, vec![env, (1, 1), (1, 2)]), Error::InvalidGoal),
        (colours(4, vec![env, (1, 13)]), Error::GoalsOutOfReach),
        (Config { move_limit: Some(0), ..sound() }, Error::InvalidMoveLimit),
        (Config { mode: Mode::Numbers(backwards), ..sound() }, Error::InvalidNumberRange),
        (Config { height: 10, ..fixture.colours(10, &[0; 500]) }, Error::InvalidBoard),
    ];
    let levels = [0, presets::LEVELS + 1, u32::MAX].map(|level| (Puzzle::Level(level), Error::NoSuchLevel));
    for (puzzle, reason) in
        custom.map(|(config, reason)| (Puzzle::Custom(config), reason)).into_iter().chain(levels)
    {
        fixture.assert_refused(reason, || fixture.client.try_start(&fixture.alice, &puzzle));
    }
}

#[test]
fn errors_have_the_names_numbers_and_messages_of_the_rules() {
    let Ok(ScSpecEntry::UdtErrorEnumV0(spec)) = ScSpecEntry::from_xdr(Error::spec_xdr(), Limits::none())
    else {
        panic!("not an error enum")
    };
    let paths = rules::Refusal::ALL.iter().map(|&it| (Error::from(it), it.code(), it.name(), it.message()));
    let puzzles =
        rules::ConfigError::ALL.iter().map(|&it| (Error::from(it), it.code(), it.name(), it.message()));
    for (error, code, name, message) in paths.chain(puzzles) {
        let case = spec.cases.iter().find(|case| case.value == error as u32).unwrap();
        assert_eq!(
            (case.value, case.name.to_string(), case.doc.to_string()),
            (code, name.into(), message.into())
        );
    }
}
