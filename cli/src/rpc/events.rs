//! Searching the events that the server still has, which is usually a week's.

use dots_match::json;
use serde_json::{Value, json};
use stellar_xdr::{ScSymbol, ScVal};

use super::{Answer, Rpc, Trouble, decode, encode, ledger_of, unreadable, value};
use crate::error::{Error, Result};

const PAGE: usize = 1_000;
/// A page covers 10,000 ledgers at most, so an empty week takes 13.
const MOST_PAGES: usize = 100;
/// A full history loses its oldest ledger with each new one, so a search that is refused starts a little way in.
const MARGIN_LEDGERS: u32 = 12;

pub struct Event {
    /// Later events have greater ids.
    pub id: String,
    pub contract: String,
    /// In Unix seconds.
    pub time: u64,
    /// Null where one cannot be read, like `data`: any contract can emit anything.
    pub topics: Vec<Value>,
    pub data: Value,
}

impl Event {
    fn read(event: &Value) -> Option<Self> {
        let plain = |xdr: &Value| {
            let decoded = xdr.as_str().and_then(|xdr| decode::<ScVal>(xdr).ok());
            decoded.as_ref().map_or(Value::Null, value::to_json)
        };
        let closed = humantime::parse_rfc3339_weak(event["ledgerClosedAt"].as_str()?).ok()?;
        Some(Self {
            id: json::text(&event["id"])?,
            contract: json::text(&event["contractId"])?,
            time: closed.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs(),
            topics: event["topic"].as_array()?.iter().map(plain).collect(),
            data: plain(&event["value"]),
        })
    }
}

/// A topic that must be this value, or that may be any.
pub type Pattern<'a> = &'a [Option<&'a ScVal>];

/// stellar-rpc has an index of contracts and one of first topics, and without either it reads every event. So a
/// search has one filter, which names the one or the other.
pub struct Filter(Value);

impl Filter {
    /// Any contract's events of this name, whose later topics fit one of `rests`.
    pub fn named(name: &str, rests: &[Pattern]) -> Result<Self> {
        let name = Self::symbol(name)?;
        let patterns = rests.iter().map(|rest| topics(&[&[Some(&name)], *rest].concat()));
        Ok(Self(json!({"type": "contract", "topics": patterns.collect::<Answer<Vec<_>>>()?})))
    }

    pub fn of_contract(address: &str, patterns: &[Pattern]) -> Result<Self> {
        let patterns: Vec<_> = patterns.iter().copied().map(topics).collect::<Answer<_>>()?;
        Ok(Self(json!({"type": "contract", "contractIds": [address], "topics": patterns})))
    }

    pub fn symbol(name: &str) -> Result<ScVal> {
        Ok(ScVal::Symbol(ScSymbol(name.try_into()?)))
    }
}

fn topics(pattern: Pattern) -> Answer<Vec<String>> {
    pattern.iter().map(|topic| topic.map_or(Ok("*".to_owned()), encode)).collect()
}

pub struct EventPage {
    /// Oldest first.
    pub events: Vec<Event>,
    /// Where the next page begins.
    pub cursor: String,
    /// Whether events before these may have been missed.
    pub follows_gap: bool,
}

impl Rpc {
    /// Hands `take` each page after `cursor`, or from the oldest ledger if the server no longer reaches it.
    pub fn search(
        &self,
        filter: &Filter,
        mut cursor: Option<String>,
        mut take: impl FnMut(EventPage) -> Result<()>,
    ) -> Result<()> {
        for _ in 0..MOST_PAGES {
            let (answer, follows_gap) = self.events_after(filter, cursor.as_deref())?;
            let listed = answer["events"].as_array().map_or(&[][..], Vec::as_slice);
            let next = answer["cursor"].as_str().ok_or_else(|| unreadable(()))?;
            let (reached, latest) = (ledger_at(next).ok_or_else(|| unreadable(()))?, ledger_of(&answer));
            self.expect_ledger(latest);
            let events = listed.iter().filter_map(Event::read).collect();
            take(EventPage { events, cursor: next.to_owned(), follows_gap })?;
            if listed.len() < PAGE && reached >= latest {
                return Ok(());
            }
            cursor = Some(next.to_owned());
        }
        Err(Error::Network("The RPC server has more events than one run reads.".to_owned()))
    }

    /// Also gives whether the page begins at the oldest ledger, and not at the cursor.
    fn events_after(&self, filter: &Filter, cursor: Option<&str>) -> Answer<(Value, bool)> {
        let reached = cursor.and_then(ledger_at);
        let ask = |first: u32| {
            let follows_gap = reached.is_none_or(|ledger| ledger < first);
            let mut params = json!({"filters": [filter.0], "pagination": {"limit": PAGE}});
            if follows_gap {
                params["startLedger"] = first.into();
            } else {
                params["pagination"]["cursor"] = cursor.into();
            }
            self.transport.call("getEvents", &params, |answer| Ok((answer, follows_gap)))
        };
        match ask(self.landmarks()?.oldest.ledger) {
            Err(Trouble::Declined(_)) => {
                let history = self.history()?;
                if reached.is_some_and(|ledger| ledger > history.latest) {
                    return Err(Trouble::Behind);
                }
                ask(history.oldest.saturating_add(MARGIN_LEDGERS).min(history.latest))
            }
            answer => answer,
        }
    }
}

fn ledger_at(cursor: &str) -> Option<u32> {
    (cursor.split('-').next()?.parse::<u64>().ok()? >> 32).try_into().ok()
}
