//! Starting a live game.

use arena::Error;
use dots_interface::arena::{Game, LiveGame, LiveStarted, MAX_STAKE};
use dots_interface::table::Stage;
use dots_table_rules::Refusal;
use dots_testkit::Build;
use soroban_sdk::testutils::{Address as _, Ledger};
use soroban_sdk::{Address, InvokeError};
use testkit_contracts::arena::live::{BUDGET, LIVE_MOVE_SECONDS, Offer, pen};
use testkit_contracts::arena::*;

#[test]
fn a_start_takes_both_stakes_and_seats_the_players_with_their_keys() {
    let f = Fixture::default().keyed();
    let round = f.start_live([BOB, ALICE], DOTS);
    let (match_address, [player_two, player_one]) =
        (f.address(&round.table), [ALICE, BOB].map(|at| f.players[at].clone()));
    f.assert_announced(&LiveStarted {
        player_one,
        player_two,
        match_address: match_address.clone(),
        round: 1,
        rated: true,
    });

    let (state, channel) = (f.dots(&match_address).get_state(), f.channel(&round).get_channel());
    assert_eq!((&state.turn, state.table.move_seconds), (&f.players[BOB], Some(LIVE_MOVE_SECONDS)));
    assert_eq!((channel.stage, channel.key_two.unwrap().to_array()), (Stage::Open, pen(ALICE).key()));
    let terms = f.live_terms(&round.offer);
    let game = LiveGame { match_address, round: 1, terms, rated: true, settled: false, winner: None };
    assert_eq!(f.arena.get_live_game(&game.match_address, &1), game);
    for player in [ALICE, BOB] {
        let live = f.live(player);
        assert_eq!(
            (live.budget, live.starts, live.games),
            (BUDGET - STAKE, 1, soroban_sdk::vec![&f.env, game.clone()])
        );
    }
}

#[test]
fn a_live_game_is_no_challenge_and_its_match_shows_no_ranked_result() {
    let f = Fixture::default().keyed();
    let round = f.start_live([ALICE, BOB], DOTS);
    let (address, alice) = (f.address(&round.table), &f.players[ALICE]);
    assert_eq!(flatten(f.arena.try_get_match(&address)), refused(Error::ForeignMatch));
    assert_eq!(
        (f.arena.get_player(alice).unsettled_matches, f.arena.get_matches(alice, &None, &None).len()),
        (0, 0)
    );
    assert!(!f.dots(&address).get_state().table.ranked);
}

#[test]
fn unsound_terms_are_refused_by_name() {
    let f = Fixture::default().keyed();
    let (table, sound) = (f.add_match(DOTS), f.offer([ALICE, BOB], DOTS));
    for (offer, error) in [
        (Offer { stake: -1, ..sound }, Error::NegativeStake),
        (Offer { stake: MAX_STAKE + 1, ..sound }, Error::StakeTooLarge),
        (Offer { stake: BUDGET + 1, ..sound }, Error::BudgetTooLow),
        (Offer { grid_size: Some(33), ..sound }, Error::InvalidGridSize),
        (Offer { game: Game::ConnectFour, ..sound }, Error::GridNotAllowed),
        (Offer { grid_size: Some(4), ..sound }, Error::WrongBoard),
        (Offer { game: Game::ConnectFour, grid_size: None, ..sound }, Error::WrongBoard),
        (Offer { players: [ALICE; 2], pens: [ALICE; 2], ..sound }, Error::SelfChallenge),
        (Offer { move_seconds: 29, ..sound }, Error::InvalidLiveClock),
        (Offer { move_seconds: 301, ..sound }, Error::InvalidLiveClock),
        (Offer { game_seconds: 180, ..sound }, Error::InvalidGameClock),
        (Offer { stake: 0, increment_seconds: 2, ..sound }, Error::InvalidGameClock),
        (Offer { expires_at: f.now() - 1, ..sound }, Error::TermsExpired),
        (Offer { pens: [ALICE, CAROL], ..sound }, Error::UnknownKey),
        (Offer { starts: [0, 1], ..sound }, Error::StaleTerms),
    ] {
        assert_eq!(f.try_start(offer, &table).map(drop), refused(error), "{offer:?}");
    }
    for foreign in [f.start(ALICE, BOB, DOTS), f.players[ALICE].clone()] {
        assert_eq!(f.try_start(sound, &foreign.into()).map(drop), refused(Error::ForeignMatch));
    }
    assert_eq!((f.live(ALICE).budget, f.live(ALICE).starts), (BUDGET, 0));

    let blitz = Offer { stake: 0, game_seconds: 180, increment_seconds: 2, expires_at: f.now(), ..sound };
    f.try_start(blitz, &table).unwrap();
    assert_eq!(f.live(BOB).games.first().unwrap().terms, f.live_terms(&blitz));
}

#[test]
fn two_players_with_one_key_are_not_seated() {
    let f = Fixture::default().keyed();
    f.try_set_key(BOB, ALICE, 0, BUDGET).unwrap();
    let offer = Offer { pens: [ALICE; 2], ..f.offer([ALICE, BOB], DOTS) };
    assert_eq!(f.try_start(offer, &f.add_match(DOTS)).map(drop), Err(Failure::Match(Refusal::InvalidKey)));
}

fn signatures_bind_every_term(build: Build) {
    let mut f = Fixture::with(build, 3).keyed();
    f.try_set_key(CAROL, BOB, 0, BUDGET).unwrap();
    let table = f.address(&f.add_match(DOTS));
    let offer = Offer { stake: 0, game_seconds: 180, ..f.offer([ALICE, BOB], DOTS) };
    let [one, two] = f.sign_offer(&offer);

    let mut others = Vec::from(
        [
            Offer { players: [ALICE, CAROL], ..offer },
            Offer { players: [BOB, ALICE], ..offer },
            Offer { starts: [1, 0], ..offer },
            Offer { starts: [0, 1], ..offer },
            Offer { grid_size: Some(4), ..offer },
            Offer { stake: 1, ..offer },
            Offer { move_seconds: 30, ..offer },
            Offer { game_seconds: 60, ..offer },
            Offer { increment_seconds: 1, ..offer },
            Offer { expires_at: u64::MAX, ..offer },
        ]
        .map(|other| f.sign_offer(&other)),
    );
    let network = f.env.ledger().network_id().to_array();
    f.env.ledger().set_network_id([9; 32]);
    others.push(f.sign_offer(&offer));
    f.env.ledger().set_network_id(network);
    let arena = std::mem::replace(&mut f.arena.address, Address::generate(&f.env));
    others.push(f.sign_offer(&offer));
    f.arena.address = arena;
    others.push([two.clone(), one.clone()]);

    let terms = f.live_terms(&offer);
    for [other_one, other_two] in &others {
        for (one, two) in [(other_one, &two), (&one, other_two)] {
            assert_eq!(f.arena.try_start(&terms, &table, one, two), Err(Err(InvokeError::Abort)));
        }
    }
    assert_eq!(f.arena.start(&terms, &table, &one, &two), 1);
}

#[test]
fn signatures_bind_every_term_natively() {
    signatures_bind_every_term(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn signatures_bind_every_term_on_the_wasm() {
    signatures_bind_every_term(Build::Wasm);
}

#[test]
fn of_several_signed_offers_one_starts_once() {
    let f = Fixture::default().keyed();
    let tables = [f.add_match(DOTS), f.add_match(DOTS)];
    let [with_bob, with_carol] = [[ALICE, BOB], [CAROL, ALICE]].map(|players| f.offer(players, DOTS));
    f.try_finish(&f.try_start(with_bob, &tables[0]).unwrap()).unwrap();
    f.try_revoke_key(ALICE).unwrap();
    f.try_set_key(ALICE, ALICE, BUDGET, 0).unwrap();
    for offer in [with_bob, with_carol] {
        for table in &tables {
            assert_eq!(f.try_start(offer, table).map(drop), refused(Error::StaleTerms));
        }
    }
}

#[test]
fn the_loser_of_a_race_for_one_match_takes_another_with_the_same_signatures() {
    let f = Fixture::with(Build::Native, 4).keyed();
    let tables = [f.add_match(DOTS), f.add_match(DOTS)];
    let [first, second] = [[0, 1], [2, 3]].map(|players| f.offer(players, DOTS));
    f.try_start(first, &tables[0]).unwrap();
    assert_eq!(f.try_start(second, &tables[0]).map(drop), refused(Error::MatchBusy));
    f.try_start(second, &tables[1]).unwrap();
    assert_eq!([0, 1, 2, 3].map(|player| f.live(player).budget), [BUDGET - STAKE; 4]);
}

#[test]
fn a_player_has_four_live_games_at_most() {
    let f = Fixture::default().keyed();
    let rounds =
        [BOB, CAROL, BOB, CAROL].map(|opponent| f.start_live([opponent, ALICE], Terms { stake: 1, ..DOTS }));
    let (table, fifth) = (f.add_match(DOTS), f.offer([BOB, ALICE], DOTS));
    assert_eq!(f.try_start(fifth, &table).map(drop), refused(Error::TooManyGames));
    f.try_finish(&rounds[1]).unwrap();
    f.try_start(fifth, &table).unwrap();
    let listed: Vec<Address> = f.live(ALICE).games.iter().map(|game| game.match_address).collect();
    assert_eq!(
        listed,
        [&rounds[0].table, &table, &rounds[2].table, &rounds[3].table].map(|table| f.address(table))
    );
}
