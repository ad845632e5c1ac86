//! The arena that the `testutils` feature gives.

use arena::testutils::{Arena, FUNDS};
use dots_testkit::mainnet_env;

#[test]
fn its_matches_are_staked_and_settle_as_they_end() {
    let arena = Arena::new(&mainnet_env());
    let (dots, four) = (arena.dots(500), arena.connect_four(30));
    assert_eq!(arena.players.each_ref().map(|player| arena.token.balance(player)), [FUNDS - 530; 2]);

    dots.finish_in_channel();
    four.draw();
    arena.client.settle(&dots.address);
    arena.client.settle(&four.address);
    assert_eq!(arena.players.each_ref().map(|player| arena.client.get_balance(player)), [1_030, 30]);
    assert!(arena.client.try_withdraw(&arena.players[0]).is_err(), "nobody has authorised it");
}

#[test]
fn its_live_games_are_staked_from_budgets() {
    let arena = Arena::new(&mainnet_env());
    let (dots, four) = (arena.live_dots(500), arena.live_connect_four(30));
    dots.finish_in_channel();
    four.time_out();
    arena.client.settle(&dots.address);
    arena.client.settle(&four.address);
    let winner = &arena.players[0];
    assert_eq!((arena.client.get_balance(winner), arena.client.get_live_player(winner).budget), (1_030, 30));
}
