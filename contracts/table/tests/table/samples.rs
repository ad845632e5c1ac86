//! Matches as released contracts stored them, in base64 XDR. A sample is never edited.

use dots_interface::table::{Offer, OfferKind, Reason, Stage, Status};
use dots_table_rules::Refusal;
use dots_testkit::{Account, START_TIME};
use soroban_sdk::xdr::{Limits, ReadXdr, ScVal};
use soroban_sdk::{Symbol, TryFromVal, Val, vec};
use testkit_contracts::table::{Fixture, GAMES, Game, UNCLOCKED, pen};

fn holding(game: Game, world: &ScVal) -> Fixture {
    let table = Fixture::new(game, UNCLOCKED);
    let env = &table.env;
    let world = Val::try_from_val(env, world).unwrap();
    env.as_contract(&table.contract, || env.storage().instance().set(&Symbol::new(env, "WORLD"), &world));
    table
}

fn sample(game: Game, version: u32) -> ScVal {
    let text = match (game, version) {
        (Game::Dots, 1) => include_str!("../samples/dots-v1.xdr"),
        (Game::Dots, 2) => include_str!("../samples/dots-v2.xdr"),
        (Game::Dots, 3) => include_str!("../samples/dots-v3.xdr"),
        (Game::Dots, _) => include_str!("../samples/dots-v4.xdr"),
        (Game::ConnectFour, 1) => include_str!("../samples/connect-four-v1.xdr"),
        (Game::ConnectFour, 2) => include_str!("../samples/connect-four-v2.xdr"),
        (Game::ConnectFour, 3) => include_str!("../samples/connect-four-v3.xdr"),
        (Game::ConnectFour, _) => include_str!("../samples/connect-four-v4.xdr"),
    };
    ScVal::from_xdr_base64(text.trim(), Limits::none()).unwrap()
}

/// Each is the second game of a series, five moves in, with a clock, a delegate and an open offer.
#[test]
fn a_version_1_world_opens_whole_and_plays_to_its_end() {
    for (game, moves) in [(Game::Dots, [0, 1, 2, 3, 4]), (Game::ConnectFour, [0, 1, 0, 1, 0])] {
        let mut table = holding(game, &sample(game, 1));
        let (seen, delegate) = (table.seen(), Account::create(&table.env, 2).address);
        assert_eq!((seen.moves, seen.revision, seen.deadline), (moves.into(), 6, Some(START_TIME + 60)));
        assert_eq!((seen.turn, seen.table.first_seat), (table.players[0].clone(), 1));
        assert_eq!(seen.table.offers, vec![&table.env, Offer { seat: 1, kind: OfferKind::Draw }]);
        assert_eq!(seen.table.seats.get_unchecked(1).wins, 1);

        table.play(&delegate).unwrap();
        while !table.outcome().status.is_over() {
            table = table.after(1);
        }
        assert_ne!(table.outcome().status, Status::Aborted);
    }
}

/// Each is the second game of a series, with a channel that opened at revision 1 and three posted turns.
#[test]
fn a_version_2_world_opens_whole_and_takes_signatures_of_its_channel() {
    for game in GAMES {
        let table = holding(game, &sample(game, 2));
        let (seen, channel) = (table.seen(), table.channel());
        assert_eq!((seen.moves.len(), seen.revision, seen.deadline), (3, 4, Some(START_TIME + 60)));
        assert_eq!((channel.stage, channel.turns, seen.table.first_seat), (Stage::OnChain, 3, 1));
        let keys = [channel.key_one, channel.key_two].map(|key| key.unwrap().to_array());
        assert_eq!(keys, [pen(0).key(), pen(1).key()]);
        assert_eq!(channel.domain.unwrap().to_array(), crate::channel::domain(&table, 1));

        assert_eq!(table.post(&table.players[0], &table.finished_log()[..3]), Err(Refusal::StaleLog));
        table.finish(table.finished_log()).unwrap();
        assert_eq!(table.outcome().reason, Reason::Played);
    }
}

/// Each had a log posted, and 100 seconds later a move by player two, which in Dots was a capture.
#[test]
fn a_version_3_world_keeps_the_end_of_its_answer_window() {
    for (game, moves, turns, last) in [(Game::Dots, 10, 9, 10), (Game::ConnectFour, 6, 6, 4)] {
        let table = holding(game, &sample(game, 3));
        let seen = table.seen();
        assert_eq!(
            (seen.moves.len(), table.channel().turns, seen.deadline),
            (moves, turns, Some(START_TIME + 300))
        );
        for (number, now, deadline) in [(3, 200, 300), (last, 290, 350)] {
            table.set_time(START_TIME + now);
            let turn = table.seen().turn;
            let (function, arguments) = table.move_call(&turn, number, None);
            table.call(Some(&turn), function, arguments).unwrap();
            assert_eq!(table.seen().deadline, Some(START_TIME + deadline));
        }
    }
}

/// Each is pooled, and two posted turns into its second round.
#[test]
fn a_version_4_world_keeps_its_host_and_round() {
    for game in GAMES {
        let table = holding(game, &sample(game, 4));
        let (seen, seating) = (table.seen(), table.seating().unwrap());
        assert_eq!((seating.host, seating.round), (Account::create(&table.env, 9).address, Some(2)));
        assert_eq!(
            (seen.moves.len(), seen.turn, seen.deadline),
            (2, table.players[0].clone(), Some(START_TIME + 300))
        );

        table.resign_channel(0, &table.finished_log()[..3]).unwrap();
        assert_eq!(table.result(2).unwrap().winner, Some(table.players[1].clone()));
        table.seat_again().unwrap();
    }
}

#[test]
fn a_pooled_world_without_both_players_or_marked_as_ordinary_is_refused_by_name() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.truncate(110),
        |bytes| bytes.truncate(143),
        |bytes| bytes.push(0),
        |bytes| bytes[0] = 3,
    ];
    for damage in damages {
        let table = holding(Game::Dots, &damaged(sample(Game::Dots, 4), &["table", "referee"], damage));
        assert_eq!(table.claim_timeout(), Err(Refusal::UnreadableWorld));
    }
}

#[test]
fn a_world_with_a_part_of_another_version_or_length_is_refused_by_name() {
    for game in GAMES {
        for path in [&["board"][..], &["table", "referee"]] {
            let damages: [fn(&mut Vec<u8>); 3] = [|bytes| bytes[0] = 2, |bytes| bytes.push(0), Vec::clear];
            for damage in damages {
                let table = holding(game, &damaged(sample(game, 1), path, damage));
                assert_eq!(table.claim_timeout(), Err(Refusal::UnreadableWorld), "{game:?} {path:?}");
            }
        }
    }
}

fn damaged(value: ScVal, path: &[&str], damage: fn(&mut Vec<u8>)) -> ScVal {
    match (value, path) {
        (ScVal::Bytes(bytes), []) => {
            let mut bytes = bytes.to_vec();
            damage(&mut bytes);
            ScVal::Bytes(bytes.try_into().unwrap())
        }
        (ScVal::Map(Some(fields)), [name, rest @ ..]) => {
            let mut fields = fields.to_vec();
            let name = ScVal::Symbol((*name).try_into().unwrap());
            let field = fields.iter_mut().find(|field| field.key == name).unwrap();
            field.val = damaged(field.val.clone(), rest, damage);
            ScVal::Map(Some(fields.try_into().unwrap()))
        }
        (value, _) => panic!("no {path:?} in {value:?}"),
    }
}
