//! A Nostr relay, for the messages of instant play.
//!
//! `LocalRelay` is the relay. It takes frames of up to 64 MiB from any page and cannot be paused, so clients
//! reach it through [`Relay::carry`], which holds them to the devnet's limits.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow};
use futures_util::{SinkExt, StreamExt};
use nostr_relay_builder::prelude::{
    ClientMessage, JsonUtil, Kind, LocalRelay, MemoryDatabase, MemoryDatabaseOptions, NostrDatabase,
    RateLimit, RelayBuilder,
};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, watch};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Message, Role, WebSocketConfig};

use crate::relay_limits::RelayLimits;

const MAX_CONNECTIONS: usize = 256;
const MAX_FRAME_BYTES: usize = 16 << 10;
const MAX_SUBSCRIPTIONS: usize = 8;
const MAX_EVENTS: usize = 2048;
/// The store remembers the id of each event that it has replaced, so it is emptied after this many.
const EVENTS_BETWEEN_WIPES: u64 = 500_000;

pub struct Relay {
    inner: LocalRelay,
    store: MemoryDatabase,
    events: AtomicU64,
    places: Arc<Semaphore>,
    is_up: watch::Sender<bool>,
    is_limited: AtomicBool,
}

impl Relay {
    pub fn new() -> Self {
        let store =
            MemoryDatabase::with_opts(MemoryDatabaseOptions { events: true, max_events: Some(MAX_EVENTS) });
        let rate_limit = RateLimit { max_reqs: MAX_SUBSCRIPTIONS, notes_per_minute: u32::MAX };
        Self {
            inner: LocalRelay::new(RelayBuilder::default().database(store.clone()).rate_limit(rate_limit)),
            store,
            events: AtomicU64::new(0),
            places: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            is_up: watch::Sender::new(true),
            is_limited: AtomicBool::new(false),
        }
    }

    /// Going down ends every connection, and keeps what is stored.
    pub fn set_up(&self, is_up: bool) {
        self.is_up.send_if_modified(|was_up| std::mem::replace(was_up, is_up) != is_up);
    }

    /// Whether every connection is held to a public relay's rates.
    pub fn set_limited(&self, is_limited: bool) {
        self.is_limited.store(is_limited, Ordering::Relaxed);
    }

    /// A place for one more connection, unless the relay is down or full.
    pub fn admit(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok().filter(|_| *self.is_up.borrow())
    }

    /// Serves a connection that has had its handshake, until it ends or breaks a limit, or the relay goes down.
    pub async fn carry(&self, client: impl AsyncRead + AsyncWrite + Unpin) -> Result<()> {
        let mut is_up = self.is_up.subscribe();
        if !*is_up.borrow_and_update() {
            return Ok(());
        }
        let limits = WebSocketConfig::default()
            .read_buffer_size(MAX_FRAME_BYTES)
            .max_frame_size(Some(MAX_FRAME_BYTES))
            .max_message_size(Some(MAX_FRAME_BYTES))
            .max_write_buffer_size(16 * MAX_FRAME_BYTES);
        let (near, far) = tokio::io::duplex(MAX_FRAME_BYTES);
        let (to_client, mut from_client) =
            WebSocketStream::from_raw_socket(client, Role::Server, Some(limits)).await.split();
        let to_client = Mutex::new(to_client);
        let (mut to_relay, mut from_relay) =
            WebSocketStream::from_raw_socket(near, Role::Client, None).await.split();
        let inward = async {
            let mut rates = RelayLimits::new(Instant::now());
            while let Some(frame) = from_client.next().await.transpose()? {
                let Message::Text(text) = &frame else { continue };
                let Ok(message) = ClientMessage::from_json(text.as_str()) else { continue };
                let is_limited = self.is_limited.load(Ordering::Relaxed);
                if is_limited && let Some(refusal) = rates.refusal(&message, Instant::now()) {
                    to_client.lock().await.send(Message::text(refusal.as_json())).await?;
                } else if self.passes(&message).await? {
                    to_relay.send(frame).await?;
                }
            }
            Ok(())
        };
        let outward = async {
            while let Some(frame) = from_relay.next().await.transpose()? {
                to_client.lock().await.send(frame).await?;
            }
            Ok(to_client.lock().await.close().await?)
        };
        let serve = async {
            let unnamed = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
            self.inner.take_connection(far, unnamed).await.map_err(|error| anyhow!("{error}"))
        };
        tokio::select! {
            ended = inward => ended,
            ended = outward => ended,
            ended = serve => ended,
            _ = is_up.changed() => Ok(()),
        }
    }

    /// Deletions and set reconciliation are left out, since the relay would keep any number of them.
    async fn passes(&self, message: &ClientMessage<'_>) -> Result<bool> {
        match message {
            ClientMessage::Event(event) if event.kind != Kind::EventDeletion => {
                if (self.events.fetch_add(1, Ordering::Relaxed) + 1).is_multiple_of(EVENTS_BETWEEN_WIPES) {
                    self.store.wipe().await?;
                }
                Ok(true)
            }
            ClientMessage::Req { .. } | ClientMessage::Close(_) => Ok(true),
            _ => Ok(false),
        }
    }
}
