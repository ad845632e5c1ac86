//! A resignation off chain, and a clock for the whole game.

use dots_channel::{DueCall, Player, Purpose, Record, Spectator};
use dots_match::{Argument, Ending, Refusal, Retreat, Seat, Stage, TimeControl};
use testkit_channel::pen::Signature;
use testkit_channel::{SITE, START, Setup};

use crate::table::{Table, pen, secret};

const SAMPLE: &str = include_str!("../../samples/record-v1-pooled.json");

fn control() -> Option<TimeControl> {
    TimeControl::new(None, Some(20), Some(2)).unwrap()
}

/// As `Table::four`, for a seat that a host has seated.
fn seated(seat: Seat, control: Option<TimeControl>, log: &[u8]) -> Table {
    let mut table = Table::open(&Setup::ranked(None, 0), seat);
    let record = Player::seated(&secret(seat), 0, control, START);
    table.player = Player::resume(seat, &secret(seat), record, table.state(), SITE, START).unwrap();
    table.player.relay(true, START);
    (1..=log.len()).for_each(|moves| table.go_to(&log[..moves]));
    table
}

fn resignation(table: &Table, seat: Seat, log: &[u8]) -> Signature {
    pen(seat).sign(&[b"dots-resignation-v1\0", &table.domain()[..], log].concat())
}

/// The opponent's last message of `log`, in version 2 and with these bytes before the log.
fn with_extra(table: &Table, log: &[u8], flag: u8, extra: &[u8]) -> Vec<u8> {
    let mut body = table.note(log).body();
    (body[0], body[1], body[2]) = (2, table.seat.other() as u8, body[2] | flag);
    let log_at = body.len() - log.len();
    body.splice(log_at..log_at, extra.iter().copied());
    pen(table.seat.other()).seal(&table.domain(), &body)
}

fn resigning(table: &Table, log: &[u8]) -> Vec<u8> {
    with_extra(table, log, 1 << 6, &resignation(table, table.seat.other(), log))
}

fn assert_resigns(table: &Table, due: Option<DueCall>, loser: Seat, log: &[u8], winners_part: &[u8]) {
    let call = due.unwrap().call("anyone").unwrap();
    let mut by_seat = [resignation(table, loser, log); 2];
    by_seat[loser.other().index()] =
        if winners_part.is_empty() { [0; 64] } else { table.sign(loser.other(), winners_part) };
    let [one, two] = by_seat.map(|signature| Argument::Bytes(signature.into()));
    let arguments: Vec<_> = call.arguments.into_iter().map(|(_, value)| value).collect();
    assert_eq!(call.function, "resign_channel");
    assert_eq!(arguments, [Argument::Bytes(log.into()), one, two, Argument::U32(loser as u32)]);
}

#[test]
fn the_loser_signs_no_more_and_reports_only_if_the_winner_has_not() {
    for (log, winners_part) in [(&[][..], &[][..]), (&[3], &[]), (&[3, 4], &[3, 4]), (&[3, 4, 5], &[3, 4])] {
        let mut table = seated(Seat::Zero, None, log);
        table.player.resign(START).unwrap();
        assert_eq!(table.player.view().ending, Some(Ending::Resignation { winner: Seat::One }));
        let next = table.board(log).legal_moves()[0];
        assert_eq!(table.player.play(&[next], START), Err(Refusal::GameOver.into()));
        assert_eq!(table.player.next(START + 15), None);
        let due = table.player.next(START + 16);
        assert_resigns(&table, due, Seat::Zero, log, winners_part);
    }
}

#[test]
fn the_winner_reports_at_once_even_after_a_crossing_move_a_fork_and_the_deadline() {
    let mut table = seated(Seat::Zero, None, &[3, 4, 5]);
    assert!(table.player.hear(&resigning(&table, &[3, 4]), None, START));
    assert_eq!(table.shown(), [3, 4]);
    table.opponent_posts(&[3, 6]);
    table.wait(1000);
    table.restart();
    assert!(!table.player.is_done());
    let due = table.player.next(table.now);
    assert_resigns(&table, due, Seat::One, &[3, 4], &[3]);
}

#[test]
fn a_resignation_counts_only_if_the_contract_would_take_it() {
    let mut ordinary = Table::four(Seat::Zero, &[3, 4]);
    assert!(ordinary.player.resign(START).is_err());
    ordinary.player.hear(&resigning(&ordinary, &[3, 4]), None, START);
    assert_eq!(ordinary.player.view().ending, None);

    let mut table = seated(Seat::Zero, None, &[3, 4]);
    let of_another_log = with_extra(&table, &[3, 4], 1 << 6, &resignation(&table, Seat::One, &[3]));
    for message in [of_another_log, resigning(&table, &[2, 4])] {
        assert!(table.player.hear(&message, None, START));
        assert_eq!((table.player.view().ending, table.player.next(START)), (None, None));
    }
}

#[test]
fn a_seat_without_its_record_reports_the_relays_copy_of_a_resignation() {
    let table = seated(Seat::Zero, None, &[3, 4]);
    let mut spectator = Spectator::new(table.state(), START);
    spectator.hear(&resigning(&table, &[3, 4]), None, START);
    assert_eq!(spectator.view().ending, None, "an ordinary match takes none");

    spectator.pool(None);
    spectator.hear(&resigning(&table, &[3, 4]), None, START);
    assert_eq!(spectator.view().ending, Some(Ending::Resignation { winner: Seat::Zero }));
    assert_eq!(spectator.rescue(Seat::Zero, START), None);
    assert_resigns(&table, spectator.rescue(Seat::Zero, START + 16), Seat::One, &[3, 4], &[3]);
}

#[test]
fn the_opponents_word_counts_for_their_own_time_within_the_lag_and_never_for_this_seats() {
    for (claimed_ms, left_ms) in [(12_500_u32, 12_500), (22_000, 14_000)] {
        let mut table = seated(Seat::Zero, control(), &[3, 4]);
        table.wait(5);
        table.go_to(&[3, 4, 5]);
        let times = [1, claimed_ms].map(u32::to_le_bytes).concat();
        assert!(table.player.hear(&with_extra(&table, &[3, 4, 5, 6], 1 << 7, &times), None, START + 15));
        assert_eq!(table.player.view().ruling.unwrap().clock.unwrap().left_ms, [17_000, left_ms]);
    }
}

#[test]
fn a_seat_whose_time_is_up_cannot_move_until_the_match_is_on_chain() {
    let mut table = seated(Seat::Zero, control(), &[3, 4]);
    let next = table.board(&[3, 4]).legal_moves()[0];
    table.player.tell_time(1000 * START + 20_000);
    assert!(!table.player.has_flagged());
    table.player.tell_time(1000 * START + 20_001);
    assert!(table.player.has_flagged());
    assert_eq!(table.player.play(&[next], START + 20), Err(Refusal::TooLate.into()));

    table.opponent_posts(&[3, 4]);
    assert_eq!((table.player.has_flagged(), table.player.view().ruling.unwrap().clock), (false, None));
    assert_eq!(table.player.play(&[next], START + 20), Ok(()));
}

#[test]
fn a_seat_that_resigns_with_no_time_left_has_lost_on_time() {
    let winner = Seat::One;
    for (seconds, ending) in [(19, Ending::Resignation { winner }), (21, Ending::Timeout { winner })] {
        let mut table = seated(Seat::Zero, control(), &[3, 4]);
        table.player.tell_time(1000 * (START + seconds));
        table.player.resign(START + seconds).unwrap();
        assert_eq!(table.player.view().ending, Some(ending));
    }
}

#[test]
fn the_winner_and_a_spectator_take_the_losers_word_that_their_time_was_up() {
    let (log, winner) = ([3, 4, 5], Seat::Zero);
    for (left_ms, ending) in [(1, Ending::Resignation { winner }), (0, Ending::Timeout { winner })] {
        let mut table = seated(winner, control(), &log);
        let times = [0, left_ms].map(u32::to_le_bytes).concat();
        let extra = [&resignation(&table, Seat::One, &log)[..], &times].concat();
        let message = with_extra(&table, &log, 3 << 6, &extra);
        let mut spectator = Spectator::new(table.state(), START);
        spectator.pool(control());
        assert!(table.player.hear(&message, None, START + 19) && spectator.hear(&message, None, START + 19));
        assert_eq!([table.player.view().ending, spectator.view().ending], [Some(ending); 2]);
        let due = table.player.next(START + 19);
        assert_resigns(&table, due, Seat::One, &log, &log);
    }
}

#[test]
fn an_opponent_who_ignores_the_clock_is_taken_on_chain_after_five_seconds() {
    let mut table = seated(Seat::Zero, control(), &[3, 4, 5]);
    assert_eq!(table.await_call(), Some((26, Purpose::Post)));
    assert_eq!((table.channel().stage, table.channel().retreat), (Stage::OnChain, Some(Retreat::Overrun)));
}

#[test]
fn a_pooled_record_of_version_1_opens_whole() {
    let mut table = seated(Seat::Zero, control(), &[3, 4]);
    table.player.resign(START + 3).unwrap();
    assert_eq!(table.player.record().to_text(), SAMPLE.trim());
    assert_eq!(Record::from_text(SAMPLE).as_ref(), Ok(table.player.record()));
}
