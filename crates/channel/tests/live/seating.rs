//! Who gets a seat, and what a seat cannot make another believe.

use dots_channel::MAX_MESSAGE_BYTES;
use dots_channel::live::{CasualPlayer, CasualSpectator, Preset, SeatingStage, Terms, key_of};
use dots_match::{Action, OfferKind, Refusal};

use crate::room::{Room, START_MS, blitz, secret, terms};

fn begin(player: usize) -> CasualPlayer {
    CasualPlayer::begin(&secret(player), terms(&blitz()), None, START_MS).unwrap()
}

#[test]
fn the_first_guest_that_the_host_hears_is_seated_and_the_next_watches() {
    let [mut host, mut first, mut second] = [0, 1, 2].map(begin);
    let mut visitor = CasualSpectator::new(terms(&blitz()).room());
    assert!(visitor.hear(host.message().unwrap(), START_MS));
    assert_eq!([0, 1].map(|player| visitor.open_to(&key_of(&secret(player))).is_some()), [false, true]);

    assert!(host.hear(first.message().unwrap(), START_MS));
    assert!(!host.hear(second.message().unwrap(), START_MS));
    for message in [second.message(), first.message(), host.message()] {
        visitor.hear(message.unwrap(), START_MS);
    }
    assert!(first.hear(host.message().unwrap(), START_MS) && second.hear(host.message().unwrap(), START_MS));
    assert_eq!([&first, &second].map(CasualPlayer::stage), [SeatingStage::Seated, SeatingStage::Refused]);
    assert_eq!((second.message(), visitor.open_to(&key_of(&secret(3)))), (None, None));
    assert_eq!(visitor.view(START_MS), first.view(START_MS));
}

#[test]
fn a_room_for_one_guest_is_silent_until_that_guest_signs() {
    let begin_for = |guest| CasualPlayer::begin(&secret(0), terms(&blitz()), Some(key_of(&secret(guest))), 0);
    assert_eq!(begin_for(0).err(), Some(Refusal::SamePlayer.into()));
    let mut host = begin_for(1).unwrap();
    assert!(!host.hear(begin(2).message().unwrap(), START_MS));
    assert!(host.message().is_none() && host.act(&Action::Resign, None, START_MS).is_err());
    assert!(host.hear(begin(1).message().unwrap(), START_MS) && host.stage() == SeatingStage::Seated);
}

#[test]
fn a_message_that_is_cut_changed_or_of_another_room_is_junk() {
    let mut room = Room::new(&blitz(), &["a"]);
    room.play(1, "b").unwrap();
    let message = room.said(1);
    for at in 0..message.len() {
        let mut changed = message.clone();
        changed[at] ^= 1;
        assert!(!room.players[0].hear(&changed, room.now) && !room.players[0].hear(&message[..at], room.now));
    }
    let other = Room::new(&Preset { game_seconds: Some(61), ..blitz() }, &["a", "b"]);
    assert!(!room.players[0].hear(&other.said(1), room.now));
    assert!(room.players[0].hear(&message, room.now));
}

#[test]
fn a_seat_cannot_move_resign_or_agree_for_the_other() {
    let room = Room::new(&blitz(), &["a", "b", "c"]);
    let after = |actions: &[(usize, Action)]| {
        let mut dream = room.clone();
        for (seat, action) in actions {
            dream.act(*seat, action.clone()).unwrap();
            dream.exchange();
        }
        room.forged(1, &dream.said(actions[actions.len() - 1].0), |_| ())
    };
    let column = || Action::Play(vec![room.view(0).board.legal_moves()[6]]);
    let agreed = |kind| [(0, Action::Offer(kind)), (1, Action::Accept(kind))];
    let [ask, accept] = agreed(OfferKind::Rematch);
    for (forgery, is_seen_through) in [
        (after(&[(1, column()), (0, column())]), true),
        (after(&[(0, Action::Resign)]), true),
        (after(&[(0, Action::Offer(OfferKind::Draw))]), true),
        (after(&agreed(OfferKind::Draw)), true),
        (after(&agreed(OfferKind::Takeback)), true),
        (after(&[(1, Action::Resign), ask, accept]), true),
        (after(&[(1, column())]), false),
    ] {
        let mut victim = room.players[0].clone();
        assert!(victim.hear(&forgery, room.now));
        assert_eq!(victim.view(room.now) == Some(room.view(0)), is_seen_through);
        let watched = room.watch([room.said(0), forgery]);
        let is_unmoved =
            |state: dots_match::State| state.board == room.view(0).board && state.ending.is_none();
        assert_eq!(watched.is_none_or(is_unmoved), is_seen_through);
    }
}

#[test]
fn a_seat_cannot_go_back_on_a_move_or_a_resignation() {
    let start = Room::new(&blitz(), &["a", "b", "a", "b", "a", "b"]);
    let mut won = start.clone();
    won.play(0, "a").unwrap();
    for first in [Action::Resign, Action::Play(vec![start.view(0).board.legal_moves()[6]])] {
        let mut room = start.clone();
        room.act(0, first).unwrap();
        room.exchange();
        let before = room.view(1);
        room.players[1].hear(&room.forged(0, &won.said(0), |_| ()), room.now);
        assert_eq!(room.view(1), before);
    }
}

#[test]
fn no_bytes_that_a_seat_signs_make_its_opponent_or_a_spectator_panic_or_lose_their_game() {
    let mut room = Room::new(&blitz(), &["a", "b", "c"]);
    room.act(0, Action::Offer(OfferKind::Takeback)).unwrap();
    room.play(1, "d").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let forgery = room.forged(1, &room.said(1), |game| {
            for _ in 0..random.usize(1..4) {
                game[random.usize(..game.len())] = random.choice([0, 1, 2, 3, 4, 255]).unwrap();
            }
        });
        let mut victim = room.clone();
        victim.players[0].hear(&forgery, room.now);
        victim.wait(random.u64(..100_000), &[0]);
        victim.reload(0);
        assert!(victim.view(0).board.steps().len() >= 2);
        room.watch([room.said(0), forgery]);
    }
}

#[test]
fn the_longest_game_fits_a_message_and_a_record() {
    let preset = Preset { game: "dots".into(), dots: Some((32, 32)), ..blitz() };
    let mut room = Room::new(&preset, &[]);
    // Replaying each turn would take long, so the log is added to an empty game's message and record.
    let mut board = room.view(0).board;
    for next in board.legal_moves() {
        board.play(board.standing().turn, next).unwrap();
    }
    let longest = [room.said(0), board.packed_log()].concat();
    assert!(longest.len() <= MAX_MESSAGE_BYTES, "{}", longest.len());
    let log = hex::encode(board.packed_log());
    let text =
        room.players[0].record().to_text().replace("\",\"said\":\"", &format!("{log}\",\"said\":\"{log}"));
    room.players[0].adopt(dots_channel::live::CasualRecord::from_text(&text).unwrap()).unwrap();
    assert_eq!(room.view(0).board, board);
}

#[test]
fn terms_are_refused_for_a_game_with_secrets_and_for_a_bad_size_or_clock() {
    let dots = |dots| Preset { game: "dots".into(), dots, ..blitz() };
    let secretive = Preset { game: "wild-dots".into(), ..dots(Some((4, 4))) };
    for preset in [secretive, dots(None), dots(Some((1, 99))), Preset { game_seconds: Some(1), ..blitz() }] {
        assert!(Terms::new([0; 32], [0; 16], &preset, None).is_err(), "{preset:?}");
    }
    let loose =
        Preset { game: "Connect Four".into(), dots: Some((6, 6)), increment_seconds: Some(0), ..blitz() };
    assert_eq!(loose.checked(), Ok(blitz()));
}
