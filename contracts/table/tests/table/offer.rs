use dots_interface::table::OfferKind::{Draw, Rematch, Takeback};
use dots_interface::table::{Accepted, Declined, Ended, Offer, Offered, Reason, Status};
use dots_table_rules::Refusal;
use soroban_sdk::vec;
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, RANKED, Seen, UNCLOCKED};

#[test]
fn a_draw_needs_both_players() {
    for game in GAMES {
        let table = Fixture::new(game, RANKED).after(2);
        let [alice, bob] = &table.players;
        assert_eq!([table.accept(alice, Draw, None), table.decline(alice)], [Err(Refusal::NoOffer); 2]);
        table.offer(bob, Draw).unwrap();
        table.assert_announced(&[&Offered { seat: 1, kind: Draw }]);
        assert_eq!(table.seen().table.offers, vec![&table.env, Offer { seat: 1, kind: Draw }]);
        assert_eq!([table.accept(bob, Draw, None), table.decline(bob)], [Err(Refusal::OwnOffer); 2]);
        assert_eq!(table.accept(alice, Draw, Some(1)), Err(Refusal::StaleRevision));

        table.accept(alice, Draw, Some(2)).unwrap();
        let ended = Ended { status: Status::Drawn, winner_seat: None, reason: Reason::Agreed };
        table.assert_announced(&[&Accepted { seat: 0, kind: Draw, revision: 2 }, &ended]);
        assert_eq!(table.outcome().status, Status::Drawn);
    }
}

#[test]
fn declining_or_moving_voids_an_offer() {
    for game in GAMES {
        let table = Fixture::new(game, CLOCKED).after(2);
        let [alice, bob] = &table.players;
        let before = table.seen();
        table.offer(alice, Takeback).unwrap();
        table.decline(bob).unwrap();
        table.assert_announced(&[&Declined { seat: 1, kind: Takeback }]);
        assert_eq!(table.seen(), before);

        table.offer(alice, Draw).unwrap();
        table.play(alice).unwrap();
        assert_eq!(table.accept(bob, Draw, None), Err(Refusal::NoOffer));
    }
}

#[test]
fn a_takeback_rewinds_to_before_the_askers_last_move() {
    for game in GAMES {
        let table = Fixture::new(game, UNCLOCKED).after(1);
        let [alice, bob] = table.players.clone();
        assert_eq!(table.offer(&bob, Takeback), Err(Refusal::NothingToTakeBack));
        let before = table.seen();
        let table = table.after(2);
        table.offer(&bob, Takeback).unwrap();
        table.accept(&alice, Takeback, Some(3)).unwrap();
        table.assert_announced(&[&Accepted { seat: 0, kind: Takeback, revision: 4 }]);
        assert_eq!(table.seen(), Seen { revision: 4, ..before });
    }
}

#[test]
fn rematches_swap_who_starts_and_keep_the_tally() {
    for game in GAMES {
        let mut table = Fixture::new(game, CLOCKED);
        let [alice, bob] = table.players.clone();
        assert_eq!(table.offer(&alice, Rematch), Err(Refusal::MatchNotOver));
        for (starter, loser) in
            [(&alice, Some(&bob)), (&bob, None), (&alice, Some(&bob)), (&bob, Some(&alice))]
        {
            assert_eq!((&table.seen().turn, table.outcome().status), (starter, Status::NotStarted));
            table = table.after(3);
            match loser {
                Some(loser) => table.resign(loser).unwrap(),
                None => table.offer(&bob, Draw).and(table.accept(&alice, Draw, None)).unwrap(),
            }
            table.offer(&bob, Rematch).and(table.accept(&alice, Rematch, None)).unwrap();
        }
        let state = table.seen().table;
        assert_eq!(
            (Vec::from_iter(state.seats.iter().map(|seat| seat.wins)), state.draws),
            ([2, 1].into(), 1)
        );
    }
}

#[test]
fn a_ranked_match_has_no_takeback_or_rematch() {
    for game in GAMES {
        let table = Fixture::new(game, RANKED).after(2);
        let alice = &table.players[0];
        assert_eq!(table.offer(alice, Takeback), Err(Refusal::RankedMatch));
        table.resign(alice).unwrap();
        assert_eq!(table.offer(alice, Rematch), Err(Refusal::RankedMatch));
    }
}
