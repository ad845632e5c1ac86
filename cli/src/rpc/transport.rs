//! One JSON-RPC request, tried again briefly when it gets no answer.
//!
//! This is the HTTP client under `stellar_rpc_client::Client`, used directly: that wrapper drops a
//! submission's status and the ledger that an answer is from, and a transaction's proof needs both.

use std::error::Error as _;
use std::thread::sleep;
use std::time::Duration;

use jsonrpsee_core::ClientError;
use jsonrpsee_core::client::ClientT;
use jsonrpsee_http_client::HttpClientBuilder;
use jsonrpsee_http_client::transport::Error as HttpError;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::output::quoted;
use crate::stellar::Network;

/// Well within the shortest clock.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSES_MS: [u64; 3] = [50, 250, 1_000];
const MOST_ANSWER_BYTES: u32 = 64 << 20;
const NO_SUCH_METHOD: i32 = -32601;

/// Why a request has no result. None of these says anything about a transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No answer, an HTTP error, a page of HTML, or a server that is not ready.
    Outage(String),
    Silent,
    /// The answer is from before a ledger that we know of. One URL can be several servers.
    Behind,
    NoSuchMethod,
    Declined(String),
}

impl From<Trouble> for Error {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Outage(cause) => Self::Network(format!("The RPC server did not answer ({cause}).")),
            Trouble::Silent => Self::Network("The RPC server did not answer in time.".to_owned()),
            Trouble::Behind => Self::Network("The RPC server is behind the network.".to_owned()),
            Trouble::NoSuchMethod => Self::failed("That server lacks a method of Stellar's RPC."),
            Trouble::Declined(message) => Self::Failed(format!("The RPC server says: {message}")),
        }
    }
}

pub type Answer<T> = std::result::Result<T, Trouble>;
type Request = dyn Fn(&str, Map<String, Value>) -> std::result::Result<Value, ClientError>;

pub struct Transport {
    request: Box<Request>,
}

impl Transport {
    pub fn new(network: &Network) -> Result<Self> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::failed)?;
        let client = HttpClientBuilder::default()
            .set_headers(network.headers()?)
            .request_timeout(PATIENCE)
            .max_response_size(MOST_ANSWER_BYTES)
            .build(&network.rpc_url)
            // The URL is not quoted, since it may hold an access token.
            .or(Err(Error::failed(
                "The network's RPC URL cannot be used. Give one like https://host/path.",
            )))?;
        Ok(Self { request: Box::new(move |method, params| runtime.block_on(client.request(method, params))) })
    }

    /// `read` takes the result apart, and may find it wanting.
    pub fn call<T>(&self, method: &str, params: &Value, read: impl Fn(Value) -> Answer<T>) -> Answer<T> {
        let params = params.as_object().cloned().unwrap_or_default();
        let mut pauses = PAUSES_MS.map(Duration::from_millis).into_iter();
        loop {
            let answer = (self.request)(method, params.clone()).map_err(classify).and_then(&read);
            match (&answer, pauses.next()) {
                (Err(Trouble::Outage(_) | Trouble::Behind), Some(pause)) => sleep(pause),
                _ => return answer,
            }
        }
    }
}

fn classify(error: ClientError) -> Trouble {
    match error {
        ClientError::RequestTimeout => Trouble::Silent,
        ClientError::Call(error) => match error.code() {
            NO_SUCH_METHOD => Trouble::NoSuchMethod,
            -32603 | -32099..=-32000 => Trouble::Outage(quoted(error.message())),
            _ => Trouble::Declined(quoted(error.message())),
        },
        ClientError::Transport(error) => Trouble::Outage(match error.downcast_ref() {
            Some(HttpError::Rejected { status_code }) => format!("HTTP {status_code}"),
            other => {
                let causes =
                    std::iter::successors(other.and_then(HttpError::source), |cause| (*cause).source());
                quoted(&causes.last().map_or_else(|| error.to_string(), ToString::to_string))
            }
        }),
        _ => unreadable(()),
    }
}

pub fn unreadable<Cause>(_: Cause) -> Trouble {
    Trouble::Outage("what it sent is not Stellar's RPC".to_owned())
}
