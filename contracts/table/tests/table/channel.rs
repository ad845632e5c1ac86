//! Instant play. `Fixture::call` also checks each call's signer, that the entry keeps its size, and that a refusal
//! changes nothing.

use dots_interface::table::OfferKind::{Draw, Rematch, Takeback};
use dots_interface::table::{
    Channel, ChannelClient, ChannelOpened, ClockStarted, Ended, Reason, Stage, Status, TurnsPosted,
};
use dots_table_rules::Refusal::{self, *};
use dots_testkit::{Account, Build, START_TIME, instance_entry};
use sha2::{Digest, Sha256};
use soroban_sdk::testutils::Ledger;
use soroban_sdk::xdr::{ScAddress, ScErrorType};
use soroban_sdk::{Address, Bytes, BytesN, IntoVal, Symbol, Val};
use testkit_channel::pen::{Pen, lax_verifier_accepts};
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Game, RANKED, UNCLOCKED, pen};

const LATER: u64 = START_TIME + 1_000;

/// The domain of a channel that opened at this revision, from its documented parts.
pub fn domain(table: &Fixture, revision: u32) -> [u8; 32] {
    let ScAddress::Contract(id) = ScAddress::from(&table.contract) else { panic!("not a contract") };
    let (network, revision) = (table.env.ledger().get().network_id, revision.to_le_bytes());
    let parts: [&[u8]; 6] =
        [b"dots-channel-v1\0", &network, &id.0.0, &revision, &pen(0).key(), &pen(1).key()];
    Sha256::digest(parts.concat()).into()
}

/// Runs `test` on an open channel of each game, long after it was opened.
fn in_open_channels(test: impl Fn(&Fixture, &[Address; 2], &[u8])) {
    in_open_channels_on(Build::Native, test);
}

fn in_open_channels_on(build: Build, test: impl Fn(&Fixture, &[Address; 2], &[u8])) {
    for game in GAMES {
        println!("{game:?}");
        let table = Fixture::on(build, game, CLOCKED).opened();
        table.set_time(LATER);
        test(&table, &table.players, table.finished_log());
    }
}

fn stranger(table: &Fixture) -> Address {
    Account::create(&table.env, 9).address
}

fn stored_log(table: &Fixture) -> Vec<u8> {
    table.seen().moves.iter().map(|number| *number as u8).collect()
}

fn reset(table: &Fixture, player: &Address) -> Result<(), u32> {
    table.call(Some(player), "reset_game", (player,).into_val(&table.env))
}

/// Asserts that the host refuses these signatures of `log`, and that nothing changes.
#[track_caller]
fn assert_traps(table: &Fixture, function: &str, log: &[u8], signatures: [BytesN<64>; 2]) {
    let (env, [first, second]) = (&table.env, signatures);
    let mut arguments: soroban_sdk::Vec<Val> = (Bytes::from_slice(env, log), first, second).into_val(env);
    if function == "post_turns" {
        arguments.push_front(table.players[0].to_val());
    }
    let before = instance_entry(env, &table.contract);
    let answer = env.try_invoke_contract::<Val, soroban_sdk::Error>(
        &table.contract,
        &Symbol::new(env, function),
        arguments,
    );
    assert!(!answer.unwrap_err().unwrap().is_type(ScErrorType::Contract));
    assert_eq!(instance_entry(env, &table.contract), before);
}

#[test]
fn the_second_key_opens_the_channel_voids_any_offer_and_stops_the_clock() {
    for (game, first) in GAMES.into_iter().flat_map(|game| [(game, 0), (game, 1)]) {
        let table = Fixture::new(game, RANKED);
        let key = |seat: usize| BytesN::from_array(&table.env, &pen(seat).key());
        let closed = Channel {
            stage: Stage::Closed,
            domain: None,
            turns: 0,
            revision: 0,
            key_one: None,
            key_two: None,
        };
        assert_eq!(table.channel(), closed);
        table.open_channel(&table.players[first], pen(first).key()).unwrap();
        table.assert_announced(&[&ChannelOpened { seat: first as u32, key: key(first) }]);
        let [key_one, key_two] = [0, 1].map(|seat| (seat == first).then(|| key(seat)));
        assert_eq!(table.channel(), Channel { stage: Stage::Waiting, key_one, key_two, ..closed.clone() });
        table.offer(&table.players[0], Draw).unwrap();
        assert_eq!(table.seen().deadline, Some(START_TIME + 60));

        table.open_channel(&table.players[1 - first], pen(1 - first).key()).unwrap();
        table.assert_announced(&[&ChannelOpened { seat: 1 - first as u32, key: key(1 - first) }]);
        let (domain, seen) = (Some(BytesN::from_array(&table.env, &domain(&table, 0))), table.seen());
        assert_eq!(
            table.channel(),
            Channel { stage: Stage::Open, domain, key_one: Some(key(0)), key_two: Some(key(1)), ..closed }
        );
        assert_eq!((seen.deadline, seen.table.offers.len()), (None, 0));
        for (seat, state) in seen.table.seats.iter().enumerate() {
            assert_eq!(
                (state.delegate, state.delegate_expires_at),
                (Some(table.key_account(seat)), Some(u64::MAX))
            );
        }
        table.set_time(LATER);
        assert_eq!(table.claim_timeout(), Err(ClockStopped));
    }
}

#[test]
fn opening_needs_a_clock_an_empty_board_a_player_and_a_key_of_its_own() {
    for game in GAMES {
        let open = |table: Fixture| table.open_channel(&table.players[1], pen(1).key());
        assert_eq!(open(Fixture::new(game, UNCLOCKED)), Err(NoClock));
        assert_eq!(open(Fixture::new(game, CLOCKED).after(1)), Err(BoardNotEmpty));
        for (terms, late, answer) in [(RANKED, 60, Ok(())), (RANKED, 61, Err(TooLate)), (CLOCKED, 61, Ok(()))]
        {
            let table = Fixture::new(game, terms);
            table.set_time(START_TIME + late);
            assert_eq!(open(table), answer);
        }

        let table = Fixture::new(game, CLOCKED);
        let [alice, bob] = &table.players;
        assert_eq!(table.open_channel(&stranger(&table), pen(0).key()), Err(NotAPlayer));
        for player in [0, 1] {
            let own = Account::create(&table.env, player).public_key(&table.env).to_array();
            assert_eq!(table.open_channel(alice, own), Err(InvalidKey));
        }
        table.open_channel(alice, pen(0).key()).unwrap();
        assert_eq!(table.open_channel(alice, pen(2).key()), Err(AlreadyOpened));
        assert_eq!(table.open_channel(bob, pen(0).key()), Err(InvalidKey));
        assert_eq!(table.open_channel(&table.key_account(0), pen(1).key()), Err(NotAPlayer));
        table.resign(alice).unwrap();
        assert_eq!(open(table), Err(GameOver));
    }
}

#[test]
fn while_waiting_no_signature_counts_and_a_move_or_a_change_of_that_delegate_closes_it() {
    type Step = fn(&Fixture) -> Result<(), Refusal>;
    let steps: [(Step, Stage); 4] = [
        (|table| table.play(&table.key_account(0)), Stage::Closed),
        (|table| table.revoke_delegate(&table.players[0]), Stage::Closed),
        (|table| table.set_delegate(&table.players[0], &stranger(table), LATER), Stage::Closed),
        (|table| table.set_delegate(&table.players[1], &stranger(table), LATER), Stage::Waiting),
    ];
    for (game, (step, stage)) in GAMES.into_iter().flat_map(|game| steps.map(|step| (game, step))) {
        let table = Fixture::new(game, CLOCKED);
        let (alice, log) = (&table.players[0], table.finished_log());
        table.open_channel(alice, pen(0).key()).unwrap();
        assert_eq!(
            [table.post(alice, log), table.finish(log), table.start_clock(alice)],
            [Err(ChannelNotOpen); 3]
        );
        step(&table).unwrap();
        assert_eq!(
            (table.channel().stage, table.channel().key_one.is_some()),
            (stage, stage == Stage::Waiting)
        );
    }
}

#[test]
fn a_channel_that_never_opened_leaves_a_match_to_end_on_its_last_move() {
    for game in GAMES {
        let table = Fixture::new(game, RANKED);
        table.open_channel(&table.players[1], pen(1).key()).unwrap();
        let (moves, turns) =
            (table.finished_log().len() as u32, table.line(0, table.finished_log()).unwrap().turns);
        let table = table.after(moves);
        assert_eq!((table.outcome().reason, table.channel().turns), (Reason::Played, turns));
    }
}

#[test]
fn the_domain_binds_the_network_and_the_contract() {
    in_open_channels(|table, players, _| {
        let twin = Fixture::between(players.clone(), Build::Native, table.game, CLOCKED).opened();
        let first = table.channel().domain.unwrap().to_array();
        assert_ne!(twin.channel().domain.unwrap().to_array(), first);
        table.env.ledger().set_network_id([5; 32]);
        assert_eq!(table.channel().domain.unwrap().to_array(), domain(table, 0));
        assert_ne!(domain(table, 0), first);
    });
}

fn finishes(table: &Fixture, [alice, _]: &[Address; 2], log: &[u8]) {
    assert_eq!(table.finish(&log[..log.len() - 1]), Err(UnfinishedLog));
    table.post(alice, &[3, 2, 1]).unwrap();
    let line = table.line(0, log).unwrap();
    let (status, winner_seat, winner) = match table.game {
        Game::Dots => (Status::Drawn, None, None),
        Game::ConnectFour => (Status::Won, Some(0), Some(alice.clone())),
    };
    table.finish(log).unwrap();
    let ended = Ended { status, winner_seat, reason: Reason::Played };
    table.assert_announced(&[&TurnsPosted { turns: line.turns, revision: log.len() as u32 }, &ended]);
    assert_eq!((stored_log(table), table.outcome().winner), (log.into(), winner));
    assert_eq!([table.finish(log), table.post(alice, log), table.start_clock(alice)], [Err(GameOver); 3]);
}

#[test]
fn a_finished_log_that_both_signed_replaces_the_stored_one_for_good() {
    in_open_channels(finishes);
}

fn posts(table: &Fixture, [alice, bob]: &[Address; 2], log: &[u8]) {
    assert_eq!(table.post(&stranger(table), &log[..2]), Err(NotAPlayer));
    assert_eq!([table.post(alice, &[]), table.post(alice, &log[..1])], [Err(IncompleteLog); 2]);
    table.post(&table.key_account(1), &log[..2]).unwrap();
    table.assert_announced(&[&TurnsPosted { turns: 2, revision: 2 }]);
    assert_eq!((table.channel().stage, table.seen().deadline), (Stage::OnChain, Some(LATER + 300)));
    assert_eq!(table.post(bob, &[3, 2]), Err(StaleLog));

    table.play(&table.key_account(0)).unwrap();
    assert_eq!((table.channel().turns, table.post(bob, &[3, 2, 1])), (3, Err(StaleLog)));
    table.offer(alice, Draw).unwrap();
    table.set_time(LATER + 300);
    table.post(&stranger(table), &[3, 2, 1, 0]).unwrap();
    let seen = table.seen();
    assert_eq!((seen.moves, seen.revision, seen.deadline), (vec![3, 2, 1, 0], 4, Some(LATER + 360)));
    assert_eq!((seen.turn, seen.table.offers.len()), (alice.clone(), 0));

    table.set_time(LATER + 361);
    assert_eq!([table.post(alice, log), table.finish(log), table.start_clock(alice)], [Err(TooLate); 3]);
    table.claim_timeout().unwrap();
    assert_eq!((table.outcome().reason, table.outcome().winner), (Reason::Timeout, Some(bob.clone())));
}

#[test]
fn a_log_of_more_turns_replaces_the_stored_one_and_its_moves_made_on_chain() {
    in_open_channels(posts);
}

#[test]
fn dots_takes_no_log_that_stops_within_a_turn() {
    let table = Fixture::new(Game::Dots, CLOCKED).opened();
    let (alice, log) = (&table.players[0], table.finished_log());
    let within = (1..log.len()).find(|moves| !table.line(0, &log[..*moves]).unwrap().ends_turn()).unwrap();
    assert_eq!(table.post(alice, &log[..within]), Err(IncompleteLog));
}

fn refuses_junk(table: &Fixture, [alice, _]: &[Address; 2], log: &[u8]) {
    let past_the_end = [log, &[2]].concat();
    for junk in
        [&[0, 12][..], &[0, 255], &[255, 0], &[0; 7], &past_the_end, &[1; 43], &[1; 3969], &[1; 60_000]]
    {
        assert_eq!([table.post(alice, junk), table.finish(junk)], [Err(InvalidLog); 2], "{}", junk.len());
    }
}

#[test]
fn junk_in_a_log_is_refused_by_name() {
    in_open_channels(refuses_junk);
}

fn traps(table: &Fixture, _: &[Address; 2], log: &[u8]) {
    let lax = |seat: usize, log: &[u8]| {
        let signature = pen(seat).sign_laxly(&table.text(log));
        assert!(lax_verifier_accepts(&pen(seat).key(), &table.text(log), &signature));
        BytesN::from_array(&table.env, &signature)
    };
    let sign = |seat: usize, moves: usize| table.signature(seat, &log[..moves]);
    let bare = BytesN::from_array(&table.env, &pen(0).sign(&log[..3]));
    for wrong in [
        [sign(1, 2), sign(0, 3)],
        [sign(0, 3), sign(0, 2)],
        [sign(0, 3), sign(1, 3)],
        [sign(1, 3), sign(1, 2)],
        [bare, sign(1, 2)],
        [lax(0, &log[..3]), sign(1, 2)],
        [sign(0, 3), lax(1, &log[..2])],
    ] {
        assert_traps(table, "post_turns", &log[..3], wrong);
    }
    let all = log.len();
    for wrong in [
        [sign(1, all), sign(0, all)],
        [sign(0, all), sign(0, all)],
        [sign(0, all), sign(1, all - 1)],
        [lax(0, log), sign(1, all)],
        [sign(0, all), lax(1, log)],
    ] {
        assert_traps(table, "finish_channel", log, wrong);
    }
    assert_eq!(table.last_two_signatures(&log[..3]), [sign(0, 3), sign(1, 2)]);
    table.post(&table.players[0], &log[..3]).unwrap();
}

#[test]
fn a_wrong_signature_traps_and_so_does_one_that_only_a_lax_verifier_takes() {
    in_open_channels(traps);
}

#[test]
fn a_weak_key_can_sign_nothing() {
    let table = Fixture::new(Game::ConnectFour, CLOCKED);
    table.open_channel(&table.players[0], pen(0).key()).unwrap();
    table.open_channel(&table.players[1], Pen::WEAK.key()).unwrap();
    let (text, signature) = (table.text(&[0, 1]), Pen::WEAK.sign_laxly(&table.text(&[0, 1])));
    assert!(lax_verifier_accepts(&Pen::WEAK.key(), &text, &signature));
    assert_traps(
        &table,
        "post_turns",
        &[0, 1],
        [BytesN::from_array(&table.env, &signature), table.signature(0, &[0])],
    );
}

#[test]
fn a_player_or_their_key_starts_the_stopped_clock() {
    in_open_channels(|table, [alice, _], _| {
        assert_eq!(table.start_clock(&stranger(table)), Err(NotAPlayer));
        table.start_clock(&table.key_account(1)).unwrap();
        table.assert_announced(&[&ClockStarted { revision: 0 }]);
        assert_eq!(table.start_clock(alice), Err(ClockRunning));
        table.set_time(LATER + 301);
        table.claim_timeout().unwrap();
        assert_eq!(table.outcome().reason, Reason::NoShow);
    });
}

#[test]
fn each_step_on_chain_opens_the_answer_window_and_a_later_offer_does_not() {
    type Step = fn(&Fixture, &Address) -> Result<(), Refusal>;
    let steps: [Step; 4] = [
        Fixture::start_clock,
        Fixture::play,
        |table, who| table.offer(who, Draw),
        |table, who| table.post(who, &[0, 1]),
    ];
    for step in steps {
        in_open_channels(|table, [alice, bob], log| {
            step(table, alice).unwrap();
            table.set_time(LATER + 300);
            table.offer(bob, Draw).unwrap();
            assert_eq!((table.channel().stage, table.seen().deadline), (Stage::OnChain, Some(LATER + 300)));
            assert_eq!(ChannelClient::new(&table.env, &table.contract).get_answer_seconds(), 300);
            assert_eq!(table.claim_timeout(), Err(TooEarly));
            table.finish(log).unwrap();
        });
    }
}

#[test]
fn whoever_lets_an_unranked_clock_run_out_cannot_call_off_the_game_that_follows() {
    in_open_channels(|table, [alice, bob], log| {
        table.start_clock(alice).unwrap();
        table.set_time(LATER + 5_000);
        table.post(bob, &log[..2]).unwrap();
        assert_eq!((table.seen().deadline, table.claim_timeout()), (Some(LATER + 5_060), Err(TooEarly)));
    });
    in_open_channels(|table, [alice, _], log| {
        table.play(alice).unwrap();
        table.set_time(LATER + 5_000);
        table.finish(log).unwrap();
        assert_eq!(table.outcome().reason, Reason::Played);
    });
}

#[test]
fn an_honest_run_of_captures_never_loses_time_whether_by_the_edge_or_at_once() {
    let (border, inside) = ([0, 1, 4, 5, 6, 8, 9, 11], [7, 2, 3, 10]);
    let grid = dots_rules::Grid::new(3, 3).unwrap();
    for edges_a_call in [1, 2] {
        let table = Fixture::new(Game::Dots, RANKED).opened();
        let (alice, bob) = (&table.players[0], &table.players[1]);
        table.post(alice, &[&border[..], &inside[..1]].concat()).unwrap();
        for run in inside[1..].chunks(edges_a_call) {
            table.set_time(table.seen().deadline.unwrap());
            let ends = run.iter().map(|number| grid.ends(grid.edge_at((*number).into()).unwrap()));
            let edges = soroban_sdk::Vec::from_iter(&table.env, ends);
            table.call(Some(bob), "play_turn", (bob, edges, None::<u32>).into_val(&table.env)).unwrap();
            assert_eq!(table.seen().deadline, Some(table.now() + 60));
        }
    }
}

#[test]
fn until_the_round_ends_there_is_no_change_of_key_takeback_or_reset() {
    in_open_channels(|table, players, log| {
        for moves in [2, 3] {
            for player in players {
                let changes =
                    [table.set_delegate(player, &stranger(table), LATER), table.revoke_delegate(player)];
                assert_eq!(changes, [Err(ChannelInUse); 2]);
                assert_eq!(
                    [table.offer(player, Takeback), table.accept(player, Takeback, None)],
                    [Err(ChannelInUse); 2]
                );
                assert_eq!(table.open_channel(player, pen(2).key()), Err(AlreadyOpened));
                assert!(table.game == Game::Dots || reset(table, player) == Err(ChannelInUse.code()));
            }
            table.post(&players[0], &log[..moves]).unwrap();
        }
        table.resign(&players[0]).unwrap();
        table.revoke_delegate(&players[0]).unwrap();
        assert_eq!(table.outcome().reason, Reason::Resigned);
    });
}

#[test]
fn a_new_round_starts_closed_and_old_signatures_are_worthless_in_it() {
    for (game, by_reset) in [(Game::Dots, false), (Game::ConnectFour, false), (Game::ConnectFour, true)] {
        let table = Fixture::new(game, CLOCKED).opened();
        let (log, [alice, bob]) = (table.finished_log(), &table.players.clone());
        let old = [0, 1].map(|seat| table.signature(seat, log));
        table.resign(alice).unwrap();
        if by_reset {
            reset(&table, alice).and(reset(&table, bob)).unwrap();
        } else {
            table.offer(alice, Rematch).and(table.accept(bob, Rematch, None)).unwrap();
        }
        assert_eq!((table.channel().stage, table.seen().deadline), (Stage::Closed, Some(START_TIME + 60)));
        assert!(table.seen().table.seats.iter().all(|seat| seat.delegate.is_none()));
        assert_eq!(table.finish(log), Err(ChannelNotOpen));

        let table = table.opened();
        assert_eq!(table.channel().domain.unwrap().to_array(), domain(&table, 1));
        assert_traps(&table, "finish_channel", log, old);
        table.post(alice, &log[..3]).and(table.finish(log)).unwrap();
    }
}

/// A finished board, by a posted log or by moves on chain.
fn provisional(game: Game, is_posted: bool) -> Fixture {
    let table = Fixture::new(game, RANKED).opened();
    let log = table.finished_log();
    if is_posted {
        table.post(&table.players[0], log).unwrap();
    }
    table.after(if is_posted { 0 } else { log.len() as u32 })
}

#[test]
fn a_finished_board_is_provisional_in_every_view_until_its_deadline() {
    for (game, is_posted) in GAMES.into_iter().flat_map(|game| [(game, true), (game, false)]) {
        let table = provisional(game, is_posted);
        let (env, outcome, log) = (&table.env, table.outcome(), table.finished_log());
        assert_eq!(
            (outcome.status, &outcome.winner, outcome.reason),
            (Status::InProgress, &None, Reason::NotOver)
        );
        assert_eq!(table.seen().table.outcome, outcome);
        let views = match game {
            Game::Dots => {
                let client = dots_interface::dots::DotsClient::new(env, &table.contract);
                (
                    client.get_state().status,
                    client.is_over(),
                    client.get_winner(),
                    client.get_move_log(&None, &None).len(),
                )
            }
            Game::ConnectFour => {
                let client = dots_interface::connect_four::ConnectFourClient::new(env, &table.contract);
                (
                    client.get_state().status,
                    client.is_finished(),
                    client.get_winner(),
                    client.get_move_log().len(),
                )
            }
        };
        assert_eq!(views, (Status::InProgress, false, None, log.len() as u32));
        assert_eq!(table.play(&table.seen().turn), Err(GameOver));

        table.set_time(START_TIME + 300);
        assert_eq!(table.claim_timeout(), Err(TooEarly));
        table.set_time(START_TIME + 301);
        table.claim_timeout().unwrap();
        let seat = |table: &Fixture| {
            table.players.iter().position(|player| Some(player) == table.outcome().winner.as_ref())
        };
        let plain = Fixture::new(game, RANKED).after(log.len() as u32);
        assert_eq!((table.outcome().reason, seat(&table)), (Reason::Played, seat(&plain)));
    }
}

#[test]
fn a_provisional_result_gives_way_to_both_signatures_a_resignation_or_more_turns() {
    for game in GAMES {
        let table = provisional(game, false);
        table.finish(table.finished_log()).unwrap();
        assert_eq!(table.outcome().reason, Reason::Played);
        for seat in [0, 1] {
            let table = provisional(game, true);
            table.resign(&table.players[seat]).unwrap();
            assert_eq!(
                (table.outcome().reason, table.outcome().winner),
                (Reason::Resigned, Some(table.players[1 - seat].clone()))
            );
            assert_eq!(table.finish(table.finished_log()), Err(GameOver));
        }
    }
    let table = provisional(Game::ConnectFour, false);
    table.post(&table.players[1], &[0, 1, 0, 1, 0, 1, 5, 5]).unwrap();
    table.play(&table.players[0]).unwrap();
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_wasm_posts_finishes_refuses_and_traps_alike() {
    for test in [posts, finishes, refuses_junk, traps] {
        in_open_channels_on(Build::Wasm, test);
    }
}
