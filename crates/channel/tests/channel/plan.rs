//! When the player goes to the chain.

use dots_channel::{Player, Purpose};
use dots_match::games::connect_four::Column;
use dots_match::{Action, Ending, Move, OfferKind, Refusal, Retreat, Seat};
use testkit_channel::chain::{PLAYERS, open_channel, post_turns, start_clock};
use testkit_channel::pen::Note;
use testkit_channel::{Chain, PureChain, SITE, START, Setup, Shortcut};

use crate::table::{FOUR, Table, pen, secret};

fn retreat(table: &Table) -> Option<Retreat> {
    table.player.view().channel()?.retreat
}

#[test]
fn a_first_move_waits_20_seconds_for_the_opponents_key_but_not_past_the_deadline() {
    for (thought, waited) in [(0, 21), (40, 5), (60, 0)] {
        let mut table = Table::closed(&Setup::ranked(None, 0), Seat::Zero);
        table.obey();
        table.wait(thought);
        table.go_to(&[3]);
        assert_eq!(
            (table.await_call(), retreat(&table)),
            (Some((waited, Purpose::Play)), Some(Retreat::Unopened))
        );
        assert!(table.player.is_obsolete() && table.player.is_done());
        assert_eq!(
            table.player.play(&[Move::from(Column(0))], table.now),
            Err(Refusal::ChannelNotOpen.into())
        );
    }
}

#[test]
fn a_read_from_before_the_channel_opened_sends_nothing_on_chain() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    let mut earlier = PureChain::new(&Setup::ranked(None, 0), None);
    earlier.send(&open_channel(Seat::Zero, pen(Seat::Zero).key()), START).unwrap();
    table.player.read(earlier.read(START), false, START + 50);
    assert_eq!(table.player.next(START + 50), None);
}

#[test]
fn an_opponent_who_overruns_is_put_on_the_clock_and_then_claimed_against() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    assert_eq!((table.await_call(), retreat(&table)), (Some((61, Purpose::Post)), Some(Retreat::Overrun)));
    assert!(!table.player.is_done());
    assert_eq!(table.await_call(), Some((301, Purpose::Claim)));
    assert_eq!(table.state().ending, Some(Ending::Timeout { winner: Seat::Zero }));
    assert_eq!(table.player.play(&[Move::from(Column(0))], table.now), Err(Refusal::GameOver.into()));

    assert_eq!(Table::four(Seat::Zero, &[3]).await_call(), Some((61, Purpose::Play)));
    assert_eq!(Table::four(Seat::One, &[]).await_call(), Some((61, Purpose::StartClock)));
    assert_eq!(Table::four(Seat::One, &[3]).await_call(), None);
}

#[test]
fn a_relay_gets_5_seconds_to_come_back_and_2_to_catch_up() {
    let mut table = Table::four(Seat::One, &[3, 3]);
    table.player.relay(false, table.now);
    assert_eq!((table.await_call(), retreat(&table)), (Some((5, Purpose::Post)), Some(Retreat::RelayAway)));

    let mut table = Table::four(Seat::One, &[3, 3]);
    table.wait(500);
    table.player.relay(true, table.now);
    assert_eq!(table.await_call(), Some((2, Purpose::Post)));
}

#[test]
fn a_relay_that_comes_and_goes_cannot_keep_the_clock_stopped() {
    let mut table = Table::four(Seat::One, &[3, 3]);
    for log in [&[3, 3, 4][..], &[3, 3, 4, 4, 5]] {
        // Just short of the patience, twice: the second wait starts afresh.
        for second in 1..68 {
            table.wait(1);
            table.player.relay(second % 2 == 0, table.now);
            assert_eq!(table.obey(), None, "{second}");
        }
        table.go_to(log);
        table.go_to(&[log, &log[log.len() - 1..]].concat());
    }
    table.wait(61);
    let left = (0..20).find(|second| {
        table.player.relay(second % 2 == 0, table.now + second);
        table.player.next(table.now + second).is_some()
    });
    assert_eq!(left, Some(7));
}

#[test]
fn the_opponent_has_15_seconds_to_post_their_own_turn_unless_their_silence_would_call_the_match_off() {
    let mut table = Table::four(Seat::One, &[3, 3, 4]);
    table.opponent_posts(&[3, 3]);
    assert_eq!(table.await_call(), Some((16, Purpose::Post)));

    let mut table = Table::four(Seat::Zero, &[3]);
    table.send(&start_clock(Seat::One));
    assert_eq!(table.obey(), Some(Purpose::Play));
    table.wait(50);
    table.go_to(&[3, 3]);
    assert_eq!(table.await_call(), Some((0, Purpose::Post)));
}

#[test]
fn an_opening_turn_that_cannot_be_posted_shows_the_contracts_deadline() {
    let mut table = Table::four(Seat::One, &[]);
    table.send(&start_clock(Seat::Zero));
    table.wait(270);
    table.go_to(&[3]);
    assert_eq!(table.player.view().deadline(), Some(START + 300));
    table.wait(10);
    table.go_to(&[3, 3]);
    assert_eq!(table.player.view().deadline(), Some(START + 340));
}

#[test]
fn a_blunder_that_was_signed_cannot_be_taken_back_on_chain() {
    let mut table = Table::four(Seat::Zero, &FOUR[..6]);
    table.opponent_posts(&[0, 1, 0, 1, 0, 0]);
    assert_eq!((table.shown(), table.obey()), (FOUR[..6].into(), None));
    table.go_to(&FOUR);
    assert_eq!(table.obey(), Some(Purpose::Post));
    assert_eq!(table.await_call(), Some((301, Purpose::Claim)));
    assert_eq!(table.state().board.packed_log(), FOUR);
}

#[test]
fn the_winner_finishes_at_once_and_the_loser_after_15_seconds() {
    let mut table = Table::four(Seat::Zero, &FOUR);
    let endorsement = Some(table.sign(Seat::One, &FOUR));
    table.hear(&Note { sender: Seat::One, endorsement, ..table.note(&FOUR) });
    assert_eq!(table.await_call(), Some((0, Purpose::Finish)));
    assert_eq!(Table::four(Seat::One, &FOUR).await_call(), Some((16, Purpose::Finish)));
}

#[test]
fn past_the_deadline_a_loser_neither_plays_nor_claims() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    table.opponent_posts(&[3, 3]);
    table.wait(301);
    assert_eq!((table.obey(), table.player.catch_up(), table.shown()), (None, None, vec![3, 3]));
    assert_eq!(table.player.play(&[Move::from(Column(0))], table.now), Err(Refusal::TooLate.into()));
    assert!(table.player.is_done());
}

#[test]
fn catching_up_brings_the_contract_to_the_line() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    let due = table.player.catch_up().unwrap();
    table.send(&due.call(PLAYERS[0]).unwrap());
    assert_eq!((table.state().board.packed_log(), table.player.catch_up()), (vec![3, 3, 4], None));
}

#[test]
fn a_draw_is_accepted_only_where_it_was_asked_for() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    table.player.ask_draw().unwrap();
    table.opponent_posts(&[3, 3]);
    table.opponent(Action::Offer(OfferKind::Draw));
    assert_eq!([table.obey(), table.obey()], [Some(Purpose::Post), None]);
    table.opponent(Action::Offer(OfferKind::Draw));
    assert_eq!((table.obey(), table.state().ending), (Some(Purpose::AcceptDraw), Some(Ending::AgreedDraw)));
}

#[test]
fn a_seat_begins_only_where_the_contract_would_open() {
    let begin =
        |table: &Table| Player::begin(Seat::Zero, &secret(Seat::Zero), table.state(), SITE, START).err();
    assert_eq!(begin(&Table::four(Seat::One, &[])), Some(Refusal::AlreadyOpened.into()));
    let mut table = Table::closed(&Setup::ranked(None, 0), Seat::One);
    table.opponent(Action::Play(vec![Move::from(Column(0))]));
    assert_eq!(begin(&table), Some(Refusal::BoardNotEmpty.into()));
    table.opponent(Action::Resign);
    assert_eq!(begin(&table), Some(Refusal::GameOver.into()));
}

#[test]
fn a_finished_game_is_sent_at_once_if_the_running_clock_has_another_board() {
    for (posted, waited) in [(&FOUR[..6], 0), (&FOUR[..], 16)] {
        let mut table = Table::four(Seat::One, &FOUR);
        table.opponent_posts(posted);
        assert_eq!(table.await_call(), Some((waited, Purpose::Finish)));
    }
}

#[test]
fn an_older_read_changes_no_record_and_sends_nothing() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    let older = table.state();
    assert!(!table.player.is_done());
    table.opponent_posts(&[3, 3, 4, 4]);
    assert!(!table.player.is_done());
    table.go_to(&[3, 3, 4, 4, 5]);
    let record = table.player.record().clone();
    table.player.read(older, false, START + 100);
    assert_eq!((table.player.next(START + 100), table.player.record()), (None, &record));
}

#[test]
fn a_record_is_kept_until_its_round_ends() {
    let mut table = Table::four(Seat::Zero, &[3, 3]);
    assert!(!table.player.is_obsolete());
    table.opponent(Action::Resign);
    assert!(table.player.is_obsolete());
}

#[test]
fn only_an_unranked_match_forgives_a_late_first_move() {
    for ranked in [false, true] {
        let mut table = Table::open(&Setup { ranked, ..Setup::ranked(None, 0) }, Seat::Zero);
        table.send(&start_clock(Seat::One));
        table.wait(301);
        assert_eq!(table.player.play(&[Move::from(Column(0))], table.now).is_err(), ranked);
    }
}

#[test]
fn a_won_game_goes_to_the_chain_after_2_seconds_or_as_soon_as_the_page_is_hidden() {
    for (is_hidden, waited) in [(false, 2), (true, 0)] {
        let mut table = Table::four(Seat::Zero, &FOUR);
        table.player.hide(is_hidden);
        table.player.absent(table.now);
        assert_eq!(
            (table.await_call(), retreat(&table)),
            (Some((waited, Purpose::Post)), Some(Retreat::Unsigned))
        );
        let stale = table.note(&FOUR[..6]);
        let post = post_turns(Seat::One, &stale.board, stale.last.unwrap(), stale.previous.unwrap());
        assert_eq!(table.chain.send(&post, table.now), Err(Refusal::StaleLog.into()));
    }
}

#[test]
fn a_hidden_loser_is_in_no_hurry() {
    let mut table = Table::four(Seat::One, &FOUR);
    table.player.hide(true);
    assert_eq!(table.await_call(), Some((16, Purpose::Finish)));
}

#[test]
fn after_an_absence_nobody_is_blamed_before_the_relay_and_the_contract_are_heard() {
    for is_relay_first in [false, true] {
        let mut table = Table::four(Seat::Zero, &[3]);
        table.player.relay(false, table.now);
        table.now += 64;
        table.player.absent(table.now);
        if is_relay_first {
            table.player.relay(true, table.now)
        } else {
            table.wait(0)
        }
        table.now += 30;
        assert_eq!((table.obey(), retreat(&table)), (None, None));

        // The opponent had moved in time, or had not.
        let mut silent = table.player.clone();
        table.go_to(&[3, 3]);
        for player in [&mut table.player, &mut silent] {
            player.relay(true, table.now);
        }
        assert_eq!(table.await_call(), None);
        table.player = silent;
        assert_eq!((table.await_call(), retreat(&table)), (Some((0, Purpose::Play)), Some(Retreat::Overrun)));
    }
}

#[test]
fn a_restarted_player_hears_the_relay_before_it_blames_anyone() {
    let mut table = Table::four(Seat::One, &[3, 3]);
    table.wait(100);
    table.restart();
    assert_eq!(table.await_call(), None);
    table.player.relay(true, table.now);
    assert_eq!(table.await_call(), Some((2, Purpose::Post)));
}

#[test]
fn a_seat_is_told_who_took_the_match_on_chain_also_after_a_restart() {
    for (log, told) in [(&[3, 3][..], Retreat::Late), (&[3, 3, 4], Retreat::Opponent)] {
        let mut table = Table::four(Seat::Zero, log);
        table.opponent_posts(&[3, 3]);
        assert_eq!(retreat(&table), Some(told));
        table.restart();
        assert_eq!(retreat(&table), Some(told));
    }

    // Its own post lands after the opponent has moved after all.
    let mut table = Table::four(Seat::One, &[3, 3]);
    table.wait(61);
    let post = table.player.next(table.now).unwrap().call(PLAYERS[1]).unwrap();
    table.go_to(&[3, 3, 4]);
    assert_eq!(table.obey(), None);
    table.send(&post);
    table.restart();
    assert_eq!(retreat(&table), Some(Retreat::Overrun));
}

#[test]
fn the_deadline_that_is_shown_keeps_the_answer_window() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4, 4]);
    table.opponent_posts(&[3, 3]);
    assert_eq!(table.player.view().deadline(), Some(START + 300));
}

/// The clock runs on an empty board, and the opponent is to start.
fn unmoved(ranked: bool, shortcuts: &[Shortcut]) -> Table {
    let mut table =
        Table::at(PureChain::with(&Setup { ranked, ..Setup::ranked(None, 0) }, shortcuts), Seat::One);
    table.open_both_sides();
    table.send(&start_clock(Seat::Zero));
    table
}

#[test]
fn no_game_is_played_over_the_relay_that_the_opponent_could_call_off() {
    for (ranked, shortcuts) in [(true, &[][..]), (false, &[]), (false, Shortcut::RELEASED)] {
        for early in [14, 0] {
            let mut table = unmoved(ranked, shortcuts);
            table.wait(table.state().deadline().unwrap() - table.now - early + u64::from(early == 0));
            table.go_to(&[3]);
            assert!(table.shown().is_empty());
            if early > 0 || !ranked {
                table.opponent(Action::Play(vec![Move::from(Column(3))]));
                table.go_to(&[3, 4]);
                assert_eq!(table.obey().map(|_| table.state().board.packed_log()), Some(vec![3, 4]));
            }
        }
    }
}

#[test]
fn a_late_answer_is_posted_where_that_is_forgiven_and_else_waits_for_the_chain() {
    for (shortcuts, first) in [(&[][..], Some(Purpose::Post)), (Shortcut::RELEASED, None)] {
        let mut table = unmoved(false, shortcuts);
        table.go_to(&[3]);
        table.wait(301);
        table.go_to(&[3, 4]);
        assert_eq!((table.said(), table.obey()), (None, first));
        if first.is_none() {
            table.opponent(Action::Play(vec![Move::from(Column(3))]));
            table.obey();
        }
        assert_eq!((table.state().board.packed_log(), table.said()), (vec![3, 4], Some(table.note(&[3, 4]))));
    }
}
