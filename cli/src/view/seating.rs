//! Who hosts a pooled match, and which round it holds.

use serde::{Deserialize, Serialize};

use crate::output::printable;

/// A pooled match's answer to `get_seating`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seating {
    host: String,
    /// None while the match is vacant.
    pub round: Option<u32>,
    /// While the clock is stopped: the time from which anyone may start it.
    abandoned_at: Option<u64>,
}

impl Seating {
    pub fn describe(&self) -> String {
        let host = printable(&self.host);
        match self.round {
            Some(round) => {
                format!("Round {round} of a pooled match. It is only as trustworthy as its host, {host}.")
            }
            None => format!("A vacant match in the pool of {host}."),
        }
    }
}
