//! The arena's pools, and the lifetimes that live games rest on.

use std::collections::BTreeMap;

use arena::Error;
use dots_interface::arena::{Game, MatchAdded, PooledMatch};
use dots_interface::table::PoolClient;
use dots_testkit::{Build, Cost, DAY_SECONDS, instance_entry, ledger_entries};
use soroban_sdk::testutils::Ledger;
use soroban_sdk::xdr::{ContractDataDurability, LedgerEntryData, LedgerKey};
use testkit_contracts::arena::live::KEY_SECONDS;
use testkit_contracts::arena::*;

const DAY_LEDGERS: u32 = 17_280;

fn listed(f: &Fixture) -> PooledMatch {
    f.arena.get_pool(&DOTS.game, &DOTS.grid_size, &None, &None).matches.first().unwrap()
}

/// The last live ledger of each contract's entry of this kind that the host has touched.
fn lifetimes(f: &Fixture, kind: ContractDataDurability) -> BTreeMap<LedgerKey, u32> {
    let is_kind = |data: &LedgerEntryData| matches!(data, LedgerEntryData::ContractData(data) if data.durability == kind);
    let entries = ledger_entries(&f.env).into_iter().filter(|(entry, _)| is_kind(&entry.data));
    entries.map(|(entry, last)| (entry.to_key(), last.unwrap())).collect()
}

#[test]
fn anyone_adds_a_vacant_match_that_the_arena_hosts_and_pays_once() {
    let f = Fixture::default();
    let match_address = f.address(&f.add_match(DOTS));
    f.assert_announced(&MatchAdded {
        match_address: match_address.clone(),
        game: Game::Dots,
        grid_size: Some(3),
    });
    assert_eq!(PoolClient::new(&f.env, &match_address).get_seating().unwrap().host, f.arena.address);
    assert_eq!(f.dots(&match_address).get_state().grid_size, 3);
    assert_eq!(flatten(f.arena.try_get_live_game(&match_address, &0)), refused(Error::WrongRound));
    assert_eq!(flatten(f.arena.try_settle(&match_address)), refused(Error::AlreadySettled));
    let live_until = f.env.ledger().sequence() + 100 * DAY_LEDGERS;
    assert_eq!(
        listed(&f),
        PooledMatch { match_address, round: None, free_at: Some(0), live_until, needs_renewal: false }
    );

    for (game, grid_size, number, error) in [
        (Game::Dots, Some(3), 0, Error::StalePoolSize),
        (Game::Dots, Some(3), 2, Error::StalePoolSize),
        (Game::Dots, Some(1), 0, Error::InvalidGridSize),
        (Game::ConnectFour, Some(3), 0, Error::GridNotAllowed),
    ] {
        assert_eq!(flatten(f.arena.try_add_match(&game, &grid_size, &number)), refused(error));
    }
    assert_eq!(flatten(f.arena.try_renew_match(&f.start(ALICE, BOB, DOTS))), refused(Error::ForeignMatch));
}

#[test]
fn each_board_has_its_own_pool_in_pages() {
    let f = Fixture::default();
    let added: Vec<_> = (0..22).map(|_| f.address(&f.add_match(CONNECT_FOUR))).collect();
    let page = |start, limit| {
        let pool = f.arena.get_pool(&Game::ConnectFour, &None, &start, &limit);
        assert_eq!(pool.size, 22);
        pool.matches.iter().map(|pooled| pooled.match_address).collect::<Vec<_>>()
    };
    assert_eq!(page(None, Some(u32::MAX)), added[..20]);
    assert_eq!(page(Some(19), Some(2)), added[19..21]);
    assert_eq!(page(Some(20), None), added[20..]);
    assert_eq!(page(Some(u32::MAX), None), []);
    assert_eq!(f.arena.get_pool(&Game::Dots, &None, &None, &None).size, 0);
}

#[test]
fn a_match_is_free_ten_minutes_after_its_game_was_settled() {
    let f = Fixture::default().keyed();
    let round = f.start_live([ALICE, BOB], DOTS);
    let start = || f.try_start(f.offer([CAROL, BOB], DOTS), &round.table).map(|next| next.number);
    f.dots(&f.address(&round.table)).resign(f.sender(BOB));
    f.wait(3_600);
    assert_eq!((listed(&f).round, listed(&f).free_at, start()), (Some(1), None, refused(Error::MatchBusy)));

    f.arena.settle(&f.address(&round.table));
    assert_eq!(listed(&f).free_at, Some(f.now() + 600));
    f.wait(599);
    assert_eq!(start(), refused(Error::MatchBusy));
    f.wait(1);
    assert_eq!(start(), Ok(2));
}

#[test]
fn a_match_that_could_lapse_starts_no_game_until_it_is_renewed() {
    let f = Fixture::default();
    let table = f.add_match(DOTS);
    // The longest game on 3x3 dots is 21 allowances of 300 seconds.
    f.wait(93 * DAY_SECONDS - 21 * 300);
    assert!(!listed(&f).needs_renewal);
    f.wait(5);
    let f = f.keyed();
    let start = || f.try_start(f.offer([ALICE, BOB], DOTS), &table).map(drop);
    assert_eq!((listed(&f).needs_renewal, start()), (true, refused(Error::MatchMayLapse)));

    let renewing = f.fork();
    renewing.arena.renew_match(&renewing.address(&table));
    assert_eq!(renewing.env.auths(), []);
    // Two instances, the match's record, the pool's size and two lists.
    let renewed: Vec<u32> = lifetimes(&renewing, ContractDataDurability::Persistent).into_values().collect();
    assert_eq!(renewed, [listed(&renewing).live_until; 6]);
    f.arena.renew_match(&f.address(&table));
    assert_eq!(start(), Ok(()));
}

#[test]
fn the_arena_counts_no_more_lifetime_than_the_network_gives() {
    let f = Fixture::default();
    f.env.ledger().set_min_persistent_entry_ttl(DAY_LEDGERS);
    f.env.ledger().set_max_entry_ttl(30 * DAY_LEDGERS);
    let address = f.address(&f.add_match(DOTS));
    assert_eq!(listed(&f).live_until, instance_entry(&f.env, &address).1);
}

#[test]
fn a_key_keeps_its_players_entries_past_its_expiry() {
    let f = Fixture::default().keyed();
    f.wait(100 * DAY_SECONDS);
    let f = f.fork();
    f.try_set_key(ALICE, ALICE, 0, 0).unwrap();
    let days = |last: u32| (last - f.env.ledger().sequence()).div_ceil(DAY_LEDGERS);
    let mut days: Vec<u32> =
        lifetimes(&f, ContractDataDurability::Persistent).into_values().map(days).collect();
    days.sort_unstable();
    let past_the_key = (KEY_SECONDS / DAY_SECONDS) as u32 + 19;
    assert_eq!(days, [20, past_the_key, past_the_key]);
}

#[test]
fn a_game_and_its_dispute_add_and_renew_nothing_that_lasts() {
    let f = Fixture::default();
    let table = f.add_match(DOTS);
    f.wait(90 * DAY_SECONDS);
    let f = f.keyed();
    let before = lifetimes(&f, ContractDataDurability::Persistent);
    let round = f.try_start(f.offer([ALICE, BOB], DOTS), &table).unwrap();
    let pair: Vec<u32> = lifetimes(&f, ContractDataDurability::Temporary).into_values().collect();
    assert!(pair.contains(&(f.env.ledger().sequence() + 2 * DAY_LEDGERS)));

    f.wait(29 * DAY_SECONDS);
    assert!(f.post(&round, f.sender(ALICE), 3));
    f.try_finish(&round).unwrap();
    assert_eq!(Cost::of_last_call(&f.env).rent, 0);
    assert_eq!(lifetimes(&f, ContractDataDurability::Persistent), before);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_game_is_paid_after_a_year_in_the_archive() {
    let f = Fixture::with(Build::Wasm, 2).keyed();
    let round = f.start_live([ALICE, BOB], DOTS);
    f.wait(400 * DAY_SECONDS);
    f.try_finish(&round).unwrap();
    f.try_revoke_key(ALICE).unwrap();
    assert_eq!(f.try_withdraw(ALICE), Ok(live::BUDGET + STAKE));
}
