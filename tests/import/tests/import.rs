use imported_trophy::{Trophy, TrophyClient, TrophyError, dots};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::{Address, Env, String};

#[test]
fn a_match_of_the_released_wasm_is_played_and_read() {
    let env = Env::default();
    env.mock_all_auths();
    let (alice, bob) = (Address::generate(&env), Address::generate(&env));
    let hash = env.deployer().upload_contract_wasm(dots::WASM);
    let id = String::from_str(&env, "final");
    let address =
        env.register(dots::WASM, dots::Args::__constructor(&2, &alice, &bob, &id, &None, &None, &None));
    let game = dots::Client::new(&env, &address);
    let trophy = TrophyClient::new(&env, &env.register(Trophy, ()));

    assert_eq!(game.try_play(&bob, &(0, 0), &(1, 0)), Err(Ok(dots::Error::NotYourTurn)));
    let edges = [((0, 0), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (0, 1)), ((0, 1), (0, 0))];
    for ((from, to), player) in edges.iter().zip([&alice, &bob].into_iter().cycle()) {
        assert_eq!(trophy.winner(&address, &hash), None);
        game.play(player, from, to);
        assert_eq!(env.auths()[0].0, *player);
    }
    assert_eq!(trophy.winner(&address, &hash), Some(bob));
    assert_eq!(trophy.try_winner(&trophy.address, &hash), Err(Ok(TrophyError::ForeignCode)));
}

/// The macro must also read the other contracts' interfaces.
mod others {
    mod connect_four {
        soroban_sdk::contractimport!(file = "connect_four.wasm");
    }
    mod wild_dots {
        soroban_sdk::contractimport!(file = "wild_dots.wasm");
    }
    mod arena {
        soroban_sdk::contractimport!(file = "arena.wasm");
    }
    mod chain_link {
        soroban_sdk::contractimport!(file = "chain_link.wasm");
    }
}
