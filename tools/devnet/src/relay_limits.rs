//! A public relay's rate limits. Those go by IP address, which all clients share here, so a connection stands for one.

use std::time::{Duration, Instant};

use nostr_relay_builder::prelude::{ClientMessage, RelayMessage};

const REASON: &str = "rate-limited: slow down";

/// Allows `burst` things at once, and then one in each `interval`.
struct RateLimit {
    burst: u32,
    interval: Duration,
    /// When the whole burst is allowed again.
    full_at: Instant,
}

impl RateLimit {
    fn new(burst: u32, per_minute: u32, now: Instant) -> Self {
        Self { burst, interval: Duration::from_secs(60) / per_minute, full_at: now }
    }

    fn take(&mut self, now: Instant) -> bool {
        let full_at = self.full_at.max(now) + self.interval;
        let is_allowed = full_at <= now + self.interval * self.burst;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }
}

/// What one connection has left.
pub struct RelayLimits {
    events: RateLimit,
    filters: RateLimit,
}

impl RelayLimits {
    pub fn new(now: Instant) -> Self {
        Self { events: RateLimit::new(10, 8, now), filters: RateLimit::new(100, 20, now) }
    }

    /// Counts the message, or gives the answer that refuses it.
    pub fn refusal(&mut self, message: &ClientMessage, now: Instant) -> Option<RelayMessage<'static>> {
        match message {
            ClientMessage::Event(event) => {
                (!self.events.take(now)).then(|| RelayMessage::ok(event.id, false, REASON))
            }
            ClientMessage::Req { subscription_id, filters } => {
                let is_allowed = filters.iter().all(|_| self.filters.take(now));
                (!is_allowed).then(|| RelayMessage::closed(subscription_id.clone().into_owned(), REASON))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_gives_its_burst_and_then_its_rate() {
        let start = Instant::now();
        let mut limit = RateLimit::new(10, 8, start);
        let mut taken_at =
            |seconds: u64| (0..20).filter(|_| limit.take(start + Duration::from_secs(seconds))).count();
        assert_eq!([0, 7, 8, 60, 3600].map(&mut taken_at), [10, 0, 1, 7, 10]);
    }
}
