//! Challenges that stake credit.

use arena::Error;
use soroban_sdk::IntoVal;
use testkit_contracts::arena::*;

fn with_credit(from_credit: i128) -> Terms {
    Terms { from_credit: Some(from_credit), ..DOTS }
}

#[test]
fn a_stake_comes_from_credit_and_the_wallet_as_named() {
    let f = Fixture::default();
    f.beat(ALICE, CAROL, DOTS);
    f.beat(BOB, CAROL, DOTS);
    let id = f.challenge(ALICE, with_credit(STAKE));
    assert_eq!((f.credit(ALICE), f.wallet(ALICE)), (STAKE, FUNDS - STAKE));

    let address = f.arena.accept_with_credit(f.sender(BOB), &id, &200);
    let arguments = (&f.players[BOB], &id, 200_i128).into_val(&f.env);
    f.assert_staked(&f.players[BOB], "accept_with_credit", arguments, STAKE - 200);
    assert_eq!((f.credit(BOB), f.wallet(BOB)), (2 * STAKE - 200, FUNDS - 2 * STAKE + 200));

    f.dots(&address).resign(f.sender(BOB));
    f.arena.settle(&address);
    assert_eq!((f.credit(ALICE), f.held()), (3 * STAKE, f.credit(ALICE) + f.credit(BOB)));
}

#[test]
fn the_part_from_credit_is_within_the_stake_and_the_credit() {
    let f = Fixture::default();
    f.beat(ALICE, CAROL, Terms { stake: 100, ..DOTS });
    let id = f.challenge(BOB, DOTS);
    for (amount, error) in
        [(-1, Error::InvalidAmount), (STAKE + 1, Error::InvalidAmount), (201, Error::CreditTooLow)]
    {
        assert_eq!(f.try_challenge(ALICE, with_credit(amount)), refused(error));
        assert_eq!(flatten(f.arena.try_accept_with_credit(f.sender(ALICE), &id, &amount)), refused(error));
    }
    f.challenge(ALICE, with_credit(200));
    assert_eq!(f.credit(ALICE), 0);
}
