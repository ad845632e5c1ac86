//! Stellar's RPC: the few methods that this program uses, with their XDR decoded.

mod clock;
mod events;
mod landmarks;
mod transport;
pub mod value;

use std::cell::Cell;
use std::collections::HashMap;

use jsonrpsee_http_client::HeaderMap;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use stellar_rpc_client::{
    GetFeeStatsResponse, GetLedgerEntriesResponse, GetTransactionResponse, GetTransactionResponseRaw,
    SimulateTransactionResponse,
};
use stellar_xdr::{
    AccountEntry, AccountId, LedgerEntryData, LedgerKey, LedgerKeyAccount, Limits, ReadXdr, Transaction,
    TransactionEnvelope, TransactionResult, WriteXdr,
};

use clock::Reading;
pub use events::{Event, EventPage, Filter};
pub use landmarks::Landmarks;
pub use transport::{Answer, Trouble};
use transport::{Transport, unreadable};

use crate::error::Result;

const XDR_LIMITS: Limits = Limits { depth: 200, len: 16 << 20 };
/// The most that `getTransactions` gives at once.
pub const PAGE: usize = 200;
/// The most that `getLedgerEntries` takes.
const MOST_KEYS: usize = 200;

pub fn decode<T: ReadXdr>(base64: &str) -> Answer<T> {
    T::from_xdr_base64(base64, XDR_LIMITS).map_err(unreadable)
}

pub fn encode(value: &impl WriteXdr) -> Answer<String> {
    value.to_xdr_base64(XDR_LIMITS).map_err(unreadable)
}

fn parse<T: DeserializeOwned>(result: &Value) -> Answer<T> {
    T::deserialize(result).map_err(unreadable)
}

/// The ledgers that a server holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History {
    pub oldest: u32,
    pub latest: u32,
    /// Of the latest, in Unix seconds.
    pub close_time: u64,
}

/// What a read found, as of a ledger.
pub struct AsOf<T> {
    pub found: Option<T>,
    pub ledger: u32,
}

pub struct Stored {
    pub data: LedgerEntryData,
    /// Its last ledger before it is archived. An account has none.
    pub live_until: Option<u32>,
}

/// A transaction in a ledger.
pub type Record = GetTransactionResponse;

/// Anybody's transaction, in a ledger's list. It may be of a later protocol than this program knows.
pub struct Listed(Value);

impl Listed {
    pub fn envelope(&self) -> Option<TransactionEnvelope> {
        decode(self.0["envelopeXdr"].as_str()?).ok()
    }

    pub fn record(&self) -> Answer<Record> {
        record(&self.0)
    }
}

pub struct Page {
    pub records: Vec<Listed>,
    cursor: Value,
    pub latest_ledger: u32,
}

pub enum Submission {
    /// It waits for a ledger after this one.
    Queued(u32),
    Busy,
    Rejected(Box<TransactionResult>),
}

pub struct Rpc {
    transport: Transport,
    /// No read from before this ledger is believed.
    least_ledger: Cell<u32>,
    reading: Cell<Option<Reading>>,
}

impl Rpc {
    /// `keys` are the parts of the headers that no message may quote.
    pub fn new(url: &str, headers: HeaderMap, keys: Vec<String>) -> Result<Self> {
        Ok(Self {
            transport: Transport::new(url, headers, keys)?,
            least_ledger: Cell::new(0),
            reading: Cell::new(None),
        })
    }

    pub fn expect_ledger(&self, ledger: u32) {
        self.least_ledger.set(self.least_ledger.get().max(ledger));
    }

    fn fresh(&self, ledger: u32) -> Answer<u32> {
        if ledger < self.least_ledger.get() { Err(Trouble::Behind) } else { Ok(ledger) }
    }

    /// An archived entry is found too.
    pub fn entry(&self, key: &LedgerKey) -> Answer<AsOf<Stored>> {
        self.transport.call("getLedgerEntries", &json!({"keys": [encode(key)?]}), |result| {
            let response: GetLedgerEntriesResponse = parse(&result)?;
            let ledger = self.fresh(response.latest_ledger.try_into().map_err(unreadable)?)?;
            let entry = response.entries.unwrap_or_default().pop();
            let found = entry
                .map(|entry| {
                    Ok(Stored {
                        data: decode(&entry.xdr)?,
                        live_until: entry.live_until_ledger_seq_ledger_seq,
                    })
                })
                .transpose()?;
            Ok(AsOf { found, ledger })
        })
    }

    /// Each key's entry, if there is one. They are left as XDR, so that one which cannot be read spoils no other.
    pub fn entries(&self, keys: &[LedgerKey]) -> Answer<Vec<Option<String>>> {
        let keys: Vec<_> = keys.iter().map(encode).collect::<Answer<_>>()?;
        let mut found = HashMap::new();
        for some in keys.chunks(MOST_KEYS) {
            let listed = self.transport.call("getLedgerEntries", &json!({"keys": some}), |result| {
                self.expect_ledger(self.fresh(ledger_of(&result))?);
                Ok(parse::<GetLedgerEntriesResponse>(&result)?.entries.unwrap_or_default())
            })?;
            found.extend(listed.into_iter().map(|entry| (entry.key, entry.xdr)));
        }
        Ok(keys.iter().map(|key| found.get(key).cloned()).collect())
    }

    pub fn account(&self, id: &AccountId) -> Answer<AsOf<AccountEntry>> {
        let AsOf { found, ledger } =
            self.entry(&LedgerKey::Account(LedgerKeyAccount { account_id: id.clone() }))?;
        match found.map(|stored| stored.data) {
            Some(LedgerEntryData::Account(account)) => Ok(AsOf { found: Some(account), ledger }),
            Some(other) => Err(unreadable(other)),
            None => Ok(AsOf { found: None, ledger }),
        }
    }

    pub fn simulate(&self, transaction: &Transaction) -> Answer<SimulateTransactionResponse> {
        let params = json!({"transaction": encode(&TransactionEnvelope::from(transaction.clone()))?});
        self.transport.call("simulateTransaction", &params, |result| {
            let response: SimulateTransactionResponse = parse(&result)?;
            // A server that fails before it has looked at a ledger names none.
            if response.error.is_none() || response.latest_ledger > 0 {
                self.fresh(response.latest_ledger)?;
            }
            Ok(response)
        })
    }

    /// The bid, in stroops, that was enough for nine in ten recent calls of contracts.
    pub fn going_rate(&self) -> Answer<u32> {
        self.transport.call("getFeeStats", &json!({}), |result| {
            let rate: u64 = parse::<GetFeeStatsResponse>(&result)?
                .soroban_inclusion_fee
                .p90
                .parse()
                .map_err(unreadable)?;
            Ok(rate.try_into().unwrap_or(u32::MAX))
        })
    }

    pub fn submit(&self, envelope: &TransactionEnvelope) -> Answer<Submission> {
        self.transport.call("sendTransaction", &json!({"transaction": encode(envelope)?}), |result| {
            Ok(match (result["status"].as_str(), result["errorResultXdr"].as_str()) {
                (Some("PENDING" | "DUPLICATE"), _) => Submission::Queued(ledger_of(&result)),
                (Some("ERROR"), Some(rejection)) => Submission::Rejected(decode(rejection)?),
                _ => Submission::Busy,
            })
        })
    }

    /// A fee bump is found by its inner transaction's hash too.
    pub fn transaction(&self, hash: &str) -> Answer<(Option<Record>, History)> {
        self.transport.call("getTransaction", &json!({"hash": hash}), |result| {
            let reading = Reading::of(&result).ok_or_else(|| unreadable(()))?;
            if self.reading.get().is_some_and(|known| !known.landmarks.fit(reading.landmarks)) {
                return Err(Trouble::Reset);
            }
            // A server that lags must not turn the clock back.
            if self.reading.get().is_none_or(|known| known.history.close_time <= reading.history.close_time) {
                self.reading.set(Some(reading));
            }
            let found = (result["status"] != "NOT_FOUND").then(|| record(&result)).transpose()?;
            Ok((found, reading.history))
        })
    }

    /// Every account's transactions, from a ledger on or from the page before.
    pub fn transactions(&self, first_ledger: u32, before: Option<&Page>) -> Answer<Page> {
        let params = match before {
            Some(page) => json!({"pagination": {"limit": PAGE, "cursor": page.cursor}}),
            None => json!({"pagination": {"limit": PAGE}, "startLedger": first_ledger}),
        };
        self.transport.call("getTransactions", &params, |result| {
            let listed = result["transactions"].as_array().into_iter().flatten();
            Ok(Page {
                records: listed.cloned().map(Listed).collect(),
                cursor: result["cursor"].clone(),
                latest_ledger: ledger_of(&result),
            })
        })
    }
}

fn ledger_of(result: &Value) -> u32 {
    dots_match::json::whole(&result["latestLedger"]).unwrap_or_default()
}

/// Its result proves its fate, so it is read even if its effects are of a later protocol.
fn record(result: &Value) -> Answer<Record> {
    let whole: GetTransactionResponseRaw = parse(result)?;
    let bare = GetTransactionResponseRaw { envelope_xdr: None, result_meta_xdr: None, ..whole.clone() };
    let record: Record = whole.try_into().or_else(|_| bare.try_into()).map_err(unreadable)?;
    if record.result.is_some() { Ok(record) } else { Err(unreadable(())) }
}
