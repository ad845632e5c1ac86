//! The npm client's requests. Its own tests hold it to the built Wasm.

use dots_match::wire::{RecordRequest, StepRequest, TermsRequest, read};
use dots_match::{Action, Board};

use crate::{board, dots};

fn record(text: &str) -> Result<Board, String> {
    read(text, "A record").and_then(|record: RecordRequest| record.board()).map_err(|error| error.to_string())
}

#[test]
fn a_record_may_leave_out_what_is_optional_and_hold_other_fields() {
    let text =
        r#"{"moves": [[[0, 0.0], [1e0, 0]]], "note": {}, "mode": null, "dots": [4.0, 2], "game": "dots"}"#;
    assert_eq!(record(text), Ok(dots(&["A1r"])));
    let wild = r#"{"game": "wild-dots", "dots": [3, 3], "moves": ["seal pass veto mine B2"]}"#;
    assert_eq!(record(wild), Ok(board("wild-dots", Some("3"), &["seal pass veto mine B2"])));
}

#[test]
fn a_wrong_shape_is_refused_by_its_field() {
    for (fields, expected) in [
        (r#""dots": [3, 3]"#, r#"a list in "moves""#),
        (r#""moves": [], "dots": [3]"#, r#"a list of another length in "dots""#),
        (r#""moves": [], "dots": [3, 2.5]"#, r#"a whole number in "dots""#),
        (r#""moves": [], "mode": 1"#, r#"text in "mode""#),
        (r#""moves": [], "firstSeat": 2"#, r#"one of the allowed values in "firstSeat""#),
    ] {
        let text = format!(r#"{{"game": "dots", {fields}}}"#);
        assert_eq!(record(&text), Err(format!("A record: expected {expected}.")));
    }
    assert_eq!(record("[]"), Err("A record: expected an object.".into()));
    let ranked = read::<TermsRequest>(r#"{"ranked": "no"}"#, "The terms").err().unwrap();
    assert_eq!(ranked.to_string(), r#"The terms: expected true or false in "ranked"."#);
}

#[test]
fn a_move_of_the_wrong_shape_is_refused_and_one_too_large_is_left_to_the_rules() {
    let refusal = |game, next| record(&format!(r#"{{"game": "{game}", "dots": [3, 3], "moves": [{next}]}}"#));
    for game in ["dots", "wild-dots"] {
        for next in ["3", "[[0, 0]]", "[[0, 0], [1, 0], [2, 0]]", "[[0, 0, 0], [1, 0]]", r#""A1-B1""#, "{}"] {
            assert!(refusal(game, next).unwrap_err().starts_with("A move of"), "{next} in {game}");
        }
    }
    assert_eq!(refusal("dots", "[[-1, 0], [4294967296, 0]]"), Err("That dot is off the board.".into()));
}

#[test]
fn an_action_needs_the_fields_of_its_type() {
    let action = |fields| {
        let step: StepRequest = read(&format!(r#"{{"action": {{{fields}}}}}"#), "An action").unwrap();
        step.action(dots(&[]).game()).map_err(|error| error.to_string())
    };
    assert_eq!(
        action(r#""type": "set-delegate", "delegate": "GD", "expiresAt": 5000000000"#),
        Ok(Action::SetDelegate { address: "GD".into(), expires_at: 5_000_000_000 })
    );
    assert_eq!(action(r#""type": "offer""#), Err(r#"The action needs its "kind"."#.into()));
}
