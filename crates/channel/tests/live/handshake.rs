//! Two keys agree the terms of a rated game, and sign nothing that the arena or their player would not stand by.

use dots_channel::live::{Account, Handshake, HandshakeStep, Preset, Rated, Terms, Unfit, key_of};
use dots_match::Seat;

use crate::room::{START_MS, secret};

const NETWORK: [u8; 32] = [9; 32];
const NOW: u64 = START_MS / 1000;

fn room() -> Terms {
    let rated = Some(Rated { arena: [7; 32], stake: 50 });
    let preset = Preset { game: "connect-four".into(), move_seconds: Some(60), rated, ..Preset::default() };
    Terms::new(key_of(&secret(0)), [0; 16], &preset, Some(Seat::One)).unwrap()
}

fn address(player: usize) -> [u8; 33] {
    core::array::from_fn(|at| if at == 0 { 0 } else { 100 + player as u8 })
}

fn account(player: usize) -> Account {
    let (player, key) = (address(player).into(), key_of(&secret(player)).into());
    Account {
        player,
        key,
        expires_at: NOW + 1000,
        budget: 50,
        starts: 3,
        games: 3,
        ratings: vec![1500, 1700],
    }
}

fn wanting(mut side: Handshake, player: usize) -> Handshake {
    side.want(address(player), START_MS);
    side
}

fn host(guest: Option<usize>, rating: Option<u16>) -> Handshake {
    wanting(Handshake::on(&secret(0), NETWORK, room(), guest.map(|it| key_of(&secret(it))), rating), 0)
}

fn guest(player: usize) -> Handshake {
    wanting(Handshake::on(&secret(player), NETWORK, room(), None, None), player)
}

fn tell(from: &mut Handshake, to: &mut Handshake, now_ms: u64) {
    assert!(to.hear(&from.message(now_ms).unwrap(), now_ms));
}

fn check(player: usize) -> HandshakeStep {
    HandshakeStep::Check { player: hex::encode(address(player)) }
}

/// A host that has signed for guest 1, going by these accounts, and that guest once it has heard.
fn offered(own: &Account, theirs: &Account, now_ms: u64) -> (Handshake, Handshake) {
    let (mut host, mut guest) = (host(None, None), guest(1));
    tell(&mut guest, &mut host, now_ms);
    assert_eq!((host.step(now_ms), guest.step(now_ms)), (check(1), HandshakeStep::Wait));
    assert!(host.propose(own, theirs, now_ms).unwrap().is_some());
    host.sign();
    tell(&mut host, &mut guest, now_ms);
    (host, guest)
}

#[test]
fn both_end_with_the_same_terms_and_signatures_and_the_guest_sends() {
    let (mut host, mut guest) = offered(&account(0), &account(1), START_MS);
    let offer = guest.propose(&account(1), &account(0), START_MS).unwrap().unwrap();
    assert_eq!((offer.seats.map(|seat| seat.player), offer.expires_at), ([address(1), address(0)], NOW + 60));
    assert_eq!(guest.step(START_MS), HandshakeStep::Wait, "nothing is signed until the offer is saved");
    guest.sign();
    tell(&mut guest, &mut host, START_MS);
    let HandshakeStep::Start { signatures, sends: true, .. } = guest.step(START_MS) else {
        panic!("no start")
    };
    assert_eq!(host.step(START_MS), HandshakeStep::Start { offer, signatures, sends: false });
}

#[test]
fn a_player_that_could_not_start_is_refused_by_name_and_such_a_partner_is_passed_over() {
    let changes: [(fn(&mut Account), _); 4] = [
        (|it| it.key = vec![], Unfit::UnknownKey),
        (|it| it.expires_at = NOW + 59, Unfit::UnknownKey),
        (|it| it.budget = 49, Unfit::BudgetTooLow),
        (|it| it.games = 4, Unfit::TooManyGames),
    ];
    for (change, reason) in changes {
        let mut unfit = [account(0), account(1)];
        unfit.iter_mut().for_each(change);
        let mut host = host(None, None);
        tell(&mut guest(1), &mut host, START_MS);
        assert_eq!(host.propose(&unfit[0], &account(1), START_MS), Err(reason));
        assert_eq!(host.propose(&account(0), &unfit[1], START_MS), Ok(None));
        assert_eq!((host.step(START_MS + 3999), host.step(START_MS + 4000)), (HandshakeStep::Wait, check(1)));
    }
}

#[test]
fn a_seeker_who_lies_about_its_rating_is_passed_over() {
    for (claimed, is_taken) in [(1400, true), (1399, false), (1800, true), (1801, false)] {
        let mut host = host(Some(1), Some(claimed));
        tell(&mut guest(1), &mut host, START_MS);
        assert_eq!(
            host.propose(&account(0), &account(1), START_MS).unwrap().is_some(),
            is_taken,
            "{claimed}"
        );
    }
}

#[test]
fn a_guest_signs_no_offer_with_another_count_expiry_or_network() {
    let later_count = offered(&account(0), &Account { starts: 4, ..account(1) }, START_MS).1;
    let long_lived = offered(&account(0), &account(1), START_MS + 31_000).1;
    let mut elsewhere = wanting(Handshake::on(&secret(1), [8; 32], room(), None, None), 1);
    let (mut host, _) = offered(&account(0), &account(1), START_MS);
    assert!(elsewhere.hear(&host.message(START_MS + 15_000).unwrap(), START_MS));
    for mut guest in [later_count, long_lived, elsewhere] {
        assert_eq!(guest.step(START_MS), check(0));
        assert_eq!(guest.propose(&account(1), &account(0), START_MS), Ok(None));
    }
}

#[test]
fn a_host_moves_on_from_a_guest_who_does_not_sign_and_a_named_guest_has_no_rival() {
    let (mut open, _) = offered(&account(0), &account(1), START_MS);
    tell(&mut guest(2), &mut open, START_MS);
    assert_eq!((open.step(START_MS + 5999), open.step(START_MS + 6000)), (HandshakeStep::Wait, check(2)));
    assert_eq!(open.step(START_MS + 45_000), HandshakeStep::Wait, "both wishes have lapsed");

    let mut named = host(Some(1), None);
    tell(&mut guest(2), &mut named, START_MS);
    assert_eq!((named.step(START_MS), named.wishes(START_MS)), (HandshakeStep::Wait, [true, false]));
}

#[test]
fn a_refusal_ends_one_wish_and_no_stranger_can_end_an_invitation() {
    for (named, step) in [(Some(1), HandshakeStep::Declined), (None, HandshakeStep::Wait)] {
        let (mut host, mut guest) = (host(named, None), guest(1));
        tell(&mut host, &mut guest, START_MS);
        guest.decline(address(1));
        tell(&mut guest, &mut host, START_MS);
        assert_eq!((host.step(START_MS), guest.wishes(START_MS)), (step, [false, false]));
        host.withdraw();
        host.want(address(0), START_MS);
        tell(&mut host, &mut guest, START_MS);
        assert_eq!((host.step(START_MS), guest.wishes(START_MS)), (HandshakeStep::Wait, [false, true]));
    }
}

#[test]
fn a_visitor_learns_the_terms_and_the_game_only_from_whole_greetings_of_the_host() {
    let mut visitor = Handshake::new(&secret(2), NETWORK, room().room());
    let [by_guest, by_host] = [guest(1), host(None, None)].map(|mut side| {
        side.announce([5; 32], 8);
        side.message(START_MS).unwrap()
    });
    for at in 0..by_host.len() {
        let mut changed = by_host.clone();
        changed[at] ^= 1;
        assert!(!visitor.hear(&changed, START_MS) && !visitor.hear(&by_host[..at], START_MS), "byte {at}");
    }
    assert!(visitor.hear(&by_guest, START_MS));
    assert_eq!((visitor.step(START_MS), visitor.room()), (HandshakeStep::Wait, Some(&room())));
    assert!(visitor.hear(&by_host, START_MS));
    assert_eq!(visitor.step(START_MS), HandshakeStep::Watch { contract: hex::encode([5; 32]), round: 8 });
    assert_eq!(visitor.message(START_MS), None);
}
