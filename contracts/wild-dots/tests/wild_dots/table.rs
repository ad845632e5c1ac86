//! The clock, offers and delegates, where cards bear on them.

use dots_interface::table::{OfferKind, Reason, Status};
use dots_testkit::{Account, Build, START_TIME, advance, assert_signed, instance_entry_bytes};
use soroban_sdk::vec;
use wild_dots::Error;
use wild_dots_interface::{Action, Decision, Mode};
use wild_dots_rules::Seat;
use wild_dots_rules::seal::FIRST_ROUND;

use crate::fixture::{Fixture, MOVE_SECONDS, edge};

fn agree(game: &Fixture, asker: Seat, kind: OfferKind) {
    let [asker, other] = [asker, asker.other()].map(|seat| &game.players[seat.index()]);
    game.client.offer(asker, &kind);
    assert_signed(asker, &game.client.address, "offer", (asker, kind));
    game.client.accept(other, &kind, &None);
    assert_signed(other, &game.client.address, "accept", (other, kind, None::<u32>));
}

#[test]
fn silence_before_the_board_is_full_loses_on_time_even_with_no_edge_on_the_board() {
    for count in 0..=12 {
        let game = Fixture::new(Build::Native, Mode::Cards);
        let seals = Seat::BOTH.map(|seat| game.seal(game.place(seat)));
        let cards = [game.pass(), game.pass(), edge(0), game.veto()];
        let script = [&seals[..], &cards, &[1, 0, 2, 3, 4, 6].map(edge)].concat();
        game.take(&script[..count]);
        let waiting = game.players[game.turn().other().index()].clone();
        advance(&game.env, MOVE_SECONDS.into());
        assert_eq!(game.client.try_claim_timeout(), Err(Ok(Error::TooEarly)));
        advance(&game.env, 1);
        game.client.claim_timeout();
        assert_eq!(game.env.auths(), []);
        let outcome = game.client.get_outcome();
        let expected = if count < 2 { (Status::Aborted, None) } else { (Status::Won, Some(waiting)) };
        assert_eq!((outcome.status, outcome.winner), expected, "after {count}");
        assert_eq!(game.state().decision, Decision::Nothing);
    }
}

/// Seat 0 leads 2–0, and seat 1 is asked to answer the last edge.
fn filled(build: Build) -> Fixture {
    let game = Fixture::new(build, Mode::Cards);
    game.seal_both();
    game.take(&[0, 1, 2, 3, 4, 6, 5].map(edge));
    game
}

fn claim_when_due(game: &Fixture) {
    let bytes = instance_entry_bytes(&game.env, &game.client.address);
    advance(&game.env, MOVE_SECONDS.into());
    assert_eq!(game.client.try_claim_timeout(), Err(Ok(Error::TooEarly)));
    advance(&game.env, 1);
    game.client.claim_timeout();
    assert_eq!(game.env.auths(), []);
    assert_eq!(instance_entry_bytes(&game.env, &game.client.address), bytes);
}

fn keep_silent_in_the_lead(build: Build) {
    let game = filled(build);
    game.take(&[Action::Allow]);
    claim_when_due(&game);
    let outcome = game.client.get_outcome();
    assert_eq!((outcome.winner, outcome.reason), (Some(game.players[0].clone()), Reason::Played));
    assert_eq!(game.state().actions.last(), Some(113));
    assert_eq!(game.client.try_claim_timeout(), Err(Ok(Error::GameOver)));
}

#[test]
fn a_leader_who_keeps_silent_on_a_full_board_wins() {
    keep_silent_in_the_lead(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn so_they_do_in_the_wasm() {
    keep_silent_in_the_lead(Build::Wasm);
}

#[test]
fn silence_denies_the_opponent_no_mine() {
    // Seat 1 closes square 0, and seat 0 closes square 1 with the last edge.
    let game = Fixture::sealed();
    game.take(&[0, 2, 4, 5, 1, 3].map(edge));
    game.take(&[game.pass(), edge(6)]);
    claim_when_due(&game);
    assert_eq!((game.turn(), game.state().decision), (Seat::Zero, Decision::LastCall));
    game.take(&[game.mine()]);
    claim_when_due(&game);
    game.take(&[Action::Allow]);
    assert_eq!(game.state().score, vec![&game.env, 2, 0]);
    assert_eq!(game.client.get_outcome().winner, Some(game.players[0].clone()));
}

#[test]
fn a_takeback_seals_the_cards_that_it_undoes() {
    let game = Fixture::sealed();
    game.take(&[game.pass(), edge(0), game.veto(), game.veto()]);
    agree(&game, Seat::Zero, OfferKind::Takeback);
    assert_eq!(
        (game.state().opened, game.state().move_count, game.state().round),
        (0b000_010, 4, FIRST_ROUND)
    );
    game.take(&[game.veto()]);
}

#[test]
fn a_rematch_begins_a_round_in_which_no_old_seal_opens() {
    let game = Fixture::sealed();
    let old = game.seal(game.place(Seat::One));
    game.client.resign(&game.players[0]);
    assert_signed(&game.players[0], &game.client.address, "resign", (&game.players[0],));
    assert_eq!(game.client.get_outcome().reason, Reason::Resigned);
    agree(&game, Seat::Zero, OfferKind::Rematch);
    assert_eq!(
        (game.state().round, game.turn(), game.state().decision),
        (FIRST_ROUND + 1, Seat::One, Decision::Seal)
    );
    game.take(&[old, game.seal(game.place(Seat::Zero))]);
    assert_eq!(game.try_one(game.pass()), Err(Error::WrongSalt));
}

#[test]
fn a_delegate_plays_its_players_cards_until_it_is_revoked() {
    let game = Fixture::sealed();
    let (alice, delegate) = (&game.players[0], &Account::create(&game.env, 2).address);
    let until = START_TIME + 600;
    game.client.set_delegate(alice, delegate, &until);
    assert_signed(alice, &game.client.address, "set_delegate", (alice, delegate, until));
    assert_eq!(game.act(delegate, &[game.pass()], None), Ok(()));
    game.take(&[edge(0)]);
    game.client.revoke_delegate(alice);
    assert_signed(alice, &game.client.address, "revoke_delegate", (alice,));
    assert_eq!(game.act(delegate, &[game.veto()], None), Err(Error::NotAPlayer));
}
