//! The devnet as a server on loopback, with the timer that closes its ledgers.

use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::oneshot;
use tokio::time::{Instant, MissedTickBehavior};

use crate::http;
use crate::ledger::state_file;
use crate::network::{self, STACK_BYTES};
use crate::node::{Node, Pace};
use crate::refusal::log_fault;
use crate::settings::Terms;

/// Where the Stellar CLI's built-in `local` network looks.
pub const DEFAULT_PORT: u16 = 8000;

/// Requests worked on at once. Each may hold a whole host, so this bounds memory.
const WORKERS: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// 0 takes any free port.
    pub port: u16,
    /// Keeps the ledger in this file. Without one, the ledger is gone when the devnet stops.
    pub state: Option<PathBuf>,
    /// Closes a ledger this often. Without it, each transaction closes a ledger at once.
    pub ledger_seconds: Option<NonZeroU32>,
}

/// A running devnet. Dropping it stops the server and releases the state file.
#[derive(Debug)]
pub struct Devnet {
    url: String,
    server: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Devnet {
    /// Opens the ledger and serves it on loopback, from threads of its own.
    pub fn start(options: Options) -> Result<Self> {
        Self::start_on(Terms::default(), options)
    }

    /// Like [`Devnet::start`], with another rent rate or other lifetimes.
    pub fn start_on(terms: Terms, options: Options) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
            .with_context(|| format!("cannot listen on port {}", options.port))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}", listener.local_addr()?);

        let period = options.ledger_seconds.map(|seconds| Duration::from_secs(seconds.get().into()));
        let pace = period.map_or(Pace::Instant, Pace::Timed);
        let friendbot_url = Some(format!("{url}/friendbot"));
        let store = state_file::open(options.state.as_deref())?;
        let node = Arc::new(network::open_node(store, terms, pace, friendbot_url)?);

        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        let (stop, stopped) = oneshot::channel();
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        if let Some(period) = period {
            runtime.spawn(close_ledgers(node.clone(), period));
        }
        runtime.spawn(http::serve(listener, node));
        let thread = thread::Builder::new().spawn(move || drop(runtime.block_on(stopped)))?;
        Ok(Self { url, server: Some((stop, thread)) })
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn rpc_url(&self) -> String {
        format!("{}/rpc", self.url)
    }

    /// `ws://127.0.0.1:PORT/relay`
    pub fn relay_url(&self) -> String {
        format!("{}/relay", self.url.replacen("http", "ws", 1))
    }
}

impl Drop for Devnet {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.server.take() {
            drop(stop);
            // The thread has already reported its own panic, if it had one.
            let _ = thread.join();
        }
    }
}

async fn close_ledgers(node: Arc<Node>, period: Duration) {
    let mut ticks = tokio::time::interval_at(Instant::now() + period, period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        let node = node.clone();
        if let Ok(Err(error)) = tokio::task::spawn_blocking(move || node.close_ledger()).await {
            log_fault(&error.context("cannot close a ledger"));
        }
    }
}
