//! Every kind of bad request gets its own JSON-RPC error.

use dots_devnet::Network;
use serde_json::{Value, json};
use stellar_xdr::{ContractId, Hash, LedgerKey, LedgerKeyTtl, ScAddress, ScVal, ScVec, TransactionEnvelope};
use testkit_devnet::client::{Player, ask, base64, call, result};

const PARSE: i64 = -32700;
const REQUEST: i64 = -32600;
const PARAMS: i64 = -32602;

fn answer(network: &Network, request: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&network.answer(request.as_ref())).unwrap()
}

#[test]
fn what_is_not_a_request_is_refused() {
    let network = Network::open(None).unwrap();
    let health = json!({ "jsonrpc": "2.0", "id": 1, "method": "getHealth" });
    let cases: [(Vec<u8>, i64); 12] = [
        (Vec::new(), PARSE),
        (b"\xff\xfe".into(), PARSE),
        (br#"{"jsonrpc":"2.0","id":1"#.into(), PARSE),
        ("[".repeat(100_000).into(), PARSE),
        (b"7".into(), REQUEST),
        (b"[]".into(), REQUEST),
        (br#"{"id":1,"method":"getHealth"}"#.into(), REQUEST),
        (br#"{"jsonrpc":"2.0","id":1,"method":7}"#.into(), REQUEST),
        (br#"{"jsonrpc":"2.0","id":{},"method":"getHealth"}"#.into(), REQUEST),
        (Value::from(vec![health.clone(); 21]).to_string().into(), REQUEST),
        ((health.to_string() + &" ".repeat(512 << 10)).into(), REQUEST),
        (br#"{"jsonrpc":"2.0","id":1,"method":"getWeather"}"#.into(), -32601),
    ];
    for (index, (request, code)) in cases.into_iter().enumerate() {
        assert_eq!(answer(&network, request)["error"]["code"], code, "case {index}");
    }
    assert_eq!(answer(&network, health.to_string())["result"]["status"], "healthy");
}

#[test]
fn a_batch_is_answered_by_id_and_a_notification_is_not() {
    let network = Network::open(None).unwrap();
    let notification = json!({ "jsonrpc": "2.0", "method": "getHealth" });
    assert_eq!(network.answer(notification.to_string().as_bytes()), b"");

    let batch = json!([{ "jsonrpc": "2.0", "id": "a", "method": "getNetwork" }, notification, 7]);
    let answers = answer(&network, batch.to_string());
    assert_eq!(answers.as_array().unwrap().len(), 2);
    assert_eq!((&answers[0]["id"], &answers[0]["result"]["protocolVersion"]), (&json!("a"), &json!(28)));
    assert_eq!(answers[1]["error"]["code"], REQUEST);
}

#[test]
fn bad_parameters_are_named() {
    let network = Network::open(None).unwrap();
    let key = Player::new(1).key();
    let lifetime = base64(&LedgerKey::Ttl(LedgerKeyTtl { key_hash: Hash([0; 32]) }));
    let contract = ContractId(Hash([0; 32])).to_string();
    let filtered = |filter: Value| json!({ "startLedger": 1, "filters": [filter] });
    let cases = [
        ("getTransaction", json!(["positional"]), "must be an object"),
        ("getTransaction", json!({}), "missing field `hash`"),
        ("getTransaction", json!({ "hash": "abc" }), "64 hexadecimal digits"),
        ("getTransaction", json!({ "hash": "é".repeat(32) }), "64 hexadecimal digits"),
        ("getTransaction", json!({ "hash": "0".repeat(64), "xdrFormat": "json" }), "only xdrFormat"),
        ("sendTransaction", json!({ "transaction": "" }), "not valid base64 XDR"),
        ("sendTransaction", json!({ "transaction": key }), "not valid base64 XDR"),
        ("getLedgerEntries", json!({ "keys": [] }), "must not be empty"),
        ("getLedgerEntries", json!({ "keys": ["!"] }), "not valid base64 XDR"),
        ("getLedgerEntries", json!({ "keys": [key, key] }), "twice"),
        ("getLedgerEntries", json!({ "keys": vec![&key; 201] }), "201 keys are over the limit of 200"),
        ("getLedgerEntries", json!({ "keys": [lifetime] }), "liveUntilLedgerSeq"),
        ("getEvents", json!({}), "startLedger must be positive"),
        ("getEvents", json!({ "startLedger": -1 }), "expected u32"),
        ("getEvents", json!({ "startLedger": 1, "pagination": { "cursor": "1-1" } }), "cannot both"),
        ("getEvents", json!({ "endLedger": 2, "pagination": { "cursor": "4294967296-0" } }), "cannot both"),
        ("getEvents", json!({ "pagination": { "cursor": "soon" } }), "cursor"),
        ("getEvents", json!({ "startLedger": 1, "pagination": { "limit": 10_001 } }), "not exceed 10000"),
        ("getEvents", json!({ "startLedger": 1, "filters": vec![json!({}); 6] }), "6 filters"),
        ("getEvents", filtered(json!({ "type": "diagnostic" })), "contract or system"),
        ("getEvents", filtered(json!({ "contractIds": ["alice"] })), "not a C address"),
        ("getEvents", filtered(json!({ "contractIds": vec![&contract; 6] })), "6 contract ids"),
        ("getEvents", filtered(json!({ "topics": vec![["*"]; 6] })), "6 topic patterns"),
        ("getEvents", filtered(json!({ "topics": [vec!["*"; 5]] })), "5 segments"),
        ("getEvents", filtered(json!({ "topics": [[]] })), "at least one segment"),
        ("getEvents", filtered(json!({ "topics": [["**", "*"]] })), "last segment"),
        ("getTransactions", json!({ "startLedger": 1, "pagination": { "limit": 201 } }), "not exceed 200"),
        ("getLedgers", json!({ "startLedger": 1, "pagination": { "limit": 201 } }), "not exceed 200"),
        ("devnet_advance", json!({ "second": 5 }), "unknown field `second`"),
        ("devnet_advance", json!({ "seconds": -5 }), "expected u32"),
        ("devnet_advance", json!({ "seconds": u32::MAX }), "close time"),
        ("devnet_advance", json!({ "ledgers": u32::MAX }), "ledger number"),
    ];
    for (method, params, words) in cases {
        let error = ask(&network, method, params.clone())["error"].clone();
        assert_eq!(error["code"], PARAMS, "{method} {params}: {error}");
        assert!(error["message"].as_str().unwrap().contains(words), "{method} {params}: {error}");
    }
}

#[test]
fn a_simulation_that_cannot_run_is_a_result_with_an_error() {
    let network = Network::open(None).unwrap();
    let alice = Player::funded(&network, 1);
    let nowhere = call(&ScAddress::Contract(ContractId(Hash([0; 32]))), "play", Vec::new());
    let transaction = base64(&TransactionEnvelope::from(alice.draft(&network, nowhere)));
    let cases = [
        (json!({ "transaction": "AAAA" }), "not valid base64 XDR"),
        (json!({ "transaction": transaction, "authMode": "trust" }), "authMode must be"),
        (json!({ "transaction": transaction, "authMode": "" }), "Error(Storage, MissingValue)"),
    ];
    for (params, words) in cases {
        let error = result(&network, "simulateTransaction", params)["error"].clone();
        assert!(error.as_str().unwrap().contains(words), "{error}");
    }
}

#[test]
fn values_nested_to_the_limit_or_beyond_do_not_overflow_the_stack() {
    let network = Network::open(None).unwrap();
    let alice = Player::funded(&network, 1);
    let simulate_nested = |depth: usize| {
        let nest = |inner, _| ScVal::Vec(Some(ScVec([inner].try_into().unwrap())));
        let body = call(&ScAddress::Account(alice.id()), "play", vec![(0..depth).fold(ScVal::Void, nest)]);
        let transaction = base64(&TransactionEnvelope::from(alice.draft(&network, body)));
        result(&network, "simulateTransaction", json!({ "transaction": transaction }))["error"].to_string()
    };
    // The test's own encoder recurses too.
    let deep_stack = std::thread::Builder::new().stack_size(256 << 20);
    let errors = std::thread::scope(|scope| {
        deep_stack.spawn_scoped(scope, || [120, 5_000].map(simulate_nested)).unwrap().join().unwrap()
    });
    assert!(errors[0].contains("HostError"), "{}", errors[0]);
    assert!(errors[1].contains("depth limit exceeded"), "{}", errors[1]);
}
