use dots_interface::connect_four::ConnectFourClient;
use dots_interface::table::{Ended, OfferKind, Outcome, Reason, Status};
use dots_table_rules::Refusal;
use dots_testkit::{START_TIME, constructor_refusal};
use soroban_sdk::IntoVal;
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Game, MOVE_SECONDS, RANKED, Terms, UNCLOCKED};

const DEADLINE: u64 = START_TIME + MOVE_SECONDS as u64;

#[test]
fn a_bad_clock_is_refused_at_construction() {
    for game in GAMES {
        for (move_seconds, ranked, refusal) in [
            (Some(0), false, Refusal::InvalidClock),
            (Some(29), false, Refusal::InvalidClock),
            (Some(14 * 86_400 + 1), true, Refusal::InvalidClock),
            (None, true, Refusal::RankedNeedsClock),
        ] {
            assert_eq!(
                constructor_refusal(|| Fixture::new(game, Terms { move_seconds, ranked })),
                refusal.code()
            );
        }
    }
}

#[test]
fn a_move_is_in_time_up_to_the_deadline_and_starts_a_new_allowance() {
    for (game, now) in GAMES.into_iter().flat_map(|game| [(game, DEADLINE - 1), (game, DEADLINE)]) {
        let table = Fixture::new(game, CLOCKED).after(2);
        table.set_time(now);
        assert_eq!(table.claim_timeout(), Err(Refusal::TooEarly));
        assert_eq!(table.play(&table.players[0]), Ok(()));
        assert_eq!(table.seen().deadline, Some(now + u64::from(MOVE_SECONDS)));
    }
}

#[test]
fn one_second_past_the_deadline_anyone_can_claim_and_nothing_saves_the_mover() {
    for game in GAMES {
        let table = Fixture::new(game, CLOCKED).after(2);
        let [alice, bob] = &table.players;
        table.offer(bob, OfferKind::Draw).unwrap();
        table.set_time(DEADLINE + 1);
        assert_eq!(table.play(alice), Err(Refusal::TooLate));
        assert_eq!(table.accept(alice, OfferKind::Draw, None), Err(Refusal::TooLate));
        assert!(table.seen().table.offers.is_empty());

        assert_eq!(table.claim_timeout(), Ok(()));
        table.assert_announced(&[&Ended {
            status: Status::Won,
            winner_seat: Some(1),
            reason: Reason::Timeout,
        }]);
        let outcome = Outcome { status: Status::Won, winner: Some(bob.clone()), reason: Reason::Timeout };
        assert_eq!((table.outcome(), table.seen().deadline), (outcome, None));
        assert_eq!(table.claim_timeout(), Err(Refusal::GameOver));
    }
}

#[test]
fn until_both_have_moved_a_claim_aborts() {
    for (game, moves) in GAMES.into_iter().flat_map(|game| [(game, 0), (game, 1)]) {
        let [unranked, ranked] = [CLOCKED, RANKED].map(|terms| Fixture::new(game, terms).after(moves));
        unranked.set_time(DEADLINE + 1);
        assert_eq!(unranked.play(&unranked.seen().turn), Ok(()));

        ranked.set_time(DEADLINE + 1);
        assert_eq!(ranked.play(&ranked.seen().turn), Err(Refusal::TooLate));
        assert_eq!(ranked.claim_timeout(), Ok(()));
        assert_eq!(
            ranked.outcome(),
            Outcome { status: Status::Aborted, winner: None, reason: Reason::NoShow }
        );
    }
}

#[test]
fn without_a_clock_only_resigning_ends_a_match_early() {
    for game in GAMES {
        let table = Fixture::new(game, UNCLOCKED).after(2);
        let [alice, bob] = &table.players;
        table.set_time(u64::MAX);
        assert_eq!(table.claim_timeout(), Err(Refusal::NoClock));
        assert_eq!(
            table.outcome(),
            Outcome { status: Status::InProgress, winner: None, reason: Reason::NotOver }
        );

        assert_eq!(table.resign(bob), Ok(()));
        table.assert_announced(&[&Ended {
            status: Status::Won,
            winner_seat: Some(0),
            reason: Reason::Resigned,
        }]);
        assert_eq!(table.outcome().winner.as_ref(), Some(alice));
        assert_eq!([table.resign(alice), table.play(alice)], [Err(Refusal::GameOver); 2]);
    }
}

#[test]
fn a_missed_deadline_voids_the_opponents_request_for_a_reset() {
    let table = Fixture::new(Game::ConnectFour, CLOCKED).after(2);
    let (env, [alice, bob]) = (&table.env, &table.players);
    let asked_by = || ConnectFourClient::new(env, &table.contract).get_state().reset_asked_by;
    table.call(Some(bob), "reset_game", (bob,).into_val(env)).unwrap();
    table.set_time(DEADLINE);
    assert_eq!(asked_by(), Some(1));

    table.set_time(DEADLINE + 1);
    assert_eq!(asked_by(), None);
    table.call(Some(alice), "reset_game", (alice,).into_val(env)).unwrap();
    table.claim_timeout().unwrap();
    assert_eq!(table.outcome().winner.as_ref(), Some(bob));
}
