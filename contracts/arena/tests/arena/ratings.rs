//! Elo, who is rated when, and the top lists.

use dots_interface::arena::{Error, Game, Place, Rating};
use dots_testkit::{Build, DAY_SECONDS};
use soroban_sdk::testutils::Ledger;
use soroban_sdk::xdr::ScAddress;
use testkit_contracts::arena::*;

fn listed(f: &Fixture, places: soroban_sdk::Vec<Place>) -> Vec<(usize, u32)> {
    let number = |place: &Place| f.players.iter().position(|player| *player == place.player).unwrap();
    places.iter().map(|place| (number(&place), place.score)).collect()
}

#[test]
fn each_game_has_its_own_rating_and_counts() {
    let f = Fixture::default();
    f.beat(ALICE, BOB, DOTS);
    f.beat(CAROL, ALICE, DOTS);
    f.beat(BOB, CAROL, CONNECT_FOUR);

    let alice = f.arena.get_player(&f.players[ALICE]);
    assert_eq!(alice.dots, Rating { elo: 1499, wins: 1, draws: 0, losses: 1 });
    assert_eq!(alice.connect_four, Rating { elo: 1500, wins: 0, draws: 0, losses: 0 });
    assert_eq!(listed(&f, f.arena.get_top_ratings(&Game::Dots)), [(CAROL, 1517), (ALICE, 1499), (BOB, 1484)]);
    assert_eq!(listed(&f, f.arena.get_top_ratings(&Game::ConnectFour)), [(BOB, 1516), (CAROL, 1484)]);
    assert_eq!(f.arena.get_challenge(&f.challenge(CAROL, DOTS)).creator_elo, 1517);
}

#[test]
fn a_pair_is_rated_once_a_day_whoever_challenges_in_whichever_game() {
    let f = Fixture::default();
    let rated = |winner, loser, terms| f.arena.get_match(&f.beat(winner, loser, terms)).rated;
    assert!(rated(ALICE, BOB, DOTS));
    assert!(!rated(BOB, ALICE, CONNECT_FOUR));
    f.wait(DAY_SECONDS - 1);
    assert!(!rated(ALICE, BOB, DOTS));
    assert_eq!((f.elo(ALICE, Game::Dots), f.elo(BOB, Game::ConnectFour)), (1516, 1500));
    assert_eq!((f.credit(ALICE), f.credit(BOB)), (4 * STAKE, 2 * STAKE));

    f.wait(1);
    assert!(rated(ALICE, BOB, DOTS));
    assert!(rated(ALICE, CAROL, DOTS));
    f.wait(30 * DAY_SECONDS);
    assert!(rated(ALICE, BOB, DOTS));
}

#[test]
fn the_day_is_measured_in_time_even_if_ledgers_close_faster() {
    let f = Fixture::default();
    f.beat(ALICE, BOB, DOTS);
    f.env.ledger().set_sequence_number(f.env.ledger().sequence() + 5 * 17_280);
    assert!(!f.arena.get_match(&f.beat(ALICE, BOB, DOTS)).rated);
}

#[test]
fn a_loser_cannot_unrate_a_match_by_settling_another_first() {
    let f = Fixture::default();
    let first = f.start(ALICE, BOB, DOTS);
    f.beat(BOB, ALICE, DOTS);
    f.dots(&first).resign(f.sender(BOB));
    f.arena.settle(&first);
    assert_eq!(f.elo(ALICE, Game::Dots), 1516);
}

#[test]
fn the_order_of_settling_changes_no_rating() {
    let played = Fixture::with(Build::Native, 4);
    played.beat(ALICE, 3, DOTS);
    let matches = [(ALICE, BOB), (CAROL, ALICE), (BOB, CAROL)].map(|(winner, loser)| {
        let address = played.start(winner, loser, DOTS);
        played.dots(&address).resign(played.sender(loser));
        ScAddress::from(&address)
    });
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let f = played.fork();
        for index in order {
            f.arena.settle(&address_in(&f.env, &matches[index]));
        }
        let elos = [ALICE, BOB, CAROL].map(|player| f.elo(player, Game::Dots));
        assert_eq!(elos, [1516 + 15 - 17, 1500 - 15 + 16, 1500 + 17 - 16], "{order:?}");
    }
}

#[test]
fn an_unlisted_winner_takes_the_place_of_the_player_they_pass() {
    let full = Fixture::with(Build::Native, 20);
    for winner in 0..10 {
        full.beat(winner, 10 + winner, DOTS);
    }
    let (listed_loser, unlisted_winner) = (3, 10);
    for (creator, opponent) in [(listed_loser, unlisted_winner), (unlisted_winner, listed_loser)] {
        let f = full.fork();
        let address = f.start(creator, opponent, DOTS);
        f.dots(&address).resign(f.sender(listed_loser));
        f.arena.settle(&address);

        assert_eq!(f.elo(listed_loser, Game::Dots), 1499);
        let leaders = [0, 1, 2, 4, 5, 6, 7, 8, 9].map(|player| (player, 1516));
        let top = listed(&f, f.arena.get_top_ratings(&Game::Dots));
        assert_eq!((&top[..9], top[9]), (&leaders[..], (unlisted_winner, 1501)));
    }
}

#[test]
fn chains_count_by_grid_from_rated_matches_played_out() {
    let f = Fixture::default();
    let played_out = |creator, opponent, terms, lines: &[Line]| {
        let address = f.start(creator, opponent, terms);
        f.play(&address, lines);
        f.arena.settle(&address);
    };
    played_out(ALICE, BOB, DOTS, &SECOND_SEAT_TAKES_FOUR);
    played_out(BOB, ALICE, DOTS, &SECOND_SEAT_TAKES_FOUR);
    let resigned = f.start(ALICE, CAROL, DOTS);
    f.play(&resigned, &SECOND_SEAT_TAKES_FOUR[..11]);
    f.dots(&resigned).resign(f.sender(ALICE));
    f.arena.settle(&resigned);
    assert_eq!(listed(&f, f.arena.get_top_chains(&3)), [(BOB, 4)]);

    f.wait(DAY_SECONDS);
    played_out(BOB, ALICE, DOTS, &SECOND_SEAT_TAKES_FOUR);
    let one_square = [((0, 0), (1, 0)), ((0, 1), (1, 1)), ((0, 0), (0, 1)), ((1, 0), (1, 1))];
    played_out(BOB, CAROL, Terms { grid_size: Some(2), ..DOTS }, &one_square);
    assert_eq!(listed(&f, f.arena.get_top_chains(&3)), [(BOB, 4), (ALICE, 4)]);
    assert_eq!(listed(&f, f.arena.get_top_chains(&2)), [(CAROL, 1)]);
    assert!(f.arena.get_top_chains(&32).is_empty());
    assert_eq!(f.arena.try_get_top_chains(&33), Err(Ok(Error::InvalidGridSize)));
}
