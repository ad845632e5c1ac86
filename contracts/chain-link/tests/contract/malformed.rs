//! Lists whose items have the wrong type or length, as a caller without the contract's types can send.

use dots_interface::chain_link::*;
use dots_testkit::Build;
use soroban_sdk::{Env, IntoVal, TryFromVal, Val, Vec, vec};
use testkit_contracts::chain_link::{Fixture, Path, TODAY};

/// A list that only claims to hold `T`s.
fn list_of<T: IntoVal<Env, Val> + TryFromVal<Env, Val>>(env: &Env, items: &[Val]) -> Vec<T> {
    Vec::try_from_val(env, &Vec::from_slice(env, items).to_val()).unwrap()
}

fn a_malformed_item_is_refused_by_name(build: Build) {
    let fixture = Fixture::new(build);
    let Fixture { env, client, alice } = &fixture;
    let sound = fixture.colours(2, &[0; 4]);
    client.start(alice, &Puzzle::Custom(sound.clone()));

    let not_pairs: [Val; 6] = [
        ().into_val(env),
        1_u32.into_val(env),
        (1_u32,).into_val(env),
        (1_u32, 0_u32, 0_u32).into_val(env),
        (1_u64, 0_u64).into_val(env),
        (1_u32, -1_i32).into_val(env),
    ];
    for item in not_pairs {
        let path: Path = list_of(env, &[(0_u32, 0_u32).into_val(env), item]);
        let paths = vec![env, path.clone()];
        fixture.assert_refused(Error::OffBoard, || client.try_check(alice, &path));
        fixture.assert_refused(Error::OffBoard, || client.try_link(alice, &path));
        fixture.assert_refused(Error::OffBoard, || client.try_link_many(alice, &paths));
        fixture.assert_refused(Error::OffBoard, || client.try_submit_daily(alice, &TODAY, &paths));

        let goals = list_of(env, &[item]);
        let mode =
            Mode::Colours(Colours { count: 4, loops: true, loop_refill: LoopRefill::AnyColour, goals });
        let puzzle = Puzzle::Custom(Config { mode, ..sound.clone() });
        fixture.assert_refused(Error::InvalidGoal, || client.try_start(alice, &puzzle));
    }

    let neither_paths_nor_pieces = [1_u64.into_val(env); 4];
    let paths = list_of(env, &neither_paths_nor_pieces);
    fixture.assert_refused(Error::InvalidBatch, || client.try_link_many(alice, &paths));
    fixture.assert_refused(Error::InvalidBatch, || client.try_submit_daily(alice, &TODAY, &paths));
    let puzzle = Puzzle::Custom(Config { board: Some(list_of(env, &neither_paths_nor_pieces)), ..sound });
    fixture.assert_refused(Error::InvalidBoard, || client.try_start(alice, &puzzle));
}

#[test]
fn a_malformed_item_is_refused_by_name_natively() {
    a_malformed_item_is_refused_by_name(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_malformed_item_is_refused_by_name_on_the_wasm() {
    a_malformed_item_is_refused_by_name(Build::Wasm);
}
