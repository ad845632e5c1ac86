//! The ways in which a live game ends and is paid.

use arena::Error;
use dots_interface::arena::{Concluded, Game, REST_SECONDS};
use dots_interface::table::{OfferKind, Reason};
use dots_table_rules::Refusal;
use dots_testkit::{Build, DAY_SECONDS};
use soroban_sdk::{Bytes, BytesN, InvokeError};
use testkit_contracts::arena::live::{BUDGET, Conclusion, Round};
use testkit_contracts::arena::*;

/// The budget and the credit of Alice, then of Bob.
fn money(f: &Fixture) -> [(i128, i128); 2] {
    [ALICE, BOB].map(|player| (f.live(player).budget, f.credit(player)))
}

const ALICE_WON: [(i128, i128); 2] = [(BUDGET, STAKE), (BUDGET - STAKE, 0)];

fn a_signed_finish_pays_and_rates(build: Build) {
    for terms in [DOTS, CONNECT_FOUR] {
        let f = Fixture::with(build, 2).keyed();
        let round = f.start_live([ALICE, BOB], terms);
        f.try_finish(&round).unwrap();
        let (address, winner) = (f.address(&round.table), Some(f.players[ALICE].clone()));
        let match_address = address.clone();
        f.assert_announced(&Concluded {
            match_address,
            round: 1,
            winner: winner.clone(),
            rated: true,
            elo_one: 1516,
            elo_two: 1484,
        });
        assert_eq!((money(&f), f.live(ALICE).games.len()), (ALICE_WON, 0));
        let game = f.arena.get_live_game(&address, &1);
        assert_eq!((game.settled, game.winner), (true, winner));
        assert_eq!(f.arena.get_top_ratings(&terms.game).first().unwrap().score, 1516);
        assert_eq!(f.arena.get_top_chains(&3).first().map(|place| place.score), terms.grid_size.map(|_| 2));

        assert_eq!(
            [f.try_finish(&round), flatten(f.arena.try_settle(&address))],
            [refused(Error::AlreadySettled); 2]
        );
    }
}

#[test]
fn a_signed_finish_pays_and_rates_natively() {
    a_signed_finish_pays_and_rates(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_signed_finish_pays_and_rates_on_the_wasm() {
    a_signed_finish_pays_and_rates(Build::Wasm);
}

#[test]
fn a_signed_resignation_pays_the_other_seat() {
    for (players, loser) in [([ALICE, BOB], 1), ([BOB, ALICE], 0)] {
        let f = Fixture::default().keyed();
        let round = f.start_live(players, DOTS);
        f.try_conclude(&round, &f.resigned(&round, loser, 3)).unwrap();
        assert_eq!((money(&f), f.result(&round).reason), (ALICE_WON, Reason::Resigned));
        assert_eq!(
            f.arena.get_live_game(&f.address(&round.table), &1).winner,
            Some(f.players[ALICE].clone())
        );
        assert_eq!((f.elo(ALICE, Game::Dots), f.arena.get_top_chains(&3).len()), (1516, 0));
    }
}

#[test]
fn a_game_that_has_ended_is_only_settled_whatever_was_signed() {
    let f = Fixture::default().keyed();
    let round = f.start_live([ALICE, BOB], DOTS);
    let table = f.dots(&f.address(&round.table));
    table.offer(&f.key_account(ALICE), &OfferKind::Draw);
    table.accept(&f.key_account(BOB), &OfferKind::Draw, &None);
    f.try_finish(&round).unwrap();
    assert_eq!(money(&f), [(BUDGET, 0); 2]);
    assert_eq!(f.arena.get_player(&f.players[BOB]).dots.draws, 1);
}

#[test]
fn the_matchs_refusals_come_through() {
    let f = Fixture::default().keyed();
    let round = f.start_live([ALICE, BOB], DOTS);
    assert_eq!(flatten(f.arena.try_settle(&f.address(&round.table))), refused(Error::MatchUnfinished));
    assert_eq!(f.try_finish(&Round { number: 2, ..round.clone() }), refused(Error::WrongRound));
    let challenge = Round { table: f.start(ALICE, BOB, DOTS).into(), ..round.clone() };
    assert_eq!(f.try_finish(&challenge), refused(Error::ForeignMatch));
    for (conclusion, refusal) in [
        (f.finished(&round, &[0, 1]), Refusal::UnfinishedLog),
        (f.finished(&round, &[0, 0]), Refusal::InvalidLog),
        (Conclusion { resigned: Some(2), ..f.resigned(&round, 0, 2) }, Refusal::NotAPlayer),
    ] {
        assert_eq!(f.try_conclude(&round, &conclusion), Err(Failure::Match(refusal)));
    }
    f.channel(&round).start_clock(f.sender(BOB));
    f.wait(301);
    assert_eq!(f.try_finish(&round), Err(Failure::Match(Refusal::TooLate)));
}

#[test]
fn the_last_games_signatures_conclude_nothing_in_a_rematch_at_the_same_match() {
    let f = Fixture::default().keyed();
    let first = f.start_live([ALICE, BOB], DOTS);
    f.try_finish(&first).unwrap();
    f.wait(REST_SECONDS);
    let second = f.try_start(f.offer([ALICE, BOB], DOTS), &first.table).unwrap();

    let address = f.address(&first.table);
    assert_eq!(f.try_finish(&first), refused(Error::WrongRound));
    assert_eq!(flatten(f.arena.try_get_live_game(&address, &first.number)), refused(Error::WrongRound));
    for Conclusion { log, signatures, resigned } in
        [f.finished(&first, first.winning_log()), f.resigned(&first, 1, 0)]
    {
        let [one, two] = signatures.map(|signature| BytesN::from_array(&f.env, &signature));
        let answer = f.arena.try_conclude(
            &address,
            &second.number,
            &Bytes::from_slice(&f.env, &log),
            &one,
            &two,
            &resigned,
        );
        assert_eq!(answer, Err(Err(InvokeError::Abort)));
    }
    f.try_finish(&second).unwrap();
}

#[test]
fn a_stranger_returns_an_abandoned_match_to_the_pool() {
    for (has_turns, paid, elo) in [(false, [(BUDGET, 0); 2], 1500), (true, ALICE_WON, 1516)] {
        let f = Fixture::default().keyed();
        let round = f.start_live([ALICE, BOB], DOTS);
        let address = f.address(&round.table);
        f.wait(3_600);
        f.channel(&round).start_clock(f.sender(CAROL));
        assert!(!has_turns || f.post(&round, f.sender(CAROL), 3));
        f.wait(301);
        f.dots(&address).claim_timeout();
        f.arena.settle(&address);
        assert_eq!(f.env.auths(), []);
        assert_eq!((money(&f), f.elo(ALICE, Game::Dots)), (paid, elo));
        assert_eq!(f.arena.get_live_game(&address, &1).rated, has_turns);

        f.wait(REST_SECONDS);
        f.try_start(f.offer([CAROL, BOB], DOTS), &round.table).unwrap();
    }
}

#[test]
fn a_pair_is_rated_once_a_day_over_both_kinds_and_by_the_ratings_at_the_start() {
    let f = Fixture::default().keyed();
    let slow = f.start_live([ALICE, CAROL], DOTS);
    f.beat(ALICE, BOB, DOTS);
    f.try_finish(&f.start_live([ALICE, BOB], DOTS)).unwrap();
    assert_eq!((f.elo(ALICE, Game::Dots), f.arena.get_top_chains(&3).len()), (1516, 0));
    f.try_finish(&slow).unwrap();
    assert_eq!(f.elo(ALICE, Game::Dots), 1532);
    assert!(!f.arena.get_match(&f.start(CAROL, ALICE, CONNECT_FOUR)).rated);

    f.wait(DAY_SECONDS);
    f.try_finish(&f.start_live([BOB, ALICE], DOTS)).unwrap();
    assert_eq!([ALICE, BOB].map(|player| f.elo(player, Game::Dots)), [1514, 1502]);
}
