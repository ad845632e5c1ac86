//! The devnet without a server: request bytes in, response bytes out.

use std::path::Path;
use std::{panic, thread};

use anyhow::{Context, Result, bail};

use crate::ledger::{Store, state_file};
use crate::node::{Node, Pace};
use crate::refusal::Stop;
use crate::settings::{Settings, Terms};
use crate::{friendbot, rpc};

/// XDR and the host recurse through values nested 500 deep, with large frames when unoptimised.
pub const STACK_BYTES: usize = 64 << 20;

/// A network that is called directly, for tests and fuzzers. Each transaction closes a ledger at once.
pub struct Network(Node);

impl Network {
    /// Without a state file, the ledger starts empty and is gone when this is dropped.
    pub fn open(state: Option<&Path>) -> Result<Self> {
        open_node(state_file::open(state)?, Terms::default(), Pace::Instant, None).map(Self)
    }

    /// Answers the body of a `POST /rpc`. A notification's answer is empty.
    ///
    /// Error code -32603 means that the devnet itself failed, which no request should bring about.
    pub fn answer(&self, request: &[u8]) -> Vec<u8> {
        let answer = on_deep_stack(|| Ok(rpc::answer(&self.0, request)));
        let answer = answer.unwrap_or_else(|error| Some(rpc::fault(error)));
        answer.map(|answer| answer.to_string().into_bytes()).unwrap_or_default()
    }

    /// Does what `/friendbot?addr=ADDRESS` does.
    pub fn fund(&self, address: &str) -> Result<()> {
        on_deep_stack(|| fund(&self.0, address))
    }
}

pub fn fund(node: &Node, address: &str) -> Result<()> {
    match friendbot::fund(node, address) {
        Ok(_) => Ok(()),
        Err(Stop::Refused((), reason)) => bail!(reason),
        Err(Stop::Fault(error)) => Err(error),
    }
}

/// Opens the ledger, founds it if it is new, and applies what was pending when the last run ended.
pub fn open_node(store: Store, terms: Terms, pace: Pace, friendbot_url: Option<String>) -> Result<Node> {
    on_deep_stack(|| {
        let node = Node::new(store, Settings::new(terms)?, pace, friendbot_url);
        friendbot::found_network(&node)?;
        node.close_ledger()?;
        Ok(node)
    })
}

pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.context("cannot start a thread")?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
