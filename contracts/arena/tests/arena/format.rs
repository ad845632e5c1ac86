//! `samples/entries-vN.txt` holds an arena's stored entries in format version N: a line for each, with
//! its storage, then its key and its value as XDR in hex.

use std::fmt::Write;
use std::rc::Rc;

use dots_interface::arena::{Error, Game, Rating, Stage};
use dots_testkit::ledger_entries;
use soroban_sdk::Bytes;
use soroban_sdk::xdr::{
    ContractDataDurability, ContractDataEntry, ContractExecutable, ExtensionPoint, LedgerEntry,
    LedgerEntryData, Limits, ReadXdr, ScAddress, ScVal, WriteXdr,
};
use testkit_contracts::arena::*;

const SAMPLE: &str = include_str!("../../samples/entries-v3.txt");
const SECOND_SAMPLE: &str = include_str!("../../samples/entries-v2.txt");
const FIRST_SAMPLE: &str = include_str!("../../samples/entries-v1.txt");
const FIRST_WASM: &[u8] = include_bytes!("../../../../tests/contracts/samples/arena-v1.wasm");

/// The calls that made the sample.
fn sample_story() -> Fixture {
    let f = Fixture::default();
    let played = f.start(ALICE, BOB, DOTS);
    f.play(&played, &SECOND_SEAT_TAKES_FOUR);
    f.arena.settle(&played);
    f.start(CAROL, ALICE, Terms { creator_starts: Some(false), ..CONNECT_FOUR });
    f.challenge(BOB, Terms { opponent: Some(CAROL), stake: 0, ..DOTS });
    f.challenge(BOB, Terms { grid_size: Some(8), stake: 70_000, ..DOTS });

    let f = f.keyed();
    let aborted = f.start_live([ALICE, BOB], DOTS);
    f.channel(&aborted).start_clock(f.sender(ALICE));
    f.wait(301);
    f.dots(&f.address(&aborted.table)).claim_timeout();
    f.arena.settle(&f.address(&aborted.table));
    f.start_live([CAROL, BOB], CONNECT_FOUR);
    f
}

fn dump(f: &Fixture) -> String {
    let hex = |value: &ScVal| {
        value.to_xdr(Limits::none()).unwrap().iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let mut text = String::new();
    for (entry, _) in ledger_entries(&f.env) {
        if let LedgerEntryData::ContractData(data) = &entry.data
            && data.contract == ScAddress::from(&f.arena.address)
        {
            writeln!(text, "{} {} {}", data.durability, hex(&data.key), hex(&data.val)).unwrap();
        }
    }
    text
}

/// An arena has no upgrade, so an earlier format is only ever read by the `code` that wrote it.
fn open_sample(sample: &str, code: Option<&[u8]>) -> Fixture {
    let f = Fixture::default();
    let code = code.map(|wasm| f.env.deployer().upload_contract_wasm(wasm).to_array());
    let value = |hex: &str| {
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        ScVal::from_xdr(bytes.collect::<Vec<u8>>(), Limits::none()).unwrap()
    };
    for line in sample.lines() {
        let [storage, key, val] = line.split(' ').collect::<Vec<&str>>()[..] else { panic!("{line}") };
        let mut val = value(val);
        if let (ScVal::ContractInstance(instance), Some(hash)) = (&mut val, code) {
            instance.executable = ContractExecutable::Wasm(hash.into());
        }
        let data = LedgerEntryData::ContractData(ContractDataEntry {
            ext: ExtensionPoint::V0,
            contract: (&f.arena.address).into(),
            key: value(key),
            durability: ContractDataDurability::variants()
                .into_iter()
                .find(|kind| kind.name() == storage)
                .unwrap(),
            val,
        });
        let entry = LedgerEntry { data, ..Default::default() };
        f.env.host().add_ledger_entry(&Rc::new(entry.to_key()), &Rc::new(entry), Some(100_000)).unwrap();
    }
    f
}

#[test]
fn the_same_calls_still_store_the_same_bytes() {
    let stored = dump(&sample_story());
    assert!(stored.lines().eq(SAMPLE.lines()), "the format changed; now stored:\n{stored}");
}

#[test]
fn each_sample_opens() {
    assert_holds_the_live_games(&open_sample(SAMPLE, None));
    assert_holds_the_story(&open_sample(SAMPLE, None));
    assert_holds_the_story(&open_sample(SECOND_SAMPLE, None));
    assert_holds_the_story(&open_sample(FIRST_SAMPLE, Some(FIRST_WASM)));
}

fn assert_holds_the_live_games(f: &Fixture) {
    let bob = f.live(BOB);
    assert_eq!(bob.key.unwrap().to_array(), live::pen(BOB).key());
    assert_eq!(
        (bob.budget, bob.limit, bob.starts, bob.games.len()),
        (live::BUDGET - STAKE, live::BUDGET, 2, 1)
    );
    let game = bob.games.first().unwrap();
    assert_eq!(
        (game.round, game.rated, game.terms.game, game.terms.stake),
        (1, true, Game::ConnectFour, STAKE)
    );
    let pool = f.arena.get_pool(&Game::Dots, &Some(3), &None, &None);
    assert_eq!((pool.size, pool.matches.first().unwrap().free_at), (1, Some(f.now() + 901)));
}

fn assert_holds_the_story(f: &Fixture) {
    let bob = f.arena.get_player(&f.players[BOB]);
    assert_eq!((bob.credit, bob.open_challenges), (2 * STAKE, 2));
    assert_eq!(bob.dots, Rating { elo: 1516, wins: 1, draws: 0, losses: 0 });

    let open = f.arena.get_lobby().first().unwrap();
    assert_eq!((open.grid_size, open.stake, open.creator_elo), (Some(8), 70_000, 1516));
    let matches = f.arena.get_matches(&f.players[ALICE], &None, &None);
    let matches: Vec<_> = matches.iter().map(|found| (found.game, found.stage, found.winner)).collect();
    let won_by_bob = (Game::Dots, Stage::Settled, Some(f.players[BOB].clone()));
    assert_eq!(matches, [(Game::ConnectFour, Stage::Accepted, None), won_by_bob]);
    assert_eq!(f.arena.get_top_chains(&3).first().unwrap().score, 4);
    assert_eq!(f.arena.get_top_ratings(&Game::Dots).len(), 2);
    assert!(!f.arena.get_match(&f.start(ALICE, BOB, DOTS)).rated);
}

#[test]
fn a_value_of_another_version_or_size_is_refused_by_name() {
    let f = open_sample(SAMPLE, None);
    let bob = &f.players[BOB];
    let stored: Bytes =
        f.env.as_contract(&f.arena.address, || f.env.storage().persistent().get(bob).unwrap());
    let mut next_version = stored.clone();
    next_version.set(0, 2);
    let oversized = Bytes::from_array(&f.env, &[1; 2_000]);
    for value in [next_version, stored.slice(..20), Bytes::new(&f.env), oversized] {
        f.env.as_contract(&f.arena.address, || f.env.storage().persistent().set(bob, &value));
        assert_eq!(f.arena.try_withdraw(bob), Err(Ok(Error::UnreadableEntry)));
    }
}
