//! The lobby, and the pages of a player's challenges and matches.

use dots_interface::arena::{Challenge, Error, Stage};
use dots_testkit::DAY_SECONDS;
use soroban_sdk::xdr::{Limits, ScVal, WriteXdr};
use testkit_contracts::arena::*;

const MOST_RESULT_BYTES: usize = 16 * 1024;

fn ids(challenges: &soroban_sdk::Vec<Challenge>) -> Vec<Id> {
    challenges.iter().map(|challenge| challenge.id).collect()
}

fn result_bytes(challenges: &soroban_sdk::Vec<Challenge>) -> usize {
    ScVal::from(challenges).to_xdr(Limits::none()).unwrap().len()
}

#[test]
fn the_lobby_shows_only_what_anyone_can_accept() {
    let f = Fixture::default();
    let lasting = Terms { expires_in: i64::MAX, ..DOTS };
    let older = f.challenge(ALICE, lasting);
    f.challenge(ALICE, DOTS);
    f.challenge(ALICE, Terms { opponent: Some(BOB), ..lasting });
    f.arena.cancel(&f.challenge(BOB, lasting));
    f.start(BOB, CAROL, lasting);
    let newer = f.challenge(CAROL, lasting);
    f.wait(DAY_SECONDS + 1);
    assert_eq!(ids(&f.arena.get_lobby()), [newer, older]);
}

#[test]
fn a_flooded_lobby_locks_nobody_out_and_loses_no_challenge() {
    let f = Fixture::default();
    let [accepted, cancelled] = [(); 2].map(|()| f.challenge(ALICE, DOTS));
    let flood: Vec<Id> = (0..32).map(|_| f.challenge(CAROL, CONNECT_FOUR)).collect();
    let lobby = f.arena.get_lobby();
    assert_eq!(ids(&lobby), flood.into_iter().rev().collect::<Vec<Id>>());
    assert!(result_bytes(&lobby) < MOST_RESULT_BYTES);

    f.try_accept(BOB, &accepted).unwrap();
    f.arena.cancel(&cancelled);
    let fresh = f.challenge(BOB, DOTS);
    assert_eq!(ids(&f.arena.get_lobby())[0], fresh);
    let stages: Vec<Stage> =
        f.arena.get_challenges(&f.players[ALICE], &None, &None).iter().map(|found| found.stage).collect();
    assert_eq!(stages, [Stage::Accepted, Stage::Cancelled]);
}

#[test]
fn challenges_are_paged_oldest_first() {
    let f = Fixture::default();
    let made: Vec<Id> = (0..23).map(|_| f.challenge(ALICE, DOTS)).collect();
    let page = |start, limit| ids(&f.arena.get_challenges(&f.players[ALICE], &start, &limit));
    assert_eq!(page(None, None), made[..20]);
    assert_eq!(page(Some(1), Some(u32::MAX)), made[1..21]);
    assert_eq!(page(Some(20), None), made[20..]);
    assert_eq!(page(Some(3), Some(2)), made[3..5]);
    assert!(page(Some(u32::MAX), None).is_empty());
    assert!(page(None, Some(0)).is_empty());
}

#[test]
fn matches_are_paged_newest_first_on_either_side() {
    let f = Fixture::default();
    let sides = [(ALICE, BOB), (CAROL, ALICE), (BOB, CAROL)].into_iter().cycle();
    let played =
        sides.take(33).map(|(winner, loser)| f.arena.get_match(&f.beat(winner, loser, CONNECT_FOUR)));
    let alice = &f.players[ALICE];
    let (mut hers, others): (Vec<Challenge>, Vec<Challenge>) =
        played.partition(|found| found.creator == *alice || found.opponent.as_ref() == Some(alice));
    hers.reverse();

    let first = f.arena.get_matches(alice, &None, &Some(99));
    let second = f.arena.get_matches(alice, &first.last().unwrap().match_address, &None);
    assert_eq!((first.len(), f.arena.get_player(alice).matches), (20, 22));
    assert_eq!(first.iter().chain(second.iter()).collect::<Vec<Challenge>>(), hers);
    assert!(result_bytes(&first) < MOST_RESULT_BYTES);
    assert_eq!(f.arena.get_matches(alice, &None, &Some(1)).len(), 1);
    assert!(f.arena.get_matches(alice, &hers[21].match_address, &None).is_empty());

    assert_eq!(f.arena.try_get_matches(alice, &others[0].match_address, &None), Err(Ok(Error::NotInMatch)));
    assert_eq!(f.arena.try_get_matches(alice, &Some(alice.clone()), &None), Err(Ok(Error::ForeignMatch)));
}

#[test]
fn an_invitation_writes_nothing_in_the_invited_players_name() {
    let f = Fixture::default();
    let before = f.arena.get_player(&f.players[BOB]);
    f.challenge(ALICE, Terms { opponent: Some(BOB), ..DOTS });
    assert_eq!(f.arena.get_player(&f.players[BOB]), before);
}
