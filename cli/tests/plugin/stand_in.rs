//! Stands in for an RPC server, on loopback. It notes each simulated call, answers a few reads, and declines
//! the rest.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use serde_json::{Value, json};
use stellar_xdr::{
    AccountEntry, ContractDataEntry, HostFunction, LedgerEntryData, LedgerKey, Limits, OperationBody,
    ReadXdr, ScContractInstance, ScMap, ScString, ScSymbol, ScVal, TransactionEnvelope, WriteXdr,
};

pub const CONTRACT: &str = "CAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABSC4";

/// The native asset's contract, on a network whose passphrase is `Stand-in`.
const LUMENS: &str = "CA3WG44UHIDXXVLVXHM4TORK3W6H5FWN3Z4KDZCWFA5WRY6SHTTDYECK";

/// The arena's token, and how much of it every player has to withdraw.
#[derive(Clone, Copy)]
pub struct Token {
    pub address: &'static str,
    pub symbol: &'static str,
    pub decimals: u32,
    pub credit: i128,
}

pub const XLM: Token = Token { address: LUMENS, symbol: "native", decimals: 7, credit: 0 };

/// Gives its URL, and lines like `CONTRACT.get_state` and `challenge[2]=50`, for a call and its arguments.
pub fn serve(token: Token) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (calls, noted)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    thread::spawn(move || {
        for stream in listener.incoming() {
            if exchange(&stream.unwrap(), token, &calls).is_none() {
                break;
            }
        }
    });
    (url, noted)
}

/// None for a connection without a request, which is how a test ends the server.
fn exchange(mut stream: &TcpStream, token: Token, calls: &Sender<String>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())?];
    reader.read_exact(&mut body).unwrap();
    let request: Value = serde_json::from_slice(&body).unwrap();
    let mut answer = json!({"jsonrpc": "2.0", "id": request["id"]});
    match result(&request, token, calls) {
        Some(result) => answer["result"] = result,
        None => answer["error"] = json!({"code": -32602, "message": "no network"}),
    }
    let answer = answer.to_string();
    write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{answer}", answer.len())
        .ok()
}

fn result(request: &Value, token: Token, calls: &Sender<String>) -> Option<Value> {
    let mut result = match request["method"].as_str()? {
        "getTransaction" => {
            json!({"status": "NOT_FOUND", "oldestLedger": 1, "oldestLedgerCloseTime": 9, "latestLedgerCloseTime": 9})
        }
        "getLedgerEntries" => {
            let found = match ReadXdr::from_xdr_base64(request["params"]["keys"][0].as_str()?, Limits::none())
                .ok()?
            {
                LedgerKey::Account(_) => LedgerEntryData::Account(AccountEntry::default()),
                LedgerKey::ContractData(data) if data.key != ScVal::LedgerKeyContractInstance => {
                    return Some(json!({"entries": [], "latestLedger": 1}));
                }
                _ => LedgerEntryData::ContractData(ContractDataEntry {
                    val: ScVal::ContractInstance(ScContractInstance::default()),
                    ..ContractDataEntry::default()
                }),
            };
            let xdr = found.to_xdr_base64(Limits::none()).ok()?;
            json!({"entries": [{"key": "", "xdr": xdr, "lastModifiedLedgerSeq": 1}]})
        }
        "simulateTransaction" => {
            let value = simulate(request["params"]["transaction"].as_str()?, token, calls)?;
            json!({"results": [{"auth": [], "xdr": value.to_xdr_base64(Limits::none()).ok()?}]})
        }
        _ => return None,
    };
    result["latestLedger"] = 1.into();
    Some(result)
}

fn simulate(envelope: &str, token: Token, calls: &Sender<String>) -> Option<ScVal> {
    let TransactionEnvelope::Tx(unsigned) = ReadXdr::from_xdr_base64(envelope, Limits::none()).ok()? else {
        return None;
    };
    let OperationBody::InvokeHostFunction(operation) = &unsigned.tx.operations[0].body else { return None };
    let HostFunction::InvokeContract(call) = &operation.host_function else { return None };
    let function = call.function_name.to_string();
    calls.send(format!("{}.{function}", call.contract_address)).ok()?;
    for (index, argument) in call.args.iter().enumerate() {
        let text = match argument {
            ScVal::U32(number) => number.to_string(),
            ScVal::I128(number) => number.to_string(),
            ScVal::Address(address) => address.to_string(),
            ScVal::Bytes(bytes) => hex::encode(bytes.as_slice()),
            _ => continue,
        };
        calls.send(format!("{function}[{index}]={text}")).ok()?;
    }
    match function.as_str() {
        "get_config" => record([("token", ScVal::Address(token.address.parse().ok()?))]),
        "symbol" => Some(ScVal::String(ScString(token.symbol.try_into().ok()?))),
        "decimals" => Some(token.decimals.into()),
        "get_live_player" => record([("budget", 0_i128.into()), ("limit", 0_i128.into())]),
        "get_player" => {
            record([("challenges", 0_u32.into()), ("credit", token.credit.into()), ("matches", 0_u32.into())])
        }
        _ => None,
    }
}

fn record<const N: usize>(fields: [(&str, ScVal); N]) -> Option<ScVal> {
    let fields = fields.map(|(name, value)| (ScVal::Symbol(ScSymbol(name.try_into().unwrap())), value));
    Some(ScVal::Map(ScMap::sorted_from(fields).ok()))
}
