//! Agreeing to a draw is no trap, for either seat.

use dots_channel::Purpose;
use dots_match::{Action, AgreedDraw, Ending, OfferKind, Seat};
use testkit_channel::chain::PLAYERS;
use testkit_channel::pen::Note;

use crate::table::{FOUR, Table};

const OFFER: Action = Action::Offer(OfferKind::Draw);

/// Seat 0 has been asked for a draw after `log`, and has begun to agree.
fn agreeing(log: &[u8]) -> Table {
    let mut table = Table::four(Seat::Zero, log);
    table.hear(&Note { sender: Seat::One, asks_draw: true, ..table.note(log) });
    table.player.offering(true, table.now);
    table
}

fn land_offer(table: &mut Table) {
    let post = table.player.catch_up().unwrap();
    table.send(&post.call(PLAYERS[0]).unwrap());
    table.act(Seat::Zero, OFFER);
    table.player.offering(false, table.now);
    table.wait(0);
}

/// Seat 0 has moved and asked for a draw.
fn asking() -> Table {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    table.player.ask_draw().unwrap();
    table
}

fn agreement(table: &Table) -> Note {
    Note { sender: Seat::One, agrees_draw: true, ..table.note(&[3, 3, 4]) }
}

#[test]
fn no_turn_is_taken_while_the_seats_offer_is_on_its_way_or_stands() {
    let mut table = agreeing(&FOUR[..5]);
    table.go_to(&FOUR[..6]);
    assert_eq!(table.shown(), FOUR[..5]);
    land_offer(&mut table);
    table.restart();
    table.wait(250);
    table.go_to(&FOUR[..6]);
    assert_eq!(table.shown(), FOUR[..5]);

    // On chain the trap voids the offer. Its signature was kept, so play goes on over the relay.
    table.opponent_posts(&FOUR[..6]);
    table.go_to(&FOUR);
    assert_eq!((table.said(), table.channel().draw), (Some(table.note(&FOUR)), None));
}

#[test]
fn a_move_beside_the_seats_own_offer_goes_to_the_chain_first() {
    for has_landed in [false, true] {
        let mut table = agreeing(&[3, 3]);
        if has_landed {
            land_offer(&mut table);
        }
        table.go_to(&[3, 3, 4]);
        assert_eq!((table.said(), table.obey()), (None, Some(Purpose::Post)));
        assert_eq!((table.state().offer(), table.said().is_some()), (None, has_landed));
    }
}

#[test]
fn an_offer_that_never_lands_stops_holding_turns_back() {
    for is_ended in [true, false] {
        let mut table = agreeing(&[3, 3, 4]);
        table.go_to(&[3, 3, 4, 4]);
        table.wait(if is_ended { 5 } else { 199 });
        if is_ended {
            table.player.offering(false, table.now);
        }
        assert_eq!(table.shown(), [3, 3, 4]);
        table.wait(1);
        assert_eq!((table.shown(), table.channel().draw), (vec![3, 3, 4, 4], None));
    }
}

#[test]
fn the_agreer_says_so_and_is_told_after_15_seconds_that_the_clock_runs() {
    let mut table = agreeing(&[3, 3]);
    assert!(table.said().unwrap().agrees_draw);
    table.wait(10);
    land_offer(&mut table);
    for (seconds, draw) in [(15, AgreedDraw::Agreed), (1, AgreedDraw::Unaccepted)] {
        table.wait(seconds);
        let view = table.player.view();
        assert_eq!(
            (table.channel().draw, view.offer(), view.deadline()),
            (Some(draw), None, table.state().deadline())
        );
    }
    table.wait(300);
    assert!(table.is_overdue() && table.said().unwrap().agrees_draw);
}

#[test]
fn the_asker_is_shown_no_offer_to_answer_and_takes_no_turn_while_it_accepts() {
    let mut table = asking();
    table.opponent_posts(&[3, 3, 4]);
    table.opponent(OFFER);
    table.go_to(&[3, 3, 4, 4]);
    let channel = table.channel();
    assert_eq!(
        (channel.draw, channel.retreat, table.player.view().offer()),
        (Some(AgreedDraw::Accepting), None, None)
    );
    assert_eq!((table.obey(), table.state().ending), (Some(Purpose::AcceptDraw), Some(Ending::AgreedDraw)));
}

#[test]
fn an_asker_who_moves_while_it_accepts_still_takes_no_turn() {
    let mut table = Table::four(Seat::Zero, &[3, 3]);
    table.player.ask_draw().unwrap();
    table.opponent_posts(&[3, 3]);
    table.opponent(OFFER);
    table.go_to(&[3, 3, 4]);
    table.go_to(&[3, 3, 4, 4]);
    assert_eq!(table.shown(), [3, 3, 4]);
}

#[test]
fn an_agreement_that_is_only_said_is_not_shown_for_long() {
    let mut table = asking();
    table.hear(&agreement(&table));
    assert_eq!(table.channel().draw, Some(AgreedDraw::Accepting));
    table.wait(16);
    assert_eq!(table.channel().draw, None);
}

#[test]
fn an_asker_who_slept_through_the_agreement_does_not_claim() {
    for has_agreed in [false, true] {
        let mut table = asking();
        let awake = table.player.clone();
        table.opponent_posts(&[3, 3, 4]);
        if has_agreed {
            table.opponent(OFFER);
        }
        (table.player, table.now) = (awake, table.now + 301);
        table.player.absent(table.now);
        assert_eq!((table.state().offer(), table.await_call(), table.player.is_done()), (None, None, false));

        if has_agreed {
            table.hear(&agreement(&table));
            table.restart();
        }
        table.player.relay(true, table.now);
        assert_eq!(table.player.is_done(), has_agreed);
        assert_eq!(table.await_call(), (!has_agreed).then_some((2, Purpose::Claim)));
    }
}

#[test]
fn an_agreement_that_was_not_asked_for_or_is_played_past_stops_no_claim() {
    let mut table = Table::four(Seat::Zero, &[3, 3, 4]);
    table.hear(&agreement(&table));
    table.opponent_posts(&[3, 3, 4]);
    assert_eq!(table.await_call(), Some((301, Purpose::Claim)));

    let mut table = asking();
    table.hear(&agreement(&table));
    table.go_to(&[3, 3, 4, 4]);
    table.go_to(&[3, 3, 4, 4, 5]);
    table.opponent_posts(&[3, 3, 4, 4, 5]);
    assert_eq!(table.await_call(), Some((301, Purpose::Claim)));
}

#[test]
fn a_read_from_before_the_post_does_not_show_that_an_offer_has_failed() {
    let mut table = agreeing(&[3, 3, 4]);
    let older = table.state();
    table.opponent_posts(&[3, 3, 4]);
    table.player.offering(false, table.now);
    table.player.read(older, false, table.now);
    table.go_to(&[3, 3, 4, 4]);
    assert_eq!(table.shown(), [3, 3, 4]);
}
