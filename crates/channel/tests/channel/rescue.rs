//! A seat without its store, which has only the relay's copy.

use dots_channel::{Purpose, Spectator};
use dots_match::{Ending, Finish, Seat};
use testkit_channel::START;
use testkit_channel::chain::PLAYERS;
use testkit_channel::pen::Note;

use crate::table::{FOUR, Table};

/// Seat 0's new client, which has heard the message that ends `log`.
fn hearing(log: &[u8]) -> (Table, Spectator) {
    let table = Table::four(Seat::Zero, &[]);
    let mut spectator = Spectator::new(table.state(), START);
    assert!(spectator.hear(&table.sealed(&table.note(log)), Some(0), START));
    (table, spectator)
}

/// The seconds until it sends something, and what that is.
fn await_rescue(table: &mut Table, spectator: &mut Spectator) -> Option<(u64, Purpose)> {
    (0..400).find_map(|waited| {
        table.now += u64::from(waited > 0);
        spectator.read(table.state(), table.now);
        let due = spectator.rescue(Seat::Zero, table.now)?;
        assert!(due.needs_player());
        table.send(&due.call(PLAYERS[0]).unwrap());
        Some((waited, due.purpose()))
    })
}

#[test]
fn a_deadline_that_passed_during_an_absence_ends_nothing_until_the_contract_is_read() {
    let (mut table, mut spectator) = hearing(&FOUR[..2]);
    table.opponent_posts(&FOUR[..2]);
    spectator.read(table.state(), table.now);
    table.now += 301;
    spectator.absent(table.now);
    assert_eq!((spectator.has_stake_in(Seat::Zero), spectator.rescue(Seat::Zero, table.now)), (true, None));
    spectator.read(table.state(), table.now);
    assert!(!spectator.has_stake_in(Seat::Zero));
}

#[test]
fn a_won_game_is_posted_and_claimed() {
    let (mut table, mut spectator) = hearing(&FOUR);
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((2, Purpose::Post)));
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((301, Purpose::Claim)));
    spectator.read(table.state(), table.now);
    assert_eq!(
        (table.state().ending, spectator.has_stake_in(Seat::Zero)),
        (Some(Ending::Played(Finish::Won(Seat::Zero))), false)
    );
}

#[test]
fn both_signatures_finish_it_once_another_device_has_had_its_chance() {
    for (is_clock_running, waited) in [(false, 16), (true, 0)] {
        let (mut table, mut spectator) = hearing(&FOUR);
        let endorsement = Some(table.sign(Seat::One, &FOUR));
        spectator.hear(
            &table.sealed(&Note { sender: Seat::One, endorsement, ..table.note(&FOUR) }),
            None,
            START,
        );
        if is_clock_running {
            table.opponent_posts(&FOUR[..2]);
        }
        assert_eq!(await_rescue(&mut table, &mut spectator), Some((waited, Purpose::Finish)));
    }
}

#[test]
fn the_clock_is_started_only_against_an_opponent_who_is_known_to_have_overrun() {
    let (mut table, mut spectator) = hearing(&FOUR[..4]);
    assert_eq!(await_rescue(&mut table, &mut spectator), None);
    spectator.hear(&table.sealed(&table.note(&FOUR[..5])), Some(0), table.now);
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((61, Purpose::Post)));

    let (mut table, mut spectator) = hearing(&FOUR[..5]);
    spectator.absent(table.now);
    assert_eq!(await_rescue(&mut table, &mut spectator), None);
    spectator.relay(false, table.now);
    assert_eq!(await_rescue(&mut table, &mut spectator), None);
    spectator.relay(true, table.now);
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((2, Purpose::Post)));
}

#[test]
fn a_cheats_messages_do_not_displace_the_copy() {
    let (mut table, mut spectator) = hearing(&FOUR[..5]);
    let (longer, others) = (table.note(&[2, 2, 2, 2, 3, 3]), Some(table.sign(Seat::Zero, &FOUR[..5])));
    let unsigned = Note { last: others, ..table.note(&FOUR[..6]) };
    for note in [
        table.note(&FOUR[..2]),
        Note { previous: None, ..longer.clone() },
        Note { previous: others, ..longer },
        unsigned,
    ] {
        assert!(spectator.hear(&table.sealed(&note), None, START));
    }
    table.opponent_posts(&FOUR[..2]);
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((0, Purpose::Post)));
    assert_eq!(table.state().board.packed_log(), FOUR[..5]);
}

#[test]
fn an_older_read_does_not_lose_the_copy() {
    let (mut table, mut spectator) = hearing(&FOUR);
    spectator.read(Table::closed(&testkit_channel::Setup::ranked(None, 0), Seat::Zero).state(), START);
    assert_eq!(await_rescue(&mut table, &mut spectator), Some((2, Purpose::Post)));
}

#[test]
fn a_loss_on_time_is_not_claimed() {
    let (mut table, mut spectator) = hearing(&FOUR[..4]);
    table.opponent_posts(&FOUR[..4]);
    assert_eq!(await_rescue(&mut table, &mut spectator), None);
    assert_eq!(Seat::BOTH.map(|seat| spectator.has_stake_in(seat)), [false, true]);
}

#[test]
fn a_win_on_time_is_claimed_once_the_relay_has_not_told_of_an_agreed_draw() {
    for agrees_draw in [false, true] {
        let (mut table, _) = hearing(&FOUR[..3]);
        table.opponent_posts(&FOUR[..3]);
        table.wait(301);
        let (mut spectator, note) = (Spectator::new(table.state(), table.now), table.note(&FOUR[..3]));
        assert_eq!(spectator.rescue(Seat::Zero, table.now), None);
        for note in
            [Note { asks_draw: true, ..note.clone() }, Note { sender: Seat::One, agrees_draw, ..note }]
        {
            spectator.hear(&table.sealed(&note), None, table.now);
        }
        assert_eq!(await_rescue(&mut table, &mut spectator), (!agrees_draw).then_some((3, Purpose::Claim)));
    }
}
