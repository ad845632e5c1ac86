//! The matches that the games' `testutils` features give.

use dots_interface::table::{ChannelClient, OutcomeClient, PoolClient, Reason, Status};
use dots_table::testutils::{ChannelGame, Game, Match};
use dots_testkit::mainnet_env;
use soroban_sdk::Executable;

#[track_caller]
fn assert_outcome<G: Game>(game: &Match<G>, status: Status, reason: Reason) {
    let env = game.address.env();
    let outcome = OutcomeClient::new(env, &game.address).get_outcome();
    let winner = (status == Status::Won).then(|| game.players[0].clone());
    assert_eq!((outcome.status, outcome.reason, outcome.winner), (status, reason, winner));
    assert_eq!(game.address.executable(), Some(Executable::Wasm(Match::<G>::wasm_hash(env))));
}

fn ends_each_way<G: Game>() {
    let env = mainnet_env();
    assert_outcome(&Match::<G>::new(&env), Status::NotStarted, Reason::NotOver);
    assert_outcome(&Match::<G>::won(&env), Status::Won, Reason::Played);
    assert_outcome(&Match::<G>::drawn(&env), Status::Drawn, Reason::Agreed);
    assert_outcome(&Match::<G>::timed_out(&env), Status::Won, Reason::Timeout);
}

fn finishes_in_a_channel<G: ChannelGame>() {
    let env = mainnet_env();
    let game = Match::<G>::finished_in_channel(&env);
    assert_outcome(&game, Status::Won, Reason::Played);
    assert!(ChannelClient::new(&env, &game.address).get_channel().domain.is_some());

    let pooled = Match::<G>::pooled(&env);
    pooled.finish_in_channel();
    assert_eq!(PoolClient::new(&env, &pooled.address).get_result(&1).winner, Some(pooled.players[0].clone()));
    assert_eq!(pooled.address.executable(), game.address.executable());
}

#[test]
fn each_game_ends_each_way() {
    ends_each_way::<dots::Dots>();
    ends_each_way::<connect_four::ConnectFour>();
    ends_each_way::<wild_dots::WildDots>();
    finishes_in_a_channel::<dots::Dots>();
    finishes_in_a_channel::<connect_four::ConnectFour>();
}

#[test]
fn the_tests_own_calls_still_need_authorisation() {
    let env = mainnet_env();
    dots::testutils::Match::won(&env);
    let game = dots::testutils::Match::new(&env);
    assert!(game.client.try_resign(&game.players[0]).is_err());
    game.client.mock_all_auths().resign(&game.players[0]);
    assert_eq!(dots_testkit::signers(&env), [game.players[0].clone()]);
}
