//! The saved record. A sample is never edited.

use dots_channel::{Player, Purpose, Record};
use dots_match::{Action, OfferKind, Seat};
use testkit_channel::pen::Note;
use testkit_channel::{SITE, Setup, Site};

use crate::table::{FOUR, Table, pen, secret};

/// Seat 0 has won Connect Four, holds both of seat 1's signatures, and asked for a draw on the way.
const VERSION_1: &str = include_str!("../../samples/record-v1.json");
/// With every field that the first release did not write.
const WITH_DRAW: &str = include_str!("../../samples/record-v1-draw.json");

#[test]
fn a_version_1_record_opens_whole_and_finishes_its_match() {
    let (mut table, record) = (Table::four(Seat::Zero, &[]), Record::from_text(VERSION_1).unwrap());
    assert_eq!(record.to_text(), VERSION_1.trim());
    table.chain.domain = Some([0; 32]);
    table.player =
        Player::resume(Seat::Zero, &secret(Seat::Zero), record, table.state(), SITE, table.now).unwrap();
    assert_eq!(table.player.catch_up().map(|due| due.purpose()), Some(Purpose::Post));
    assert_eq!((table.obey(), table.state().board.packed_log()), (Some(Purpose::Finish), FOUR.into()));
}

#[test]
fn a_record_that_is_damaged_too_long_or_of_a_later_version_is_refused() {
    let padded = |length: usize| VERSION_1.to_owned() + &" ".repeat(length - VERSION_1.len());
    assert!(Record::from_text(&padded(16_384)).is_ok());
    for text in
        ["", "{}", &VERSION_1[..100], &VERSION_1.replace("\"version\":1", "\"version\":2"), &padded(16_385)]
    {
        assert!(Record::from_text(text).is_err(), "{text}");
    }
}

#[test]
fn a_record_of_another_key_or_with_an_illegal_log_is_refused() {
    let illegal = VERSION_1.replace("00010001000100", "09");
    for (seat, text) in [(Seat::One, VERSION_1), (Seat::Zero, &illegal)] {
        let mut table = Table::four(seat, &[3]);
        assert!(table.player.adopt(Record::from_text(text).unwrap(), table.now).is_err());
        assert_eq!(table.shown(), [3]);
    }
}

#[test]
fn a_record_of_a_rematch_is_replayed_once_the_contract_shows_who_starts() {
    let mut table = Table::open(&Setup { ranked: false, ..Setup::ranked(None, 0) }, Seat::Zero);
    table.opponent(Action::Resign);
    table.opponent(Action::Offer(OfferKind::Rematch));
    let older = table.state();
    table.act(Seat::Zero, Action::Accept(OfferKind::Rematch));
    table.player = Player::begin(Seat::Zero, &secret(Seat::Zero), table.state(), SITE, table.now).unwrap();
    table.open_both_sides();
    table.go_to(&[3]);

    let record = table.player.record().clone();
    table.player = Player::resume(Seat::Zero, &secret(Seat::Zero), record, older, SITE, table.now).unwrap();
    table.wait(0);
    assert_eq!((table.player.view().board, table.player.round()), (table.board(&[3]), 1));
}

#[test]
fn a_first_release_record_in_mid_match_goes_on_under_its_domain() {
    let mut table = Table::four(Seat::Zero, &[3, 3]);
    table.opponent_posts(&[3, 3]);
    let text = table.player.record().to_text();
    let released = text[..text.find(",\"round\"").unwrap()].to_owned() + "}";
    let record = Record::from_text(&released).unwrap();
    table.player =
        Player::resume(Seat::Zero, &secret(Seat::Zero), record, table.state(), SITE, table.now).unwrap();
    table.go_to(&[3, 3, 4]);
    assert_eq!((table.player.round(), table.obey()), (2, Some(Purpose::Post)));
}

#[test]
fn a_record_with_a_draw_under_way_opens_whole() {
    let mut table = Table::four(Seat::Zero, &[3, 3]);
    table.player.ask_draw().unwrap();
    table.hear(&Note { asks_draw: true, agrees_draw: true, ..table.note(&[3, 3]) });
    table.player.offering(true, table.now);
    table.opponent_posts(&[3, 3]);
    assert_eq!(Record::from_text(WITH_DRAW).as_ref(), Ok(table.player.record()));
}

#[test]
fn nothing_is_signed_under_the_domain_of_another_network_match_or_round() {
    let keys = Seat::BOTH.map(|seat| pen(seat).key());
    let others = [(Site { network: [1; 32], ..SITE }, 0), (Site { contract: [1; 32], ..SITE }, 0), (SITE, 7)];
    for (site, round) in others {
        let mut table = Table::closed(&Setup::ranked(None, 0), Seat::Zero);
        table.chain.domain = Some(site.domain(round, &keys));
        table.open_both_sides();
        table.go_to(&[3]);
        assert_eq!(
            (table.player.has_domain(), table.said(), table.player.is_obsolete()),
            (false, None, false)
        );

        table.chain.domain = None;
        table.wait(0);
        assert_eq!((table.player.has_domain(), table.said()), (true, Some(table.note(&[3]))));
    }
}
