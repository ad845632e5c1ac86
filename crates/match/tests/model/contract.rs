//! Calls and stored states. The client's and the plugin's tests hold both to the real contracts.

use dots_match::games::dots::Ends;
use dots_match::{Action, Argument, Call, Ending, Move, Offer, OfferKind, Seat, State, Terms};
use serde_json::{Value, json};

use crate::{dots, four};

/// A Connect Four match after `d` and `e`, as the CLI prints it.
pub fn stored(reason: &str, winner: Option<&str>) -> Value {
    json!({
        "moves": [3, 4], "move_count": 2, "revision": 2, "deadline": 160, "reset_asked_by": null,
        "table": {
            "seats": [
                {"player": "GA", "delegate": "GD", "delegate_expires_at": "900", "wins": 1},
                {"player": "GB", "delegate": null, "delegate_expires_at": null, "wins": 0},
            ],
            "first_seat": 0, "move_seconds": 60, "ranked": true, "draws": 0,
            "offers": [{"seat": 1, "kind": "Draw"}],
            "outcome": {"winner": winner, "reason": reason},
        },
    })
}

#[test]
fn a_stored_match_is_replayed() {
    let state = State::from_contract(&stored("NotOver", None)).unwrap();
    assert_eq!(
        (&state.board, state.turn(), state.deadline()),
        (&four(&["d", "e"]), Some(Seat::Zero), Some(160))
    );
    assert_eq!(state.offer(), Some(Offer { by: Seat::One, kind: OfferKind::Draw }));
    assert_eq!(
        state.ruling.unwrap().delegates.map(|named| named.map(|named| named.expires_at)),
        [Some(900), None]
    );
    let resigned = State::from_contract(&stored("Resigned", Some("GB"))).unwrap();
    assert_eq!(resigned.ending, Some(Ending::Resignation { winner: Seat::One }));
}

#[test]
fn a_contract_that_only_looks_like_a_match_is_none() {
    for (field, value) in [("moves", json!([3, 9])), ("move_count", json!(3)), ("table", json!({}))] {
        let mut changed = stored("NotOver", None);
        changed[field] = value;
        assert_eq!(State::from_contract(&changed), None, "{field}");
    }
    assert_eq!(State::from_contract(&stored("Resigned", Some("GC"))), None);
}

#[test]
fn a_run_is_one_call_up_to_the_contracts_limit() {
    let edge = Move::from(Ends((0, 0), (1, 0)));
    let calls = |count| dots(&[]).calls(&Action::Play(vec![edge; count]), "GA", 7).unwrap();
    let dot = |x| Argument::List(vec![Argument::U32(x), Argument::U32(0)]);
    let call = |count, revision| {
        Call::new("play_turn")
            .with("submitter", Argument::address("GA"))
            .with("edges", Argument::List(vec![Argument::List(vec![dot(0), dot(1)]); count]))
            .with("revision", Argument::U32(revision))
    };
    assert_eq!(calls(64), [call(64, 7)]);
    assert_eq!(calls(129), [call(64, 7), call(64, 71), call(1, 135)]);
}

#[test]
fn every_call_has_the_arguments_of_its_contracts_function_in_order() {
    let interfaces = [
        (dots(&[]), include_str!("../../../../contracts/dots/interface.txt")),
        (four(&[]), include_str!("../../../../contracts/connect-four/interface.txt")),
    ];
    for (board, interface) in interfaces {
        let actions = [
            Action::Play(board.legal_moves()),
            Action::Resign,
            Action::ClaimTimeout,
            Action::Offer(OfferKind::Draw),
            Action::Accept(OfferKind::Draw),
            Action::Decline,
            Action::Reset,
            Action::SetDelegate { address: "GD".into(), expires_at: 1 },
            Action::RevokeDelegate,
        ];
        let calls = actions.iter().filter_map(|action| board.calls(action, "GA", 0).ok()).flatten();
        for call in calls.chain([Call::constructor(&board, ["GA", "GB"], "", Terms::CASUAL)]) {
            let (_, declared) = interface.split_once(&format!("function {}(", call.function)).unwrap();
            let words = declared.split_once(") ->").unwrap().0.split(' ');
            let names: Vec<_> = words.filter_map(|word| word.strip_suffix(':')).collect();
            assert_eq!(call.arguments.iter().map(|(name, _)| *name).collect::<Vec<_>>(), names);
        }
    }
}
