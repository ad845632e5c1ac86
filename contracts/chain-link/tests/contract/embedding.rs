//! Another contract uses a few moves as a minigame.

use dots_interface::chain_link::*;
use dots_testkit::{Build, assert_signed};
use soroban_sdk::{Address, Env, Vec, contract, contractimpl, vec};
use testkit_contracts::chain_link::Fixture;

/// A door that opens to whoever clears five pieces of colour 0 in two moves.
#[contract]
pub struct Door;

#[contractimpl]
impl Door {
    pub fn __constructor(env: Env, chain_link: Address) {
        env.storage().instance().set(&(), &chain_link);
    }

    /// The door is the player, so the visitor's own run is not replaced.
    pub fn pick_lock(env: Env, visitor: Address, paths: Vec<Vec<(u32, u32)>>) -> bool {
        visitor.require_auth();
        let puzzle = ChainLinkClient::new(&env, &env.storage().instance().get(&()).unwrap());
        let door = env.current_contract_address();
        puzzle.start(&door, &Puzzle::Custom(lock(&env)));
        puzzle.link_many(&door, &paths).status == RunStatus::Won
    }
}

fn lock(env: &Env) -> Config {
    let goals = vec![env, (0, 5)];
    Config {
        width: 3,
        height: 3,
        adjacency: Adjacency::Four,
        mode: Mode::Colours(Colours { count: 4, loops: true, loop_refill: LoopRefill::SkipColour, goals }),
        move_limit: Some(2),
        on_stuck: OnStuck::End,
        board: Some(vec![env, 0, 0, 0, 1, 1, 2, 0, 0, 3]),
        seed: 0,
    }
}

fn opens_for_a_winner_only(build: Build) {
    let fixture = Fixture::new(build);
    let Fixture { env, client, alice } = &fixture;
    let door = DoorClient::new(env, &env.register(Door, (&client.address,)));
    let own_run = client.start(alice, &Puzzle::Numbers);
    let (top, bottom) = (fixture.path(&[(0, 0), (1, 0), (2, 0)]), fixture.path(&[(0, 2), (1, 2)]));

    assert!(!door.pick_lock(alice, &vec![env, bottom.clone()]));
    let solution = vec![env, top, bottom];
    assert!(door.pick_lock(alice, &solution));
    assert_signed(alice, &door.address, "pick_lock", (alice, solution));

    let result = client.get_run(&door.address);
    assert_eq!((result.moves, result.score), (2, 5));
    assert_eq!(client.get_run(alice), own_run);
}

#[test]
fn a_contract_embeds_a_minigame_and_reads_its_result() {
    opens_for_a_winner_only(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_contract_embeds_the_wasm() {
    opens_for_a_winner_only(Build::Wasm);
}
