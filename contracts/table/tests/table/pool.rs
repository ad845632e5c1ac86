//! Pooled matches, with an account for their host.

use dots_interface::dots::DotsClient;
use dots_interface::table::{ChannelClient, OfferKind, PoolClient, Reason, Seated, Stage, Status};
use dots_table_rules::Refusal;
use dots_testkit::{Account, Build, START_TIME, constructor_refusal, instance_entry, mainnet_env};
use soroban_sdk::testutils::{Address as _, Ledger};
use soroban_sdk::xdr::{Limits, ScErrorCode, ScErrorType, WriteXdr};
use soroban_sdk::{Address, Bytes, BytesN, Error, IntoVal, Vec};
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Game, MOVE_SECONDS, RANKED, pen, register};

/// How the host reports a wrong signature or a missing authorisation.
const TRAPPED: Error = Error::from_type_and_code(ScErrorType::Context, ScErrorCode::InvalidAction);

fn keys() -> [[u8; 32]; 2] {
    [pen(0).key(), pen(1).key()]
}

fn resign_with(table: &Fixture, log: &[u8], [one, two]: &[BytesN<64>; 2], seat: u32) -> Result<(), Error> {
    let log = Bytes::from_slice(&table.env, log);
    let answer = PoolClient::new(&table.env, &table.contract).try_resign_channel(&log, one, two, &seat);
    answer.map(drop).map_err(Result::unwrap)
}

#[test]
fn an_ordinary_match_has_no_host_and_its_keys_no_more_power() {
    for game in GAMES {
        let table = Fixture::new(game, RANKED).opened();
        let key = table.key_account(0);
        assert_eq!((table.seating(), table.result(0)), (None, Err(Refusal::NotPooled)));
        assert_eq!(table.resign_channel(0, &[]), Err(Refusal::NotPooled));
        assert_eq!([table.resign(&key), table.offer(&key, OfferKind::Draw)], [Err(Refusal::NotAPlayer); 2]);
        table.set_time(START_TIME + 7_200);
        assert_eq!(table.start_clock(&Address::generate(&table.env)), Err(Refusal::NotAPlayer));
        table.resign(&table.players[0]).unwrap();
        assert_eq!(table.seat_again(), Err(Refusal::NotPooled));
    }
}

#[test]
fn a_vacant_match_takes_no_terms_and_nobody_plays_in_it() {
    for game in GAMES {
        for terms in [CLOCKED, RANKED] {
            let env = mainnet_env();
            let players = [Address::generate(&env), Address::generate(&env)];
            let code = constructor_refusal(|| register(&players[1], &players, Build::Native, game, terms));
            assert_eq!(code, Refusal::PooledMatch.code());
        }
        let table = Fixture::vacant(Build::Native, game);
        let (seating, host) = (table.seating().unwrap(), Account::create(&table.env, 9).address);
        assert_eq!((&seating.host, seating.round, seating.abandoned_at), (&host, None, None));
        assert_eq!(table.result(0), Err(Refusal::WrongRound));
        let calls = [table.play(&host), table.resign(&host), table.open_channel(&host, pen(0).key())];
        assert_eq!(calls, [Err(Refusal::GameOver); 3]);
        assert_eq!(table.offer(&host, OfferKind::Rematch), Err(Refusal::RankedMatch));
    }
}

#[test]
fn the_host_seats_a_match_that_is_not_in_use_and_can_do_nothing_else() {
    for game in GAMES {
        let table = Fixture::vacant(Build::Native, game);
        let (env, [alice, bob]) = (&table.env, &table.players);
        let alices_own = Account::create(env, 0).public_key(env).to_array();
        for (players, keys, seconds, refusal) in [
            ([alice, alice], keys(), 60, Refusal::SamePlayer),
            ([alice, bob], [pen(0).key(); 2], 60, Refusal::InvalidKey),
            ([alice, bob], [pen(0).key(), alices_own], 60, Refusal::InvalidKey),
            ([alice, bob], keys(), 29, Refusal::InvalidClock),
        ] {
            assert_eq!(table.seat(&players.map(Address::clone), keys, seconds), Err(refusal));
        }
        env.set_auths(&[]);
        let [one, two] = keys().map(|key| BytesN::from_array(env, &key));
        assert_eq!(
            PoolClient::new(env, &table.contract).try_seat(alice, bob, &one, &two, &60),
            Err(Ok(TRAPPED))
        );
        env.mock_all_auths();

        table.seat_again().unwrap();
        table.assert_announced(&[&Seated { round: 1 }]);
        assert_eq!(table.seat_again(), Err(Refusal::MatchInUse));
        let host = &table.seating().unwrap().host;
        let calls = [table.play(host), table.resign(host), table.start_clock(host), table.decline(host)];
        assert_eq!(calls, [Err(Refusal::NotAPlayer); 4]);
    }
}

#[test]
fn a_result_is_given_only_by_round() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        assert_eq!(table.result(1).unwrap().status, Status::NotStarted);
        table.finish(table.finished_log()).unwrap();
        assert!(!table.seen().table.ranked);
        for function in ["get_winner", "get_outcome"] {
            assert_eq!(table.call(None, function, Vec::new(&table.env)), Err(Refusal::PooledMatch.code()));
        }
        assert_eq!(
            (table.result(1).unwrap().reason, table.result(2)),
            (Reason::Played, Err(Refusal::WrongRound))
        );
        table.seat_again().unwrap();
        assert_eq!(table.result(1), Err(Refusal::WrongRound));
    }
}

#[test]
fn a_round_keeps_the_ranked_rules_and_no_player_can_erase_it() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        let ([alice, _], other) = (&table.players, Address::generate(&table.env));
        table.start_clock(alice).unwrap();
        table.set_time(START_TIME + 301);
        let log = table.finished_log();
        assert_eq!(
            [table.play(alice), table.post(alice, &log[..2]), table.finish(log)],
            [Err(Refusal::TooLate); 3]
        );
        table.claim_timeout().unwrap();

        for kind in [OfferKind::Takeback, OfferKind::Rematch] {
            assert_eq!(table.offer(alice, kind), Err(Refusal::RankedMatch));
        }
        if game == Game::ConnectFour {
            let reset = table.call(Some(alice), "reset_game", (alice,).into_val(&table.env));
            assert_eq!(reset, Err(Refusal::RankedMatch.code()));
        }
        let changes = [table.set_delegate(alice, &other, u64::MAX), table.revoke_delegate(alice)];
        assert_eq!(changes, [Err(Refusal::PooledMatch); 2]);
        assert_eq!(table.result(1).unwrap().status, Status::Aborted);
    }
}

/// Each call also checks that the entry keeps its size.
fn nothing_of_a_round_remains(build: Build) {
    for game in GAMES {
        let mut table = Fixture::vacant(build, game);
        let env = table.env.clone();
        table.seat_again().unwrap();
        table.finish(table.finished_log()).unwrap();
        let (alice, old_key, revision) =
            (table.players[0].clone(), table.key_account(0), table.seen().revision);

        table.players = [Address::generate(&env), Address::generate(&env)];
        table.seat(&table.players, [pen(2).key(), pen(3).key()], MOVE_SECONDS + 1).unwrap();
        let (seen, channel) = (table.seen(), table.channel());
        assert_eq!((table.round(), seen.revision, seen.moves.len()), (revision + 1, revision + 1, 0));
        assert_eq!((seen.turn, seen.deadline, channel.stage), (table.players[0].clone(), None, Stage::Open));
        assert_eq!((seen.table.move_seconds, seen.table.draws), (Some(MOVE_SECONDS + 1), 0));
        assert!(seen.table.seats.iter().all(|seat| seat.wins == 0));
        let stored = instance_entry(&env, &table.contract).0.to_xdr(Limits::none()).unwrap();
        let accounts = [0, 1].map(|number| Account::create(&env, number).public_key(&env).to_array());
        for gone in keys().into_iter().chain(accounts) {
            assert!(stored.windows(32).all(|bytes| bytes != gone));
        }
        assert_eq!([table.resign(&alice), table.play(&old_key)], [Err(Refusal::NotAPlayer); 2]);

        table.resign(&table.players[0]).unwrap();
        table.players[1] = alice;
        table.seat_again().unwrap();
        table.resign_channel(0, &table.finished_log()[..3]).unwrap();
        assert_eq!(table.result(table.round()).unwrap().winner, Some(table.players[1].clone()));
    }
}

#[test]
fn nothing_of_a_round_remains_natively() {
    nothing_of_a_round_remains(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn nothing_of_a_round_remains_on_the_wasm() {
    nothing_of_a_round_remains(Build::Wasm);
}

#[test]
fn no_signature_counts_in_a_later_round_of_the_same_players_and_keys() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        let (moves, channel) = (table.finished_log(), ChannelClient::new(&table.env, &table.contract));
        let [one, two] = [0, 1].map(|seat| table.signature(seat, moves));
        let ([last, previous], resignation) = (table.last_two_signatures(moves), table.resignation(0, &[]));
        table.resign(&table.players[0]).unwrap();
        table.seat_again().unwrap();
        assert_eq!(table.channel().domain.unwrap().to_array(), crate::channel::domain(&table, table.round()));

        let log = Bytes::from_slice(&table.env, moves);
        assert_eq!(channel.try_finish_channel(&log, &one, &two), Err(Ok(TRAPPED)));
        assert_eq!(channel.try_post_turns(&table.players[0], &log, &last, &previous), Err(Ok(TRAPPED)));
        assert_eq!(resign_with(&table, &[], &resignation, 0), Err(TRAPPED));
    }
}

#[test]
fn a_seats_key_resigns_and_agrees_a_draw() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        let [one, two] = [0, 1].map(|seat| table.key_account(seat));
        table.offer(&one, OfferKind::Draw).unwrap();
        assert_eq!(table.accept(&one, OfferKind::Draw, None), Err(Refusal::OwnOffer));
        table.decline(&two).unwrap();
        table.offer(&table.players[0], OfferKind::Draw).unwrap();
        table.accept(&two, OfferKind::Draw, Some(1)).unwrap();
        assert_eq!(table.result(1).unwrap().reason, Reason::Agreed);
        assert!(game != Game::Dots || DotsClient::new(&table.env, &table.contract).is_draw());

        table.seat_again().unwrap();
        table.resign(&two).unwrap();
        assert_eq!(table.result(2).unwrap().winner, Some(table.players[0].clone()));
    }
}

#[test]
fn a_signed_resignation_ends_the_round_whatever_is_stored_and_however_late() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        for (loser, moves) in [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2), (0, 3)] {
            table.post(&table.players[0], &table.finished_log()[..4]).unwrap();
            table.set_time(table.now() + 301);
            table.resign_channel(loser, &table.finished_log()[..moves]).unwrap();
            let outcome = table.result(table.round()).unwrap();
            assert_eq!(
                (outcome.reason, outcome.winner),
                (Reason::Resigned, Some(table.players[1 - loser].clone()))
            );
            assert_eq!(table.seen().moves.len(), moves);
            assert_eq!(table.resign_channel(1 - loser, &[]), Err(Refusal::GameOver));
            table.seat_again().unwrap();
        }
    }
}

#[test]
fn a_turn_is_no_resignation_and_a_loser_cannot_invent_the_winners_moves() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        let log = &table.finished_log()[..3];
        let [resigned, turn] = table.resignation(0, log);
        assert_eq!(resign_with(&table, log, &[table.signature(0, log), turn.clone()], 0), Err(TRAPPED));
        assert_eq!(
            resign_with(&table, log, &[resigned.clone(), table.signature(1, &[0, 2])], 0),
            Err(TRAPPED)
        );
        let signatures = [resigned.clone(), turn];
        assert_eq!(resign_with(&table, log, &signatures, 1), Err(TRAPPED));
        let no_seat = Error::from_contract_error(Refusal::NotAPlayer.code());
        assert_eq!(resign_with(&table, log, &signatures, 2), Err(no_seat));
        assert_eq!(table.resign_channel(0, &[200]), Err(Refusal::InvalidLog));

        let [resigned_at_once, _] = table.resignation(0, &log[..1]);
        assert_eq!(resign_with(&table, &log[..1], &[resigned_at_once, resigned], 0), Ok(()));
    }
}

#[test]
fn after_an_hour_a_stranger_can_end_an_abandoned_round() {
    for game in GAMES {
        let table = Fixture::pooled(game);
        let stranger = Address::generate(&table.env);
        assert_eq!(table.seating().unwrap().abandoned_at, Some(START_TIME + 3_600));
        table.set_time(START_TIME + 3_599);
        assert_eq!(table.start_clock(&stranger), Err(Refusal::NotAPlayer));
        table.set_time(START_TIME + 3_600);
        table.start_clock(&stranger).unwrap();
        assert_eq!(
            (table.seen().deadline, table.seating().unwrap().abandoned_at),
            (Some(START_TIME + 3_900), None)
        );

        table.post(&stranger, &table.finished_log()[..3]).unwrap();
        table.set_time(START_TIME + 3_901);
        table.claim_timeout().unwrap();
        assert_eq!(table.result(1).unwrap().winner, Some(table.players[0].clone()));
    }
}

#[test]
fn no_call_renews_a_pooled_match() {
    for game in GAMES {
        let table = Fixture::vacant(Build::Native, game);
        let live_until = instance_entry(&table.env, &table.contract).1;
        table.env.ledger().set_sequence_number(live_until - 5);
        table.seat_again().unwrap();
        table.post(&table.players[0], &table.finished_log()[..2]).unwrap();
        let table = table.after(1);
        assert_eq!(instance_entry(&table.env, &table.contract).1, live_until);
    }
}
