//! Instant play: the seats sign their turns off chain, and the referee takes the log with the most turns.
//!
//! A move on chain counts like a signature. Checking signatures is the caller's part.

use crate::{Delegate, Ending, Key, Line, Referee, Refusal, Seat, Signer, Standing};

/// The expiry of a channel's key, which lasts for as long as its round.
pub const NO_EXPIRY: u64 = u64::MAX;
/// The answer window. The opponent chooses when a channel leaves `Open`, so no deadline falls sooner after that.
pub const ANSWER_SECONDS: u32 = 300;

/// How far a round's channel has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Stage {
    /// The match is played on chain, and no signature counts.
    #[default]
    Closed,
    /// One seat has given its key.
    Waiting,
    /// Both have, and the clock is stopped.
    Open,
    /// The clock runs again, and a signed log can still replace the stored one.
    OnChain,
}

impl Stage {
    /// Whether signed turns count.
    pub const fn takes_signatures(self) -> bool {
        matches!(self, Self::Open | Self::OnChain)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Channel {
    pub(crate) stage: Stage,
    /// Bit n: seat n's delegate is a key that it gave for a channel in this round.
    pub(crate) lent: u8,
    /// While `Waiting`, the seat that has opened.
    pub(crate) opener: Option<Seat>,
    /// The revision at which it became `Open`.
    pub(crate) opened_at: u32,
    /// The stored log's rank, counted from `Open` on, so that no call has to replay the stored log.
    pub(crate) turns: u32,
    /// What was left of the answer window when the clock last restarted.
    pub(crate) window_seconds: u16,
    /// How many of each seat's captures have restarted the clock.
    pub(crate) captures: [u16; 2],
}

/// The revision once a log of `moves` has replaced one of `stored_moves`. It rises as if the new moves were
/// played on chain, and by one at least.
pub fn revision_after_post(revision: u32, stored_moves: u32, moves: u32) -> u32 {
    revision.saturating_add(moves.saturating_sub(stored_moves).max(1))
}

impl Referee {
    /// The stage of this round's channel.
    pub fn stage(&self) -> Stage {
        self.channel.stage
    }

    /// The key that this seat has opened the channel with.
    pub fn channel_key(&self, seat: Seat) -> Option<&Key> {
        let has_opened = self.stage().takes_signatures() || self.channel.opener == Some(seat);
        self.delegate(seat).filter(|_| has_opened).map(|delegate| &delegate.key)
    }

    /// The revision at which the channel opened, which no other round shares.
    pub fn opened_at(&self) -> Option<u32> {
        self.stage().takes_signatures().then_some(self.channel.opened_at)
    }

    /// The stored log's rank, once the channel has opened.
    pub fn turns(&self) -> Option<u32> {
        self.stage().takes_signatures().then_some(self.channel.turns)
    }

    /// Makes `who` the seat's key and delegate. The second seat to call stops the clock.
    pub fn open_channel(
        &mut self,
        seat: Seat,
        who: &Signer,
        standing: Standing,
        now: u64,
    ) -> Result<(), Refusal> {
        self.require_live()?;
        self.terms.move_seconds().ok_or(Refusal::NoClock)?;
        if self.channel_key(seat).is_some() {
            return Err(Refusal::AlreadyOpened);
        }
        if standing.move_count > 0 {
            return Err(Refusal::BoardNotEmpty);
        }
        self.require_in_time_to_move(standing, now)?;
        let key = match *who {
            Signer::Other(key) if self.channel_key(seat.other()) != Some(&key) => key,
            _ => return Err(Refusal::InvalidKey),
        };
        self.delegates[seat.index()] = Some(Delegate { key, expires_at: NO_EXPIRY });
        self.channel.lent |= 1 << seat.index();
        if self.channel.opener.take().is_some() {
            (self.channel.stage, self.channel.opened_at) = (Stage::Open, self.revision);
            (self.offer, self.reset) = (None, None);
        } else {
            (self.channel.stage, self.channel.opener) = (Stage::Waiting, Some(seat));
        }
        Ok(())
    }

    /// Starts the clock that the channel stopped. Only a player or a seat's key may, until the match is
    /// [abandoned](Self::abandoned_at).
    pub fn start_clock(&mut self, signer: &Signer, now: u64) -> Result<(), Refusal> {
        self.require_channel()?;
        self.require_in_time(now)?;
        if self.abandoned_at().is_none_or(|time| now < time) {
            self.require_party(signer)?;
        }
        if self.stage() != Stage::Open {
            return Err(Refusal::ClockRunning);
        }
        self.leave_open(now);
        Ok(())
    }

    /// Takes `posted` in place of the `stored` board. None stands for a log that does not replay.
    ///
    /// The caller must find its last mover's signature over all of it, and the other's over all but its last turn.
    /// Once the clock runs, any `signer` will do: whatever a stranger can post, the opponent could have.
    pub fn post_turns(
        &mut self,
        signer: &Signer,
        stored: Standing,
        posted: Option<Line>,
        now: u64,
    ) -> Result<Line, Refusal> {
        self.require_channel()?;
        self.require_in_time_to_move(stored, now)?;
        if self.stage() == Stage::Open {
            self.require_party(signer)?;
        }
        let line = posted.ok_or(Refusal::InvalidLog)?;
        if line.turns < 2 || !line.ends_turn() {
            return Err(Refusal::IncompleteLog);
        }
        if line.turns <= self.channel.turns {
            return Err(Refusal::StaleLog);
        }
        self.replace(stored, line, now);
        self.leave_open(now);
        Ok(line)
    }

    /// Ends the match with `posted`, whatever is stored. The caller must find both seats' signatures over it.
    pub fn finish_channel(
        &mut self,
        stored: Standing,
        posted: Option<Line>,
        now: u64,
    ) -> Result<Line, Refusal> {
        self.require_channel()?;
        self.require_in_time_to_move(stored, now)?;
        let line = posted.ok_or(Refusal::InvalidLog)?;
        let finish = line.standing.finish.ok_or(Refusal::UnfinishedLog)?;
        self.replace(stored, line, now);
        self.end(Ending::Played(finish));
        Ok(line)
    }

    pub(crate) fn replace(&mut self, stored: Standing, line: Line, now: u64) {
        let revision = revision_after_post(self.revision, stored.move_count, line.standing.move_count);
        self.change_position(now);
        (self.revision, self.channel.turns) = (revision, line.turns);
    }

    /// The only step to `OnChain`. It starts a full allowance and the answer window, or a loser could take it and
    /// at once claim on an empty board.
    pub(crate) fn leave_open(&mut self, now: u64) {
        if self.stage() == Stage::Open && self.ending.is_none() {
            (self.channel.stage, self.changed_at) = (Stage::OnChain, now);
            self.channel.window_seconds = ANSWER_SECONDS as u16;
        }
    }

    /// Counts a move on chain, which led to `standing`. False for a capture that earns no time: a post can undo
    /// captures, so a seat could otherwise make the same ones in turn after turn.
    pub(crate) fn count_move(&mut self, standing: Standing, squares: u32) -> bool {
        if !self.stage().takes_signatures() {
            self.close_channel();
            return true;
        }
        // The seats take turns, so the count tells who has just moved.
        let is_first_seats = self.channel.turns.is_multiple_of(2);
        let keeps_turn =
            is_first_seats == (standing.turn == standing.first_seat) && standing.finish.is_none();
        if !keeps_turn {
            self.channel.turns += 1;
            return true;
        }
        let captures = &mut self.channel.captures[standing.turn.index()];
        let earns_time = u32::from(*captures) < squares;
        *captures = captures.saturating_add(earns_time.into());
        earns_time
    }

    /// Call it before a seat's delegate is changed or revoked.
    pub(crate) fn release_key(&mut self, seat: Seat) -> Result<(), Refusal> {
        // Even after the end: closing the channel would erase the round, by which the host reads the result.
        if self.pooled {
            return Err(Refusal::PooledMatch);
        }
        self.require_no_channel()?;
        if self.channel_key(seat).is_some() {
            self.close_channel();
        }
        self.channel.lent &= !(1 << seat.index());
        Ok(())
    }

    /// A rematch or a reset: the keys that were given for the last round are delegates no more.
    pub(crate) fn begin_round(&mut self, now: u64) {
        for (seat, delegate) in self.delegates.iter_mut().enumerate() {
            if self.channel.lent >> seat & 1 == 1 {
                *delegate = None;
            }
        }
        self.channel = Channel::default();
        self.change_position(now);
    }

    /// A key stays its seat's delegate, so that the match goes on without another signature of the player's.
    fn close_channel(&mut self) {
        self.channel = Channel { lent: self.channel.lent, ..Channel::default() };
    }

    /// For whatever would disown a signature: a change of key, a takeback or a reset.
    pub(crate) fn require_no_channel(&self) -> Result<(), Refusal> {
        let in_use = self.stage().takes_signatures() && self.ending.is_none();
        if in_use { Err(Refusal::ChannelInUse) } else { Ok(()) }
    }

    fn require_channel(&self) -> Result<(), Refusal> {
        self.require_live()?;
        if self.stage().takes_signatures() { Ok(()) } else { Err(Refusal::ChannelNotOpen) }
    }

    /// So that a spectator cannot force a match on chain.
    fn require_party(&self, signer: &Signer) -> Result<(), Refusal> {
        let Signer::Other(key) = signer else { return Ok(()) };
        self.seat_of_key(key).map(drop).ok_or(Refusal::NotAPlayer)
    }

    pub(crate) fn seat_of_key(&self, key: &Key) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.channel_key(*seat) == Some(key))
    }
}
