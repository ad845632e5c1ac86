//! Making, accepting and cancelling a challenge.

use dots_interface::arena::{Cancelled, Challenge, Challenged, Error, Game, MAX_STAKE, Stage, Started};
use dots_testkit::{DAY_SECONDS, assert_signed, constructor_refusal, ledger_entries, signers};
use soroban_sdk::testutils::Events;
use soroban_sdk::{BytesN, Event};
use testkit_contracts::arena::*;

#[test]
fn a_challenge_holds_its_terms_and_its_stake() {
    let f = Fixture::default();
    let id = f.challenge(ALICE, Terms { grid_size: None, ..DOTS });
    let creator = f.players[ALICE].clone();
    let event = Challenged {
        creator: creator.clone(),
        opponent: None,
        id: id.clone(),
        game: Game::Dots,
        stake: STAKE,
    };
    assert_eq!(
        f.env.events().all().filter_by_contract(&f.arena.address),
        [event.to_xdr(&f.env, &f.arena.address)]
    );

    let expected = Challenge {
        id: id.clone(),
        stage: Stage::Open,
        creator,
        creator_elo: 1500,
        opponent: None,
        game: Game::Dots,
        grid_size: Some(6),
        stake: STAKE,
        move_seconds: MOVE_SECONDS,
        expires_at: f.now() + DAY_SECONDS,
        creator_starts: true,
        match_address: None,
        rated: false,
        winner: None,
    };
    assert_eq!(f.arena.get_challenge(&id), expected);
    assert_eq!((f.wallet(ALICE), f.held(), f.credit(ALICE)), (FUNDS - STAKE, STAKE, 0));
}

#[test]
fn each_bad_term_has_its_own_error_and_changes_nothing() {
    let f = Fixture::default();
    let before = ledger_entries(&f.env);
    let cases = [
        (Terms { stake: -1, ..DOTS }, Error::NegativeStake),
        (Terms { stake: i128::MIN, ..DOTS }, Error::NegativeStake),
        (Terms { stake: MAX_STAKE + 1, ..DOTS }, Error::StakeTooLarge),
        (Terms { stake: i128::MAX, ..DOTS }, Error::StakeTooLarge),
        (Terms { move_seconds: 29, ..DOTS }, Error::InvalidClock),
        (Terms { move_seconds: 14 * 86_400 + 1, stake: 0, ..CONNECT_FOUR }, Error::InvalidClock),
        (Terms { grid_size: Some(0), ..DOTS }, Error::InvalidGridSize),
        (Terms { grid_size: Some(1), ..DOTS }, Error::InvalidGridSize),
        (Terms { grid_size: Some(33), ..DOTS }, Error::InvalidGridSize),
        (Terms { grid_size: Some(256 + 6), ..DOTS }, Error::InvalidGridSize),
        (Terms { grid_size: Some(6), ..CONNECT_FOUR }, Error::GridNotAllowed),
        (Terms { grid_size: Some(6), move_seconds: 77_761, ..DOTS }, Error::MatchTooLong),
        (Terms { move_seconds: 176_728, ..CONNECT_FOUR }, Error::MatchTooLong),
        (Terms { expires_in: 0, ..DOTS }, Error::InvalidExpiry),
        (Terms { expires_in: i64::MIN, ..DOTS }, Error::InvalidExpiry),
        (Terms { opponent: Some(ALICE), ..DOTS }, Error::SelfChallenge),
    ];
    for (terms, error) in cases {
        assert_eq!(f.try_challenge(ALICE, terms), refused(error), "{terms:?}");
    }
    assert_eq!(ledger_entries(&f.env), before);
}

#[test]
fn terms_at_the_limits_make_a_match() {
    let f = Fixture::default();
    for terms in [
        Terms { grid_size: Some(2), move_seconds: 30, ..DOTS },
        Terms { grid_size: Some(6), move_seconds: 77_760, ..DOTS },
        Terms { grid_size: Some(32), move_seconds: 14 * 86_400, stake: 0, expires_in: i64::MAX, ..DOTS },
    ] {
        let state = f.dots(&f.start(ALICE, BOB, terms)).get_state();
        assert_eq!((Some(state.grid_size), Some(state.grid_rows)), (terms.grid_size, terms.grid_size));
        assert_eq!(state.table.move_seconds, Some(terms.move_seconds));
    }
    let address = f.start(ALICE, BOB, Terms { move_seconds: 176_727, ..CONNECT_FOUR });
    assert_eq!(f.connect_four(&address).get_state().table.move_seconds, Some(176_727));
}

#[test]
fn accepting_deploys_a_ranked_match_from_the_pinned_code() {
    let f = Fixture::default();
    let (alice, bob) = (f.players[ALICE].clone(), f.players[BOB].clone());
    let id = f.challenge(ALICE, DOTS);
    let address = f.try_accept(BOB, &id).unwrap();
    let event = Started {
        creator: alice.clone(),
        opponent: bob.clone(),
        id: id.clone(),
        match_address: address.clone(),
        rated: true,
    };
    assert_eq!(
        f.env.events().all().filter_by_contract(&f.arena.address),
        [event.to_xdr(&f.env, &f.arena.address)]
    );

    let state = f.dots(&address).get_state();
    assert_eq!((state.turn, state.table.ranked), (alice, true));
    assert_eq!(state.deadline, Some(f.now() + u64::from(MOVE_SECONDS)));
    assert_eq!(address.executable(), Some(soroban_sdk::Executable::Wasm(f.arena.get_config().dots_wasm)));

    let challenge = f.arena.get_challenge(&id);
    assert_eq!(f.arena.get_match(&address), challenge);
    assert_eq!((challenge.stage, challenge.opponent), (Stage::Accepted, Some(bob)));
    assert_eq!(challenge.match_address, Some(address));
    assert_eq!((f.wallet(BOB), f.held()), (FUNDS - STAKE, 2 * STAKE));
}

#[test]
fn the_creator_may_let_the_opponent_start() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, Terms { creator_starts: Some(false), ..CONNECT_FOUR });
    let state = f.connect_four(&address).get_state();
    assert_eq!((state.turn, state.table.ranked), (f.players[BOB].clone(), true));
}

#[test]
fn each_wrong_acceptance_has_its_own_error() {
    let f = Fixture::default();
    let private = f.challenge(ALICE, Terms { opponent: Some(BOB), ..DOTS });
    let [cancelled, last_second, late] = [(); 3].map(|()| f.challenge(ALICE, DOTS));
    f.arena.cancel(&cancelled);

    assert_eq!(f.try_accept(BOB, &BytesN::from_array(&f.env, &[7; 32])), refused(Error::UnknownChallenge));
    assert_eq!(f.try_accept(ALICE, &late), refused(Error::OwnChallenge));
    assert_eq!(f.try_accept(ALICE, &private), refused(Error::OwnChallenge));
    assert_eq!(f.try_accept(CAROL, &private), refused(Error::NotInvited));
    assert_eq!(f.try_accept(BOB, &cancelled), refused(Error::ChallengeCancelled));
    f.try_accept(BOB, &private).unwrap();
    assert_eq!(f.try_accept(BOB, &private), refused(Error::ChallengeTaken));

    f.wait(DAY_SECONDS);
    f.try_accept(BOB, &last_second).unwrap();
    assert_eq!(f.try_accept(CAROL, &last_second), refused(Error::ChallengeTaken));
    f.wait(1);
    assert_eq!(f.try_accept(BOB, &late), refused(Error::ChallengeExpired));
    assert_eq!(f.arena.get_challenge(&late).stage, Stage::Expired);
    assert_eq!((f.wallet(BOB), f.wallet(CAROL)), (FUNDS - 2 * STAKE, FUNDS));
}

#[test]
fn only_the_creator_cancels_until_expiry_and_then_anyone() {
    let f = Fixture::default();
    let [early, late] = [(); 2].map(|()| f.challenge(ALICE, DOTS));
    f.wait(DAY_SECONDS);
    f.arena.cancel(&early);
    assert_signed(&f.players[ALICE], &f.arena.address, "cancel", (&early,));
    let event = Cancelled { creator: f.players[ALICE].clone(), id: early.clone() };
    assert_eq!(f.env.events().all(), [event.to_xdr(&f.env, &f.arena.address)]);

    f.env.set_auths(&[]);
    assert!(f.arena.try_cancel(&late).is_err());
    f.wait(1);
    f.arena.cancel(&late);
    assert_eq!(signers(&f.env), []);
    assert_eq!(f.arena.get_challenge(&late).stage, Stage::Cancelled);
    assert_eq!((f.credit(ALICE), f.held()), (2 * STAKE, 2 * STAKE));
}

#[test]
fn a_stake_comes_back_once_and_never_out_of_a_match() {
    let f = Fixture::default();
    let [cancelled, taken] = [(); 2].map(|()| f.challenge(ALICE, DOTS));
    f.arena.cancel(&cancelled);
    f.try_accept(BOB, &taken).unwrap();
    f.wait(2 * DAY_SECONDS);

    assert_eq!(f.arena.try_cancel(&cancelled), Err(Ok(Error::ChallengeCancelled)));
    assert_eq!(f.arena.try_cancel(&taken), Err(Ok(Error::ChallengeTaken)));
    assert_eq!(f.arena.try_cancel(&BytesN::from_array(&f.env, &[0; 32])), Err(Ok(Error::UnknownChallenge)));
    assert_eq!(f.credit(ALICE), STAKE);
}

#[test]
fn the_token_cannot_be_an_account() {
    let f = Fixture::default();
    let config = f.arena.get_config();
    let arguments = (&f.players[ALICE], config.dots_wasm, config.connect_four_wasm);
    assert_eq!(constructor_refusal(|| f.env.register(arena::Arena, arguments)), Error::InvalidToken as u32);
}
