//! Lifetimes, and what happens when they run out.

use dots_testkit::{Build, Cost, DAY_SECONDS, ledger_entries};
use soroban_sdk::xdr::{ContractDataDurability, LedgerEntryData, LedgerKey, ScAddress};
use testkit_contracts::arena::*;

const DAY_LEDGERS: u32 = 17_280;

/// The days left to each of the arena's persistent entries that this host has touched.
fn days_left(f: &Fixture) -> Vec<u32> {
    let arena = ScAddress::from(&f.arena.address);
    let is_ours = |data: &LedgerEntryData| {
        matches!(data, LedgerEntryData::ContractData(entry)
            if entry.contract == arena && entry.durability == ContractDataDurability::Persistent)
    };
    let entries = ledger_entries(&f.env).into_iter().filter(|(entry, _)| is_ours(&entry.data));
    entries.map(|(_, last)| last.unwrap().saturating_sub(f.env.ledger().sequence()) / DAY_LEDGERS).collect()
}

fn everything_is_paid_after_years_in_the_archive(build: Build) {
    let f = Fixture::with(build, 3);
    f.beat(CAROL, BOB, CONNECT_FOUR);
    let open = f.challenge(CAROL, DOTS);
    let abandoned = f.start(ALICE, BOB, DOTS);
    f.play(&abandoned, &SECOND_SEAT_TAKES_FOUR[..3]);

    let long_sleep = || {
        f.wait(400 * DAY_SECONDS);
        assert!(days_left(&f).iter().all(|&days| days == 0));
    };
    long_sleep();
    f.dots(&abandoned).claim_timeout();
    long_sleep();
    f.arena.settle(&abandoned);
    assert!(Cost::of_last_call(&f.env).rent > 0, "the call restores what it needs");
    long_sleep();
    f.arena.cancel(&open);
    long_sleep();
    assert_eq!((f.try_withdraw(ALICE), f.try_withdraw(CAROL)), (Ok(2 * STAKE), Ok(3 * STAKE)));
    assert_eq!(f.held(), 0);
    long_sleep();
    assert_eq!(f.arena.try_settle(&abandoned), Err(Ok(arena::Error::AlreadySettled)));
    assert_ne!(f.challenge(CAROL, DOTS), open);
}

#[test]
fn archival_loses_nothing() {
    everything_is_paid_after_years_in_the_archive(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn archival_loses_nothing_on_the_wasm() {
    everything_is_paid_after_years_in_the_archive(Build::Wasm);
}

#[test]
fn no_money_depends_on_temporary_storage() {
    let f = Fixture::default();
    f.challenge(CAROL, DOTS);
    let address = f.start(ALICE, BOB, DOTS);
    let f = f.fork_keeping(|key| {
        !matches!(key, LedgerKey::ContractData(data) if data.durability == ContractDataDurability::Temporary)
    });
    let address = address_in(&f.env, &address.into());
    f.dots(&address).resign(f.sender(BOB));
    f.arena.settle(&address);
    f.arena.cancel(&f.arena.get_lobby().first().unwrap().id);
    assert_eq!((f.try_withdraw(ALICE), f.try_withdraw(CAROL)), (Ok(2 * STAKE), Ok(STAKE)));
}

#[test]
fn accepting_keeps_all_that_settling_needs_live_past_the_longest_match() {
    let f = Fixture::default();
    f.beat(ALICE, BOB, DOTS);
    let id = f.challenge(ALICE, Terms { expires_in: i64::MAX, ..DOTS });
    f.wait(110 * DAY_SECONDS);
    let address = f.try_accept(BOB, &id).unwrap();
    f.play(&address, &SECOND_SEAT_TAKES_FOUR);
    f.wait(90 * DAY_SECONDS);

    let f = f.fork();
    f.arena.settle(&address_in(&f.env, &address.into()));
    // The instance, the challenge, two players and two lists.
    assert_eq!(days_left(&f), [10; 6]);
}

#[test]
fn challenging_renews_the_arena_the_lobby_and_the_creator() {
    let f = Fixture::default();
    f.challenge(ALICE, DOTS);
    f.wait(110 * DAY_SECONDS);
    let f = f.fork();
    f.challenge(ALICE, DOTS);
    let mut days = days_left(&f);
    days.sort_unstable();
    assert_eq!(days, [100, 100, 100, 119]);
}
