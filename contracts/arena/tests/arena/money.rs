//! Who signs for each transfer, and what the token's refusals do.

use dots_interface::arena::{Error, Game, MAX_STAKE, Stage, Withdrawn};
use dots_interface::table::OfferKind;
use dots_testkit::assert_signed;
use soroban_sdk::testutils::{Address as _, Events};
use soroban_sdk::{Address, Event, IntoVal};
use testkit_contracts::arena::*;

fn challenge(f: &Fixture, creator: usize, stake: i128) -> Attempt<Id> {
    f.try_challenge(creator, Terms { stake, ..DOTS })
}

/// Alice and Bob stake, agree a draw, and leave it unsettled.
fn drawn_match(f: &Fixture) -> Address {
    let address = f.try_accept(BOB, &challenge(f, ALICE, STAKE).unwrap()).unwrap();
    f.dots(&address).offer(f.sender(ALICE), &OfferKind::Draw);
    f.dots(&address).accept(f.sender(BOB), &OfferKind::Draw, &None);
    address
}

#[test]
fn a_withdrawal_pays_the_whole_credit_once() {
    let f = Fixture::default();
    f.arena.settle(&drawn_match(&f));
    f.arena.cancel(&challenge(&f, ALICE, 7).unwrap());
    assert_eq!(f.try_withdraw(ALICE), Ok(STAKE + 7));
    let event = Withdrawn { player: f.players[ALICE].clone(), amount: STAKE + 7 };
    assert_eq!(
        f.env.events().all().filter_by_contract(&f.arena.address),
        [event.to_xdr(&f.env, &f.arena.address)]
    );

    assert_eq!(f.try_withdraw(ALICE), refused(Error::NoCredit));
    assert_eq!(f.try_withdraw(CAROL), refused(Error::NoCredit));
    assert_eq!((f.wallet(ALICE), f.held()), (FUNDS, STAKE));
}

#[test]
fn nothing_moves_without_the_players_signature() {
    let f = Fixture::default();
    f.arena.settle(&drawn_match(&f));
    let id = challenge(&f, ALICE, 0).unwrap();
    f.env.set_auths(&[]);
    let (alice, bob) = (&f.players[ALICE], &f.players[BOB]);
    let unsigned = Some(Err(soroban_sdk::InvokeError::Abort));
    assert_eq!(f.arena.try_withdraw(alice).err(), unsigned);
    assert_eq!(f.arena.try_accept(bob, &id).err(), unsigned);
    assert_eq!(
        f.arena.try_challenge(alice, &Game::Dots, &0, &60, &u64::MAX, &None, &None, &None).err(),
        unsigned
    );
}

#[test]
fn without_a_trustline_one_can_play_only_for_free() {
    let mut f = Fixture::default();
    let dave = f.add_player();
    let staked = challenge(&f, ALICE, STAKE).unwrap();
    assert_eq!(challenge(&f, dave, STAKE), Err(NO_TRUSTLINE));
    assert_eq!(f.try_accept(dave, &staked), Err(NO_TRUSTLINE));
    assert_eq!(f.arena.get_challenge(&staked).stage, Stage::Open);

    f.try_accept(dave, &challenge(&f, ALICE, 0).unwrap()).unwrap();
    f.try_accept(BOB, &challenge(&f, dave, 0).unwrap()).unwrap();
    assert_eq!(f.arena.get_player(&f.players[dave]).matches, 2);
}

#[test]
fn the_poor_and_the_frozen_cannot_stake_and_leave_the_challenge_open() {
    let f = Fixture::default();
    assert_eq!(challenge(&f, ALICE, FUNDS + 1), Err(TOO_POOR));
    let id = challenge(&f, ALICE, FUNDS).unwrap();
    f.token.burn(&f.players[BOB], &1);
    assert_eq!(f.try_accept(BOB, &id), Err(TOO_POOR));

    f.set_frozen(&f.players[CAROL], true);
    assert_eq!(challenge(&f, CAROL, STAKE), Err(FROZEN));
    assert_eq!(f.try_accept(CAROL, &id), Err(FROZEN));
    f.set_frozen(&f.players[CAROL], false);
    f.try_accept(CAROL, &id).unwrap();
    assert_eq!((f.held(), f.arena.get_player(&f.players[BOB]).matches), (2 * FUNDS, 0));
}

#[test]
fn a_frozen_player_blocks_nobody_and_keeps_the_credit() {
    let f = Fixture::default();
    let address = drawn_match(&f);
    f.set_frozen(&f.players[BOB], true);
    f.arena.settle(&address);
    assert_eq!(f.try_withdraw(BOB), Err(FROZEN));
    assert_eq!(f.try_withdraw(ALICE), Ok(STAKE));

    f.set_frozen(&f.players[BOB], false);
    assert_eq!(f.try_withdraw(BOB), Ok(STAKE));
    assert_eq!((f.wallet(BOB), f.held()), (FUNDS, 0));
}

#[test]
fn a_player_who_drops_the_trustline_blocks_nobody_and_keeps_the_credit() {
    let f = Fixture::default();
    let address = drawn_match(&f);
    f.token.burn(&f.players[BOB], &(FUNDS - STAKE));
    let f = f.fork_without_trustline(BOB);
    f.arena.settle(&address_in(&f.env, &address.into()));
    assert_eq!(f.try_withdraw(BOB), Err(NO_TRUSTLINE));
    assert_eq!(f.try_withdraw(ALICE), Ok(STAKE));

    f.token.trust(&f.players[BOB]);
    assert_eq!(f.try_withdraw(BOB), Ok(STAKE));
}

#[test]
fn an_issuer_can_freeze_or_claw_back_the_arenas_own_balance() {
    let f = Fixture::default();
    let address = drawn_match(&f);
    f.set_frozen(&f.arena.address, true);
    f.arena.settle(&address);
    assert_eq!(f.try_withdraw(ALICE), Err(FROZEN));

    f.set_frozen(&f.arena.address, false);
    f.token.clawback(&f.arena.address, &1);
    assert_eq!(f.try_withdraw(ALICE), Ok(STAKE));
    assert_eq!(f.try_withdraw(BOB), Err(TOO_POOR));
    f.token.mint(&f.arena.address, &1);
    assert_eq!(f.try_withdraw(BOB), Ok(STAKE));
}

#[test]
fn contracts_can_play_for_the_largest_stake() {
    let f = Fixture::default();
    let [one, two] = [(); 2].map(|()| Address::generate(&f.env));
    f.token.mint(&one, &MAX_STAKE);
    f.token.mint(&two, &MAX_STAKE);
    let id =
        f.arena.challenge(&one, &Game::Dots, &MAX_STAKE, &60, &u64::MAX, &None, &Some(two.clone()), &None);
    let unset = None::<u32>;
    let terms = (&one, Game::Dots, MAX_STAKE, 60_u32, u64::MAX, unset, &two, unset);
    f.assert_staked(&one, "challenge", terms.into_val(&f.env), MAX_STAKE);
    let address = f.arena.accept(&two, &id);
    f.assert_staked(&two, "accept", (&two, &id).into_val(&f.env), MAX_STAKE);
    f.dots(&address).resign(&one);
    f.arena.settle(&address);
    assert_eq!(f.arena.withdraw(&two), 2 * MAX_STAKE);
    assert_signed(&two, &f.arena.address, "withdraw", (&two,));
    assert_eq!(f.arena.get_top_ratings(&Game::Dots).first().unwrap().player, two);
}
