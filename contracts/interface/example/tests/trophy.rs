use dots::testutils::{Match, Terms};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::{Address, BytesN, Env};
use trophy::{Trophy, TrophyClient, TrophyError};

fn trophy(env: &Env, dots_wasm: BytesN<32>) -> TrophyClient<'_> {
    TrophyClient::new(env, &env.register(Trophy, (dots_wasm,)))
}

#[test]
fn the_trophy_goes_to_the_winner() {
    let env = Env::default();
    let trophy = trophy(&env, Match::wasm_hash(&env));
    for (game, squares) in
        [(Match::won(&env), 4), (Match::finished_in_channel(&env), 4), (Match::timed_out(&env), 0)]
    {
        assert_eq!(trophy.engraving(&game.address), Some((game.players[0].clone(), squares)));
    }
}

#[test]
fn a_match_without_a_winner_has_no_engraving() {
    let env = Env::default();
    let trophy = trophy(&env, Match::wasm_hash(&env));
    assert_eq!(trophy.engraving(&Match::new(&env).address), None);
    assert_eq!(trophy.engraving(&Match::drawn(&env).address), None);
}

#[test]
fn other_code_is_refused_though_it_answers_as_a_match() {
    let env = Env::default();
    let trophy = trophy(&env, BytesN::from_array(&env, &[9; 32]));
    for address in [Match::won(&env).address, Address::generate(&env)] {
        assert_eq!(trophy.try_engraving(&address), Err(Ok(TrophyError::ForeignCode)));
    }
}

#[test]
fn an_unranked_match_is_refused() {
    let env = Env::default();
    let players = [Address::generate(&env), Address::generate(&env)];
    let game = Match::between(players, Terms { move_seconds: None, ranked: false });
    game.win();
    assert_eq!(
        trophy(&env, Match::wasm_hash(&env)).try_engraving(&game.address),
        Err(Ok(TrophyError::NotRanked))
    );
}
