//! Actions that cross on the relay.

use dots_channel::live::{CasualSpectator, Preset};
use dots_match::OfferKind::{Draw, Rematch, Takeback};
use dots_match::Seat::{One, Zero};
use dots_match::{Action, Ending, Finish, Refusal, State};

use crate::room::{Room, blitz};

#[test]
fn an_acceptance_stands_over_the_askers_next_move_but_not_over_a_finished_board() {
    let drawn = Some(Ending::AgreedDraw);
    for (kind, column, moves, ending) in [
        (Draw, "g", 6, drawn),
        (Takeback, "g", 4, None),
        (Draw, "a", 7, Some(Ending::Played(Finish::Won(Zero)))),
    ] {
        let mut room = Room::new(&blitz(), &["a", "b", "a", "b", "a", "b"]);
        room.act(0, Action::Offer(kind)).unwrap();
        room.exchange();
        room.play(0, column).unwrap();
        room.act(1, Action::Accept(kind)).unwrap();
        room.exchange();
        assert_eq!([0, 1].map(|seat| room.view(seat).board.steps().len()), [moves; 2]);
        assert_eq!(room.endings(), [ending; 2]);
    }
}

#[test]
fn a_move_that_has_been_heard_voids_an_offer_and_an_old_decision() {
    let mut room = Room::new(&blitz(), &["a", "b"]);
    room.act(0, Action::Offer(Draw)).unwrap();
    room.play(0, "c").unwrap();
    room.exchange();
    assert_eq!(room.act(1, Action::Accept(Draw)), Err(Refusal::NoOffer.into()));
    let next = Action::Play(vec![room.view(1).board.legal_moves()[0]]);
    assert_eq!(room.players[1].act(&next, Some(2), room.now), Err(Refusal::StaleRevision.into()));
}

#[test]
fn two_offers_of_a_rematch_begin_one_that_the_other_seat_starts() {
    let mut room = Room::new(&blitz(), &["a", "b"]);
    room.act(0, Action::Resign).unwrap();
    room.exchange();
    (0..2).for_each(|seat| room.act(seat, Action::Offer(Rematch)).unwrap());
    room.exchange();
    for state in [room.view(0), room.view(1)] {
        assert_eq!((state.turn(), state.ruling.unwrap().series.wins), (Some(One), [0, 1]));
    }
}

/// What both seats and a spectator must agree on.
fn shared(state: State) -> impl PartialEq + std::fmt::Debug {
    let ruling = state.ruling.unwrap();
    (state.board, state.ending, ruling.series)
}

fn random_action(random: &mut fastrand::Rng, state: &State) -> Action {
    let kind = random.choice([Draw, Takeback, Takeback, Rematch]).unwrap();
    match (random.u8(..40), random.choice(state.board.legal_moves())) {
        (0, _) => Action::Resign,
        (1, _) => Action::Decline,
        (2..6, _) => Action::Accept(state.offer().map_or(kind, |offer| offer.kind)),
        _ if state.ending.is_some() => Action::Offer(Rematch),
        (6..9, _) | (_, None) => Action::Offer(kind),
        (_, Some(next)) => Action::Play(vec![next]),
    }
}

/// Each hears the other's newest, and a claim gets the time to be believed. False if each has claimed the win without
/// hearing the other, which nothing can settle.
fn settle(room: &mut Room) -> bool {
    (0..2).for_each(|seat| room.players[seat].relay(true, room.now));
    room.exchange();
    for _ in 0..15 {
        if room.endings()[0] != room.endings()[1] {
            room.wait(1000, &[0, 1]);
            room.exchange();
        }
    }
    room.endings() != [Zero, One].map(|winner| Some(Ending::Timeout { winner }))
}

/// The relay delays, repeats, reorders and loses messages, and either player may reload. Once each has heard the other's
/// newest, they and any spectator must see one game.
#[test]
fn whatever_crosses_both_seats_and_a_spectator_come_to_the_same_game() {
    let (mut rematches, mut endings) = (0, Vec::new());
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let preset = Preset { game: "dots".into(), dots: Some((3, 2)), game_seconds: Some(15), ..blitz() };
        let mut room = Room::new(&preset, &[]);
        let mut spectator = CasualSpectator::new(room.terms.room());
        let mut sent = [vec![room.said(0)], vec![room.said(1)]];
        for step in 1..=200 {
            let seat = random.usize(..2);
            match random.u8(..24) {
                0 => {
                    room.reload(seat);
                    room.players[seat].relay(random.u8(..4) > 0, room.now);
                }
                1 => room.players[seat].relay(true, room.now),
                2 | 3 => room.wait(random.u64(..=seed % 4 * 8000), &[seat]),
                4..12 => {
                    let theirs = &sent[1 - seat];
                    let message = &theirs[theirs.len() - 1 - random.usize(..theirs.len().min(2))];
                    assert!(room.players[seat].hear(message, room.now) && spectator.hear(message, room.now));
                }
                _ => drop(room.act(seat, random_action(&mut random, &room.view(seat)))),
            }
            sent[seat].push(room.said(seat));
            sent[seat].dedup();
            if step % 20 == 0 {
                if !settle(&mut room) {
                    break;
                }
                let game = shared(room.view(0));
                assert_eq!(game, shared(room.view(1)), "seed {seed}, step {step}");
                assert_eq!(game, shared(room.watch([room.said(0), room.said(1)]).unwrap()), "seed {seed}");
                for (seat, sent) in sent.iter_mut().enumerate() {
                    spectator.hear(&room.said(seat), room.now);
                    sent.push(room.said(seat));
                }
                assert_eq!(game, shared(spectator.view(room.now).unwrap()), "seed {seed}, step {step}");
                endings.extend(room.view(0).ending.map(|ending| std::mem::discriminant(&ending)));
                rematches += usize::from(room.view(0).board.standing().first_seat == One);
            }
        }
    }
    assert!(rematches > 100, "{rematches}");
    assert_eq!(endings.into_iter().collect::<std::collections::HashSet<_>>().len(), 5, "every kind of end");
}
