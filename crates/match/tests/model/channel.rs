//! A channel as a client reads it. The arena's tests read it from the real contracts.

use dots_match::games::connect_four::Column;
use dots_match::{Action, Ending, Finish, Move, NO_EXPIRY, OfferKind, Seat, Stage, State};
use serde_json::{Value, json};

use crate::contract::stored;
use crate::{dots, four};

fn with_key(moves: &[u32], deadline: Option<u64>) -> Option<State> {
    let mut stored = stored("NotOver", None);
    (stored["moves"], stored["move_count"], stored["deadline"]) =
        (json!(moves), json!(moves.len()), json!(deadline));
    stored["table"]["seats"][0]["delegate_expires_at"] = json!(NO_EXPIRY.to_string());
    State::from_contract(&stored)
}

fn channel(stage: &str, revision: u32) -> Value {
    let [domain, key] = ["dd", "0a"].map(|byte| byte.repeat(32));
    json!({"stage": stage, "domain": domain, "turns": 2, "revision": revision, "key_one": key, "key_two": null})
}

#[test]
fn a_channel_joins_only_a_state_of_its_own_moment() {
    assert!(!State::from_contract(&stored("NotOver", None)).unwrap().may_have_channel());
    let [running, stopped] = [Some(160), None].map(|deadline| with_key(&[3, 4], deadline).unwrap());
    let joined = running.clone().with_channel(&channel("OnChain", 2)).unwrap();
    let read = joined.channel().unwrap();
    assert_eq!((read.stage, read.turns, read.opened), (Stage::OnChain, 2, [true, false]));
    assert_eq!((read.domain, read.keys), (Some([0xdd; 32]), [Some([10; 32]), None]));
    assert_eq!(stopped.clone().with_channel(&channel("Open", 2)).unwrap().stage(), Stage::Open);
    for (state, stage, revision) in
        [(&running, "OnChain", 3), (&running, "Open", 2), (&stopped, "OnChain", 2), (&running, "Ajar", 2)]
    {
        assert_eq!(state.clone().with_channel(&channel(stage, revision)), None, "{stage} {revision}");
    }
}

#[test]
fn a_finished_board_that_is_not_over_is_provisional() {
    let state = with_key(&[0, 1, 0, 1, 0, 1, 0], Some(160)).unwrap();
    let won = Ending::Played(Finish::Won(Seat::Zero));
    assert_eq!(
        (state.ending, state.turn(), state.provisional(), state.ending_on_time()),
        (None, None, Some(won), won)
    );
    assert!(state.with_channel(&channel("OnChain", 2)).unwrap().channel().unwrap().provisional);
}

#[test]
fn a_log_is_read_only_if_every_byte_is_a_legal_move() {
    for board in [dots(&["A1-B1", "A1-A2"]), four(&["d", "e"])] {
        let log = board.packed_log();
        assert_eq!(board.with_log(&log).as_ref(), Some(&board));
        assert_eq!([board.with_log(&[log[0], 200]), board.with_log(&[log[0]; 7])], [None, None]);
    }
}

#[test]
fn without_the_signed_turns_a_client_neither_moves_nor_starts_the_clock() {
    let stages = [Stage::Closed, Stage::Waiting, Stage::Open, Stage::OnChain];
    let allowed = |action: Action| stages.map(|stage| action.require_no_signed_turns(stage).is_ok());
    assert_eq!(allowed(Action::Play(vec![Move::from(Column(0))])), [true, true, false, false]);
    assert_eq!(allowed(Action::Offer(OfferKind::Draw)), [true, true, false, true]);
    assert_eq!([allowed(Action::Resign), allowed(Action::ClaimTimeout)], [[true; 4]; 2]);
}
