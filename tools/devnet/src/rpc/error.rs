//! JSON-RPC's errors.

use std::fmt::Display;

use serde_json::Value;
use stellar_xdr::ReadXdr;

use crate::codec;
use crate::refusal::log_fault;

pub type Answer = Result<Value, Error>;

pub struct Error {
    pub code: i32,
    pub message: String,
}

impl Error {
    pub fn parse(reason: impl Display) -> Self {
        Self { code: -32700, message: format!("the request is not JSON: {reason}") }
    }

    pub fn request(reason: impl Display) -> Self {
        Self { code: -32600, message: reason.to_string() }
    }

    pub fn no_method() -> Self {
        Self { code: -32601, message: "method not found".into() }
    }

    pub fn timeout() -> Self {
        Self { code: -32001, message: "the request took too long: no index serves its filters".into() }
    }

    pub fn unhealthy() -> Self {
        Self { code: -32603, message: "the last known ledger closed too long ago".into() }
    }

    pub fn params(reason: impl Display) -> Self {
        Self { code: -32602, message: reason.to_string() }
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        log_fault(&error);
        Self { code: -32603, message: format!("{error:#}") }
    }
}

/// Reads a parameter that is XDR in base64.
pub fn xdr_param<T: ReadXdr>(text: &str, what: &str) -> Result<T, Error> {
    codec::parse(text).map_err(|error| Error::params(format!("{what} is not valid base64 XDR: {error}")))
}

pub fn at_most<T>(items: &[T], limit: usize, what: &str) -> Result<(), Error> {
    if items.len() > limit {
        return Err(Error::params(format!("{} {what} are over the limit of {limit}", items.len())));
    }
    Ok(())
}
