//! One JSON-RPC request, tried again briefly when it gets no answer.
//!
//! This is the HTTP client under `stellar_rpc_client::Client`, used directly: that wrapper drops a
//! submission's status and the ledger that an answer is from, which a transaction's proof needs, and
//! `Retry-After`.

use std::error::Error as _;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use jsonrpsee_core::ClientError;
use jsonrpsee_core::client::ClientT;
use jsonrpsee_http_client::transport::Error as HttpError;
use jsonrpsee_http_client::{HeaderMap, HttpClientBuilder, HttpResponse};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::output::quoted;

/// Well within the shortest clock.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSES_MS: [u64; 3] = [50, 250, 1_000];
/// A server's `Retry-After` is followed up to this.
const LONGEST_REST: Duration = Duration::from_secs(60);
const MOST_ANSWER_BYTES: u32 = 64 << 20;
const NO_SUCH_METHOD: i32 = -32601;

/// Why a request has no result. None of these says anything about a transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No answer, a server's HTTP error, a page of HTML, or a server that is not ready.
    Outage(String),
    Silent,
    /// An HTTP status that blames the request, such as 401 or 404.
    Denied(u16),
    /// HTTP 429.
    Throttled,
    /// The answer is from before a ledger that we know of. One URL can be several servers.
    Behind,
    /// The answer cannot be of the network that gave the earlier ones.
    Reset,
    NoSuchMethod,
    Declined(String),
}

impl From<Trouble> for Error {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Outage(cause) => Self::Network(format!("The RPC server did not answer ({cause}).")),
            Trouble::Silent => Self::Network("The RPC server did not answer in time.".to_owned()),
            Trouble::Denied(status @ (401 | 403)) => Self::Denied(format!(
                "The RPC server refused access (HTTP {status}). If it wants a key, check --rpc-header."
            )),
            Trouble::Denied(status) => {
                Self::Denied(format!("The RPC server refused the request (HTTP {status}). Check its URL."))
            }
            Trouble::Throttled => {
                Self::Network("The RPC server asks for fewer requests (HTTP 429).".to_owned())
            }
            Trouble::Behind => Self::Network("The RPC server is behind the network.".to_owned()),
            Trouble::Reset => {
                Self::failed("The network has been reset, or its server has changed to another.")
            }
            Trouble::NoSuchMethod => Self::failed("That server lacks a method of Stellar's RPC."),
            Trouble::Declined(message) => Self::Failed(format!("The RPC server says: {message}")),
        }
    }
}

pub type Answer<T> = std::result::Result<T, Trouble>;
type Request = dyn Fn(&str, Map<String, Value>) -> std::result::Result<Value, ClientError>;

pub struct Transport {
    request: Box<Request>,
    rest: Rest,
    /// What the headers hold, which a server may quote back.
    keys: Vec<String>,
}

impl Transport {
    pub fn new(url: &str, headers: HeaderMap, keys: Vec<String>) -> Result<Self> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::failed)?;
        let rest = Rest::default();
        let listener = rest.clone();
        let listen = tower::ServiceBuilder::new().map_response(move |response: HttpResponse<_>| {
            listener.hear(response.headers());
            response
        });
        let client = HttpClientBuilder::default()
            .set_http_middleware(listen)
            .set_headers(headers)
            .request_timeout(PATIENCE)
            .max_response_size(MOST_ANSWER_BYTES)
            .build(url)
            // The URL is not quoted, since it may hold an access token.
            .or(Err(Error::failed(
                "The network's RPC URL cannot be used. Give one like https://host/path.",
            )))?;
        let request: Box<Request> =
            Box::new(move |method, params| runtime.block_on(client.request(method, params)));
        Ok(Self { request, rest, keys })
    }

    /// `read` takes the result apart, and may find it wanting.
    pub fn call<T>(&self, method: &str, params: &Value, read: impl Fn(Value) -> Answer<T>) -> Answer<T> {
        let params = params.as_object().cloned().unwrap_or_default();
        let mut pauses = PAUSES_MS.map(Duration::from_millis).into_iter();
        loop {
            sleep(self.rest.left());
            let answer = (self.request)(method, params.clone()).map_err(|error| classify(error, &self.keys));
            let answer = answer.and_then(&read);
            match (&answer, pauses.next().filter(|_| self.rest.left() <= PATIENCE)) {
                (Err(Trouble::Outage(_) | Trouble::Throttled | Trouble::Behind), Some(pause)) => sleep(pause),
                _ => return answer,
            }
        }
    }
}

/// When the server has asked to be left alone until.
#[derive(Clone, Default)]
struct Rest(Arc<Mutex<Option<Instant>>>);

impl Rest {
    /// `Retry-After` is a number of seconds, or a date.
    fn hear(&self, headers: &HeaderMap) {
        let asked = headers.get("retry-after").and_then(|value| value.to_str().ok()).and_then(|text| {
            let until_date = || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
            text.parse().ok().map(Duration::from_secs).or_else(until_date)
        });
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            asked.map(|rest| Instant::now() + rest.min(LONGEST_REST));
    }

    fn left(&self) -> Duration {
        let until = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        until.map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }
}

fn classify(error: ClientError, keys: &[String]) -> Trouble {
    let quoted =
        |text: &str| quoted(&keys.iter().fold(text.to_owned(), |text, key| text.replace(key, "(hidden)")));
    match error {
        ClientError::RequestTimeout => Trouble::Silent,
        ClientError::Call(error) => match error.code() {
            NO_SUCH_METHOD => Trouble::NoSuchMethod,
            // Among them -32001, with which stellar-rpc gives up on a slow request.
            -32603 | -32099..=-32000 => Trouble::Outage(quoted(error.message())),
            _ => Trouble::Declined(quoted(error.message())),
        },
        ClientError::Transport(error) => match error.downcast_ref() {
            Some(HttpError::Rejected { status_code: 429 }) => Trouble::Throttled,
            Some(HttpError::Rejected { status_code: status @ (408 | 500..) }) => {
                Trouble::Outage(format!("HTTP {status}"))
            }
            Some(HttpError::Rejected { status_code }) => Trouble::Denied(*status_code),
            other => {
                let causes =
                    std::iter::successors(other.and_then(HttpError::source), |cause| (*cause).source());
                Trouble::Outage(quoted(&causes.last().map_or_else(|| error.to_string(), ToString::to_string)))
            }
        },
        _ => unreadable(()),
    }
}

pub fn unreadable<Cause>(_: Cause) -> Trouble {
    Trouble::Outage("what it sent is not Stellar's RPC".to_owned())
}
