//! What is said and heard over the relay.

use dots_channel::{MAX_MESSAGE_BYTES, Purpose, Spectator};
use dots_match::games::dots::Ends;
use dots_match::{Action, Board, Move, Offer, OfferKind, Refusal, Seat, notation};
use testkit_channel::pen::{Note, lax_verifier_accepts, log_text};
use testkit_channel::{START, Setup};

use crate::table::{FOUR, SQUARE, Table, pen};

/// After three sides of a square, and the log in which seat 1 closes it.
fn before_capture(seat: Seat) -> (Table, Vec<u8>) {
    let mut table = Table::open(&Setup::ranked(Some((3, 3)), 0), seat);
    let draw = |board: Board, edge: &&str| board.after_turn(&notation::moves(edge, &board).unwrap()).unwrap();
    let log = SQUARE.iter().fold(table.board(&[]), draw).packed_log();
    (1..=3).for_each(|moves| table.go_to(&log[..moves]));
    (table, log)
}

#[test]
fn the_start_of_a_run_is_sent_without_a_signature_of_its_log() {
    let (mut table, log) = before_capture(Seat::One);
    table.go_to(&log);
    assert_eq!(table.player.message(), Some(table.sealed(&Note { last: None, ..table.note(&log) })));
    assert!(table.player.ask_draw().is_err());
}

#[test]
fn a_run_that_is_begun_on_chain_gives_way_to_a_signed_turn() {
    let (mut table, log) = before_capture(Seat::Zero);
    table.opponent_posts(&log[..3]);
    table.opponent(Action::Play(vec![table.board(&log).steps()[3].made]));
    assert_eq!(table.shown(), log);
    let other = table.board(&log[..3]).after_turn(&[Move::from(Ends((2, 1), (2, 2)))]).unwrap().packed_log();
    table.go_to(&other);
    assert_eq!(table.shown(), other);
}

#[test]
fn a_message_is_as_documented() {
    for moves in [1, 2, 7] {
        let table = Table::four(Seat::BOTH[(moves + 1) % 2], &FOUR[..moves]);
        assert_eq!(table.player.message(), Some(table.sealed(&table.note(&FOUR[..moves]))));
    }
    assert_eq!(Table::four(Seat::One, &FOUR[..1]).player.message(), None);
    let table = Table::four(Seat::One, &FOUR);
    let endorsement = Some(table.sign(Seat::One, &FOUR));
    let note = Note { sender: Seat::One, previous: None, endorsement, ..table.note(&FOUR) };
    assert_eq!((table.player.message(), MAX_MESSAGE_BYTES), (Some(table.sealed(&note)), 4299));
}

#[test]
fn a_damaged_or_cut_message_is_nobodys() {
    let mut table = Table::four(Seat::Zero, &[3]);
    let message = table.sealed(&table.note(&[3, 4]));
    for at in 0..message.len() {
        let mut damaged = message.clone();
        damaged[at] ^= 1;
        assert!(!table.player.hear(&damaged, None, START) && !table.player.hear(&message[..at], None, START));
    }
    assert_eq!(table.shown(), [3]);
}

#[test]
fn a_turn_counts_only_if_the_host_would_take_its_signature_and_it_answers_the_line() {
    let mut table = Table::four(Seat::Zero, &[3]);
    let text = log_text(&table.state().channel().unwrap().domain.unwrap(), &[3, 4]);
    let lax = pen(Seat::One).sign_laxly(&text);
    assert!(lax_verifier_accepts(&pen(Seat::One).key(), &text, &lax));
    for last in [Some(lax), Some(table.sign(Seat::Zero, &[3, 4])), Some(table.sign(Seat::One, &[3, 5])), None]
    {
        table.hear(&Note { last, ..table.note(&[3, 4]) });
    }
    table.hear(&table.note(&[2, 4]));
    table.hear(&table.note(&[3, 4, 4, 4]));
    assert_eq!(table.shown(), [3]);
    table.hear(&table.note(&[3, 4]));
    table.hear(&table.note(&[3, 5]));
    assert_eq!(table.shown(), [3, 4]);
}

#[test]
fn a_run_is_shown_edge_by_edge_and_only_a_longer_one_earns_time() {
    let (mut table, log) = before_capture(Seat::Zero);
    for waited in [10, 20] {
        table.wait(10);
        table.go_to(&log);
        assert_eq!(
            (table.shown(), table.player.view().deadline()),
            (log.clone(), Some(START + 70)),
            "{waited}"
        );
    }
    assert_eq!(table.player.message(), Some(table.sealed(&table.note(&log[..3]))));
}

#[test]
fn a_draw_is_asked_and_declined_over_the_relay() {
    let mut table = Table::four(Seat::Zero, &[3, 4]);
    let (note, offer) = (table.note(&[3, 4]), |by| Some(Offer { by, kind: OfferKind::Draw }));
    let said = |table: &Table| Note::of(&table.player.message().unwrap(), &table.board(&[]));
    assert_eq!(table.player.decline_draw(), Err(Refusal::NoOffer.into()));
    table.hear(&Note { asks_draw: true, ..note.clone() });
    assert_eq!(table.player.view().offer(), offer(Seat::One));
    table.player.decline_draw().unwrap();
    assert_eq!(
        (table.player.view().offer(), said(&table).declines_draw, said(&table).asks_draw),
        (None, true, false)
    );

    table.player.ask_draw().unwrap();
    assert_eq!((table.player.view().offer(), said(&table).asks_draw), (offer(Seat::Zero), true));
    assert_eq!(table.player.require_draw_asked(), Err(Refusal::OwnOffer.into()));
    table.hear(&Note { declines_draw: true, ..note });
    assert_eq!((table.player.view().offer(), table.player.ask_draw().is_err()), (None, true));
}

#[test]
fn a_spectator_follows_what_both_have_had_a_hand_in() {
    let mut table = Table::four(Seat::Zero, &[]);
    let mut spectator = Spectator::new(table.state(), START);
    let mut shown_after = |note: Note| {
        assert!(spectator.hear(&table.sealed(&note), None, START));
        spectator.view().board.packed_log()
    };
    assert_eq!(shown_after(table.note(&[3])), [3]);
    assert_eq!(
        shown_after(Note { previous: Some(table.sign(Seat::Zero, &[3])), ..table.note(&[2, 4]) }),
        [3]
    );
    assert_eq!(shown_after(table.note(&[3, 4])), [3, 4]);
    assert_eq!(shown_after(table.note(&[3, 5])), [3, 4]);
    assert_eq!(shown_after(Note { sender: Seat::One, ..table.note(&[3, 4, 5]) }), [3, 4, 5]);
    assert!(!spectator.hear(b"junk", None, START));
    for (posted, shown) in [(&[3, 6][..], &[3, 4, 5][..]), (&[3, 6, 6], &[3, 6, 6])] {
        table.opponent_posts(posted);
        spectator.read(table.state(), START);
        assert_eq!(spectator.view().board.packed_log(), shown);
    }
}

#[test]
fn a_spectator_sees_an_ended_match_as_the_contract_has_it() {
    let mut table = Table::four(Seat::Zero, &[3]);
    let mut spectator = Spectator::new(table.state(), START);
    assert!(spectator.hear(&table.sealed(&table.note(&[3, 4])), None, START));
    table.opponent(Action::Resign);
    spectator.read(table.state(), START);
    assert_eq!(spectator.view(), table.state());
}

#[test]
fn a_view_is_ahead_until_the_contract_has_its_board() {
    let mut table = Table::four(Seat::Zero, &[3, 4]);
    let is_ahead = |table: &Table| table.player.view().channel().unwrap().ahead;
    assert!(is_ahead(&table));
    table.opponent_posts(&[3, 4]);
    assert!(!is_ahead(&table));
}

#[test]
fn the_signature_of_a_turn_that_was_read_on_chain_is_kept_but_earns_no_time() {
    let since = |table: &Table| {
        serde_json::from_str::<serde_json::Value>(&table.player.record().to_text()).unwrap()["since"].as_u64()
    };
    let mut table = Table::four(Seat::Zero, &[3]);
    table.opponent_posts(&[3, 4]);
    table.wait(10);
    table.go_to(&[3, 4]);
    assert_eq!(since(&table), Some(START));
    table.go_to(&[3, 4, 5]);
    assert_eq!(table.player.message(), Some(table.sealed(&table.note(&[3, 4, 5]))));
}

#[test]
fn captures_that_were_abandoned_go_when_the_clock_starts_and_are_counted() {
    let (mut table, log) = before_capture(Seat::Zero);
    let mut spectator = Spectator::new(table.state(), START);
    table.go_to(&log);
    spectator.hear(&table.sealed(&table.note(&log)), None, START);
    assert_eq!((table.channel().dropped, spectator.view().board.packed_log()), (0, log.clone()));
    assert_eq!(table.await_call(), Some((61, Purpose::Post)));
    table.go_to(&log);
    spectator.read(table.state(), table.now);
    for view in [table.player.view(), spectator.view()] {
        let shown = (view.board.packed_log(), view.deadline(), view.channel().unwrap().dropped);
        assert_eq!(shown, (log[..3].into(), Some(table.now + 300), 1));
    }

    table.opponent(Action::Play(vec![table.board(&log).steps()[3].made]));
    spectator.read(table.state(), table.now);
    for view in [table.player.view(), spectator.view()] {
        assert_eq!((view.board.packed_log(), view.channel().unwrap().dropped), (log.clone(), 0));
    }
}

#[test]
fn a_turn_is_dated_by_its_sender_but_only_between_the_last_and_now() {
    for (claimed, since) in [(None, 50), (Some(START + 20), 20), (Some(0), 0), (Some(u64::MAX), 50)] {
        let mut table = Table::four(Seat::Zero, &[3]);
        let mut spectator = Spectator::new(table.state(), START + 50);
        table.wait(50);
        spectator.hear(&table.player.message().unwrap(), Some(table.player.since()), table.now);
        let message = table.sealed(&table.note(&[3, 4]));
        assert!(
            table.player.hear(&message, claimed, table.now) && spectator.hear(&message, claimed, table.now)
        );
        assert_eq!(
            [table.player.view().deadline(), spectator.view().deadline()],
            [Some(START + since + 60); 2]
        );
    }
}

#[test]
fn a_date_never_shortens_a_wait_for_its_sender() {
    let (mut table, log) = before_capture(Seat::Zero);
    table.wait(50);
    table.player.hear(&table.sealed(&table.note(&log)), Some(START), table.now);
    assert_eq!(table.await_call(), Some((61, Purpose::Post)));

    let mut table = Table::four(Seat::One, &FOUR[..6]);
    table.wait(50);
    table.player.hear(&table.sealed(&table.note(&FOUR)), Some(START), table.now);
    assert_eq!(table.await_call(), Some((16, Purpose::Finish)));
}

#[test]
fn a_word_about_a_draw_leaves_the_relay_a_log_that_can_be_posted() {
    let mut table = Table::four(Seat::Zero, &[3, 4]);
    table.player.ask_draw().unwrap();
    assert_eq!(table.said(), Some(Note { sender: Seat::Zero, asks_draw: true, ..table.note(&[3, 4]) }));
}
