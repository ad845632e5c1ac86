//! The devnet that a simulation drives, line by line.

use dots_devnet::{Terms, drive};
use serde_json::{Value, json};
use testkit_devnet::client::Player;

fn request(method: &str, params: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()
}

fn answers(lines: &[&str]) -> Vec<Value> {
    let mut output = Vec::new();
    drive(Terms::default(), lines.join("\n").as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_clock_moves_only_when_told() {
    let health = request("getHealth", json!({}));
    let got =
        answers(&[&health, &request("devnet_advance", json!({ "seconds": 10, "ledgers": 2 })), &health]);
    let latest =
        |at: usize| (&got[at]["result"]["latestLedger"], &got[at]["result"]["latestLedgerCloseTime"]);
    assert_eq!(latest(0), (&json!(3), &json!("1800000000")));
    assert_eq!(latest(2), (&json!(5), &json!("1800000010")));
}

#[test]
fn a_rewind_undoes_all_since_the_mark_each_time() {
    let player = Player::new(1);
    let fund = format!("fund {}", player.id());
    let look = [
        request("getLedgerEntries", json!({ "keys": [player.key()] })),
        request("getLatestLedger", json!({})),
        request("getFeeStats", json!({})),
    ];
    let look = format!("[{}]", look.join(","));
    let advance = request("devnet_advance", json!({ "seconds": 60 }));
    let congest = request("devnet_congest", json!({ "inclusionFee": 5000 }));
    let round = [&fund, &advance, &congest, &look, "rewind", &look];
    let got = answers(&[&["mark", &look][..], &round, &round].concat());

    assert_eq!(got[5][0]["result"]["entries"].as_array().unwrap().len(), 1);
    assert_eq!(got[1][0]["result"]["entries"], json!([]));
    assert_eq!(got[7], got[1]);
    assert_eq!(got[8..], got[2..8]);
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_is_answered() {
    let long = " ".repeat(600 << 10);
    let got = answers(&["rewind", "fund nobody", "", &long, &request("getHealth", json!({}))]);
    let codes: Vec<_> = got.iter().map(|answer| answer["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32600), Some(-32600), Some(-32700), Some(-32600), None]);
}
