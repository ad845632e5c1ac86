//! What is on the ledger: released formats, sizes and lifetimes.

use dots_interface::chain_link::*;
use dots_testkit::{Build, DAY_SECONDS, MIN_PERSISTENT_LEDGERS, advance};
use soroban_sdk::testutils::storage::Persistent;
use soroban_sdk::{Bytes, IntoVal, Val};
use testkit_contracts::chain_link::{Fixture, TODAY};

const RUN_V1: &str = include_str!("../../samples/run-v1.hex");
const LEADERBOARD_V1: &str = include_str!("../../samples/leaderboard-v1.hex");

fn bytes(hex: &str) -> Vec<u8> {
    let digits: Vec<u32> = hex.chars().filter_map(|digit| digit.to_digit(16)).collect();
    digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
}

fn store(fixture: &Fixture, key: &impl IntoVal<soroban_sdk::Env, Val>, value: &[u8]) {
    let value = Bytes::from_slice(&fixture.env, value);
    fixture.env.as_contract(&fixture.client.address, || fixture.env.storage().persistent().set(key, &value));
}

fn stored(fixture: &Fixture, key: &impl IntoVal<soroban_sdk::Env, Val>) -> Vec<u8> {
    let read = || fixture.env.storage().persistent().get::<_, Bytes>(key).unwrap();
    fixture.env.as_contract(&fixture.client.address, read).iter().collect()
}

#[test]
fn a_stored_run_of_version_1_opens_and_plays_on() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { client, alice, .. } = &fixture;
    store(&fixture, alice, &bytes(RUN_V1));

    let run = client.get_run(alice);
    assert_eq!((run.origin, client.get_progress(alice)), (Origin::Level(2), 1));
    assert_eq!((run.moves, run.moves_left, run.score), (2, Some(10), 7));
    assert_eq!(run.board.iter().take(10).collect::<Vec<_>>(), [0, 0, 1, 2, 1, 1, 0, 0, 0, 0]);

    client.link(alice, &fixture.path(&[(1, 1), (2, 1), (3, 1), (4, 1)]));
    let run = client.get_run(alice);
    assert_eq!(run.board.iter().take(10).collect::<Vec<_>>(), [0, 0, 2, 0, 2, 1, 0, 1, 2, 1]);
}

#[test]
fn a_stored_leaderboard_of_version_1_opens() {
    let fixture = Fixture::new(Build::Native);
    store(&fixture, &TODAY, &bytes(LEADERBOARD_V1));
    let rows: Vec<_> =
        fixture.client.get_leaderboard(&TODAY).iter().map(|row| (row.player, row.score)).collect();
    assert_eq!(rows, [(fixture.alice.clone(), 63), (fixture.client.address.clone(), 13)]);
}

#[test]
fn an_entry_of_another_version_is_refused() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { client, alice, .. } = &fixture;
    let as_version_2 = |hex| [&[2], &bytes(hex)[1..]].concat();
    store(&fixture, alice, &as_version_2(RUN_V1));
    store(&fixture, &TODAY, &as_version_2(LEADERBOARD_V1));
    assert_eq!(client.try_get_run(alice), Err(Ok(Error::UnreadableEntry)));
    assert_eq!(client.try_get_leaderboard(&TODAY), Err(Ok(Error::UnreadableEntry)));
}

#[test]
fn a_run_and_a_leaderboard_keep_one_size() {
    let fixture = Fixture::new(Build::Native);
    let custom = |width, pieces: &[u32]| Puzzle::Custom(fixture.colours(width, pieces));
    for puzzle in
        [custom(2, &[0; 4]), Puzzle::Level(1), Puzzle::Numbers, Puzzle::Daily, custom(10, &[0; 100])]
    {
        fixture.play(&puzzle, 20);
        assert_eq!(stored(&fixture, &fixture.alice).len(), bytes(RUN_V1).len());
    }
    let (paths, _) = fixture.daily_paths(TODAY, 1);
    for number in 1..=12 {
        fixture.client.submit_daily(&fixture.player(number), &TODAY, &paths);
        assert_eq!(stored(&fixture, &TODAY).len(), bytes(LEADERBOARD_V1).len());
    }
}

#[test]
fn a_run_near_its_expiry_is_renewed_by_play() {
    let fixture = Fixture::new(Build::Native);
    let Fixture { env, client, alice } = &fixture;
    let days_left =
        || env.as_contract(&client.address, || env.storage().persistent().get_ttl(alice)) / 17_280;
    fixture.play(&Puzzle::Numbers, 1);
    advance(env, u64::from(MIN_PERSISTENT_LEDGERS) * 5 - 3 * DAY_SECONDS);
    assert_eq!(days_left(), 2);
    fixture.play(&Puzzle::Numbers, 1);
    assert_eq!(days_left(), 30);
}
