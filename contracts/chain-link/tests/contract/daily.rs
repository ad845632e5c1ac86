use dots_interface::chain_link::*;
use dots_testkit::{Build, DAY_SECONDS, START_TIME, advance, assert_signed, fastrand};
use soroban_sdk::testutils::{Address as _, Events};
use soroban_sdk::{Address, Event, Vec, vec};
use testkit_contracts::chain_link::{Fixture, TODAY, game_of};

const TO_MIDNIGHT: u64 = DAY_SECONDS - START_TIME % DAY_SECONDS;

#[test]
fn a_submission_is_scored_from_its_moves_and_ranked() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { env, client, alice } = &fixture;
    let (paths, score) = fixture.daily_paths(TODAY, 20);
    let run = client.start(alice, &Puzzle::Numbers);

    let summary = client.submit_daily(alice, &TODAY, &paths);
    assert_signed(alice, &client.address, "submit_daily", (alice, TODAY, paths));
    let scored = DailyScored { day: TODAY, player: alice.clone(), score: score as u32, rank: Some(1) };
    assert_eq!(env.events().all(), [scored.to_xdr(env, &client.address)]);
    assert_eq!(summary, Summary { moves: 20, score, status: RunStatus::OutOfMoves, rank: Some(1) });
    assert_eq!(
        client.get_leaderboard(&TODAY),
        vec![env, Standing { player: alice.clone(), score: score as u32 }]
    );
    assert_eq!(client.get_run(alice), run, "the player's own run is untouched");
}

#[test]
fn a_faulty_submission_ranks_nothing() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { env, client, alice } = &fixture;
    let (mut paths, _) = fixture.daily_paths(TODAY, 20);
    for day in [TODAY - 1, TODAY + 1] {
        assert_eq!(client.try_submit_daily(alice, &day, &paths), Err(Ok(Error::WrongDay)));
    }
    assert_eq!(client.try_submit_daily(alice, &TODAY, &vec![env]), Err(Ok(Error::InvalidBatch)));
    paths.push_back(fixture.path(&[(0, 0), (0, 1)]));
    assert_eq!(client.try_submit_daily(alice, &TODAY, &paths), Err(Ok(Error::GameOver)));
    paths.set(7, fixture.path(&[(0, 0), (5, 5)]));
    assert_eq!(client.try_submit_daily(alice, &TODAY, &paths), Err(Ok(Error::NotAdjacent)));
    assert_eq!(client.get_leaderboard(&TODAY), vec![env]);
}

#[test]
fn a_copied_run_ranks_behind_the_original() {
    let fixture = Fixture::new(Build::Native);
    let (bob, (paths, _)) = (fixture.player(1), fixture.daily_paths(TODAY, 5));
    let ranks = [&fixture.alice, &bob, &fixture.alice, &bob]
        .map(|player| fixture.client.submit_daily(player, &TODAY, &paths).rank);
    assert_eq!(ranks, [1, 2, 1, 2].map(Some));
}

#[test]
fn the_leaderboard_is_the_first_ten_of_a_stable_sort_of_best_scores() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { env, client, .. } = &fixture;
    let accounts = (1..=10).map(|number| fixture.player(number));
    let players: std::vec::Vec<_> = accounts.chain((0..6).map(|_| Address::generate(env))).collect();
    let runs = [1, 2, 3, 4, 5].map(|moves| fixture.daily_paths(TODAY, moves));
    let mut random = fastrand::Rng::with_seed(3);
    let mut model: std::vec::Vec<Standing> = std::vec::Vec::new();
    let mut unranked = 0;
    for _ in 0..80 {
        let (player, (paths, score)) = (&players[random.usize(..16)], &runs[random.usize(..5)]);
        let score = *score as u32;
        if !model.iter().any(|row| row.player == *player && row.score >= score) {
            model.retain(|row| row.player != *player);
            model.push(Standing { player: player.clone(), score });
            model.sort_by_key(|row| std::cmp::Reverse(row.score));
            model.truncate(10);
        }
        let rank = client.submit_daily(player, &TODAY, paths).rank;
        assert_eq!(rank, (1..).zip(&model).find(|(_, row)| row.player == *player).map(|(place, _)| place));
        assert_eq!(client.get_leaderboard(&TODAY), Vec::from_slice(env, &model));
        unranked += u32::from(rank.is_none());
    }
    assert!(unranked > 0 && model.len() == 10);
}

#[test]
fn everyone_gets_the_same_board_and_refills_and_a_finished_run_is_ranked() {
    let fixture = Fixture::new(Build::Native);
    let (Fixture { client, alice, .. }, bob) = (&fixture, fixture.player(1));
    client.start(&bob, &Puzzle::Numbers);
    let run = client.start(alice, &Puzzle::Daily);
    assert_eq!((run.origin, &client.start(&bob, &Puzzle::Daily)), (Origin::Daily(TODAY), &run));

    let paths = fixture.follow_hints(&mut game_of(&run), 20);
    assert_eq!(client.link_many(alice, &paths).rank, Some(1));
    let ranks: std::vec::Vec<_> = paths.iter().map(|path| client.link(&bob, &path).summary.rank).collect();
    assert_eq!((&ranks[..19], ranks[19]), (&[None; 19][..], Some(2)));
    assert_eq!(client.get_run(alice), client.get_run(&bob));
}

#[test]
fn at_midnight_the_day_closes_and_its_leaderboard_stays() {
    let fixture = Fixture::new(Build::Native);
    let (Fixture { env, client, alice }, bob) = (&fixture, fixture.player(1));
    let (paths, _) = fixture.daily_paths(TODAY, 20);
    let yesterdays = client.start(&bob, &Puzzle::Daily);
    advance(env, TO_MIDNIGHT - 1);
    client.submit_daily(alice, &TODAY, &paths);
    advance(env, 1);

    assert_eq!(client.get_day(), TODAY + 1);
    assert_eq!(client.try_submit_daily(&bob, &TODAY, &paths), Err(Ok(Error::WrongDay)));
    assert_eq!(client.link_many(&bob, &paths).rank, None);
    assert_eq!([TODAY, TODAY + 1].map(|day| client.get_leaderboard(&day).len()), [1, 0]);
    assert_ne!(client.start(&bob, &Puzzle::Daily).board, yesterdays.board);
}
