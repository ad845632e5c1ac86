//! Who is credited for each way that a match can end.

use dots_interface::arena::{Error, Game, Settled, Stage};
use dots_interface::table::OfferKind;
use dots_testkit::signers;
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::testutils::Events;
use soroban_sdk::{Event, String};
use testkit_contracts::arena::*;

#[test]
fn the_winner_is_credited_both_stakes_and_nothing_is_transferred() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, DOTS);
    f.play(&address, &SECOND_SEAT_TAKES_FOUR);
    f.arena.settle(&address);
    assert_eq!(signers(&f.env), []);
    let winner = Some(f.players[BOB].clone());
    let event = Settled {
        match_address: address.clone(),
        winner: winner.clone(),
        rated: true,
        creator_elo: 1484,
        opponent_elo: 1516,
    };
    assert_eq!(f.env.events().all(), [event.to_xdr(&f.env, &f.arena.address)]);

    assert_eq!((f.credit(ALICE), f.credit(BOB), f.held()), (0, 2 * STAKE, 2 * STAKE));
    let settled = f.arena.get_match(&address);
    assert_eq!((settled.stage, settled.winner), (Stage::Settled, winner));
}

#[test]
fn the_winner_is_found_by_address_whoever_started() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, Terms { creator_starts: Some(false), ..CONNECT_FOUR });
    for (player, column) in [BOB, ALICE].into_iter().cycle().zip([0, 1, 0, 1, 0, 1, 0]) {
        f.connect_four(&address).drop_piece(f.sender(player), &column, &None);
    }
    f.arena.settle(&address);
    assert_eq!((f.credit(ALICE), f.credit(BOB)), (0, 2 * STAKE));
    assert_eq!((f.elo(BOB, Game::ConnectFour), f.elo(BOB, Game::Dots)), (1516, 1500));
}

#[test]
fn a_loser_who_walks_away_cannot_hold_the_stake() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, DOTS);
    f.play(&address, &SECOND_SEAT_TAKES_FOUR[..3]);
    f.wait(u64::from(MOVE_SECONDS) + 1);
    f.env.set_auths(&[]);
    assert_eq!(f.arena.try_settle(&address), Err(Ok(Error::MatchUnfinished)));
    f.dots(&address).claim_timeout();
    f.arena.settle(&address);
    assert_eq!((f.credit(ALICE), f.credit(BOB)), (2 * STAKE, 0));
}

#[test]
fn a_draw_refunds_both_and_is_rated() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, DOTS);
    f.dots(&address).offer(f.sender(ALICE), &OfferKind::Draw);
    f.dots(&address).accept(f.sender(BOB), &OfferKind::Draw, &None);
    f.arena.settle(&address);
    for player in [ALICE, BOB] {
        let account = f.arena.get_player(&f.players[player]);
        assert_eq!((account.credit, account.dots.draws, account.dots.elo), (STAKE, 1, 1500));
    }
    assert_eq!(f.arena.get_match(&address).winner, None);
}

#[test]
fn an_abort_refunds_both_and_is_not_rated() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, DOTS);
    f.play(&address, &SECOND_SEAT_TAKES_FOUR[..1]);
    f.wait(u64::from(MOVE_SECONDS) + 1);
    f.dots(&address).claim_timeout();
    f.arena.settle(&address);
    for player in [ALICE, BOB] {
        let account = f.arena.get_player(&f.players[player]);
        assert_eq!((account.credit, account.dots), (STAKE, f.arena.get_player(&f.players[CAROL]).dots));
    }
    assert!(!f.arena.get_match(&address).rated);
    assert!(f.arena.get_top_ratings(&Game::Dots).is_empty());
}

#[test]
fn a_match_settles_only_when_over_and_only_once() {
    let f = Fixture::default();
    let address = f.start(ALICE, BOB, DOTS);
    assert_eq!(f.arena.try_settle(&address), Err(Ok(Error::MatchUnfinished)));
    f.dots(&address).resign(f.sender(BOB));
    f.arena.settle(&address);
    assert_eq!(f.arena.try_settle(&address), Err(Ok(Error::AlreadySettled)));
    assert_eq!(f.credit(ALICE), 2 * STAKE);
}

#[test]
fn an_ended_match_cannot_be_reopened_before_it_is_settled() {
    let f = Fixture::default();
    let game = f.connect_four(&f.start(ALICE, BOB, CONNECT_FOUR));
    game.resign(f.sender(BOB));
    let ranked = dots_interface::connect_four::Error::RankedMatch;
    assert_eq!(game.try_offer(f.sender(BOB), &OfferKind::Rematch), Err(Ok(ranked)));
    assert_eq!(game.try_reset_game(f.sender(BOB)), Err(Ok(ranked)));
}

#[test]
fn only_this_arenas_matches_settle() {
    let f = Fixture::default();
    let (alice, bob) = (&f.players[ALICE], &f.players[BOB]);
    let name = String::from_str(&f.env, "arena");
    let look_alike =
        f.env.register(dots::Dots, (3_u32, alice, bob, name, None::<u32>, Some(60_u32), Some(true)));
    f.dots(&look_alike).resign(bob);
    let not_accepted = AddressPayload::ContractIdHash(f.challenge(ALICE, DOTS)).to_address(&f.env);

    for address in [&look_alike, &not_accepted, alice, &f.token.address, &f.arena.address] {
        assert_eq!(f.arena.try_settle(address), Err(Ok(Error::ForeignMatch)));
        assert_eq!(f.arena.try_get_match(address), Err(Ok(Error::ForeignMatch)));
    }
}

#[test]
fn a_settled_match_names_its_winner_whoever_challenged() {
    let f = Fixture::default();
    for (winner, loser) in [(ALICE, BOB), (BOB, ALICE)] {
        let address = f.start(ALICE, BOB, DOTS);
        f.dots(&address).resign(f.sender(loser));
        f.arena.settle(&address);
        assert_eq!(f.arena.get_match(&address).winner, Some(f.players[winner].clone()));
    }
}
