//! How current a client's knowledge is. Nobody is blamed from knowledge that may be stale.

/// How long the relays may be away, after their own few seconds of trying.
pub(crate) const RELAY_SECONDS: u64 = 5;
/// How long a relay that is back has to bring what was missed.
pub(crate) const CATCH_UP_SECONDS: u64 = 2;

/// The relays' latest verdict, and when it came.
#[derive(Clone, Copy, Debug, Default)]
enum Relay {
    /// None yet, for a client that has been there from the start.
    #[default]
    Untried,
    /// None since the device was absent.
    Awaited,
    Up(u64),
    Away(u64),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    relay: Relay,
    awaits_read: bool,
    has_been_absent: bool,
}

impl Contact {
    pub fn absent(&mut self) {
        *self = Self { relay: Relay::Awaited, awaits_read: true, has_been_absent: true };
    }

    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.relay = if is_reachable { Relay::Up(now) } else { Relay::Away(now) };
    }

    pub fn read(&mut self) {
        self.awaits_read = false;
    }

    pub fn has_read(&self) -> bool {
        !self.awaits_read
    }

    /// Whether both the contract and the relays have been heard of since any absence.
    pub fn is_current(&self) -> bool {
        self.has_read() && !matches!(self.relay, Relay::Awaited)
    }

    /// Since when a relay has been listened to without a break.
    pub fn listens_since(&self) -> Option<u64> {
        match self.relay {
            Relay::Up(since) => Some(since),
            Relay::Untried | Relay::Awaited | Relay::Away(_) => None,
        }
    }

    pub fn is_relay_lost(&self, now: u64) -> bool {
        matches!(self.relay, Relay::Away(since) if now >= since.saturating_add(RELAY_SECONDS))
    }

    /// Whether all that the opponent has said should be here.
    pub fn is_caught_up(&self, now: u64) -> bool {
        self.has_read()
            && match self.relay {
                Relay::Untried => true,
                Relay::Up(since) => now >= since.saturating_add(CATCH_UP_SECONDS),
                Relay::Awaited | Relay::Away(_) => false,
            }
    }

    /// Whether something may have come and gone on chain that no relay has made up for.
    pub fn may_have_missed(&self, now: u64) -> bool {
        self.has_been_absent && !self.is_caught_up(now)
    }
}
