pub(crate) mod channel;
pub(crate) mod delegate;
pub(crate) mod offer;
pub(crate) mod pool;

use self::channel::Channel;
use self::offer::ResetRequest;
use crate::{Delegate, Ending, Offer, Refusal, Seat, Series, Signer, Stage, Standing, Status, Terms};

/// The state of a match apart from its board. A method that refuses changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    pub(crate) terms: Terms,
    /// When the clock last restarted.
    pub(crate) changed_at: u64,
    pub(crate) revision: u32,
    pub(crate) ending: Option<Ending>,
    pub(crate) offer: Option<Offer>,
    pub(crate) reset: Option<ResetRequest>,
    pub(crate) series: Series,
    pub(crate) delegates: [Option<Delegate>; 2],
    pub(crate) channel: Channel,
    pub(crate) pooled: bool,
}

impl Referee {
    /// A match whose clock, if it has one, starts `now`.
    pub fn new(terms: Terms, now: u64) -> Self {
        Self {
            terms,
            changed_at: now,
            revision: 0,
            ending: None,
            offer: None,
            reset: None,
            series: Series::default(),
            delegates: [None, None],
            channel: Channel::default(),
            pooled: false,
        }
    }

    /// The clock, and whether the match is ranked.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// Rises by one with each move, takeback, rematch, reset and seating, and [with a posted log](crate::revision_after_post).
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// None while the match goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The results so far, over rematches.
    pub fn series(&self) -> Series {
        self.series
    }

    /// In a channel, a finished board is still in progress until both sign it or its deadline passes.
    pub fn status(&self, standing: Standing) -> Status {
        let finish = standing.finish.filter(|_| !self.stage().takes_signatures());
        self.ending.map_or(Standing { finish, ..standing }.status(), Ending::status)
    }

    /// The last second at which a move is in time; none without a clock, while it is stopped, or after the end.
    pub fn deadline(&self) -> Option<u64> {
        let runs = self.ending.is_none() && self.stage() != Stage::Open;
        let seconds = self.terms.move_seconds().filter(|_| runs)?;
        Some(self.changed_at.saturating_add(seconds.max(self.channel.window_seconds.into()).into()))
    }

    /// The seat for which `signer` may move now. With a `revision`, the position must still be that one.
    pub fn admit(
        &self,
        signer: &Signer,
        standing: Standing,
        revision: Option<u32>,
        now: u64,
    ) -> Result<Seat, Refusal> {
        self.require_live()?;
        self.require_acts_for(signer, standing.turn, now)?;
        self.require_in_time_to_move(standing, now)?;
        self.require_revision(revision)?;
        Ok(standing.turn)
    }

    /// Notes an admitted move, which led to `standing`. A game that has both a channel and moves that keep the
    /// turn calls [`Self::moved_with_captures`] instead.
    pub fn moved(&mut self, standing: Standing, now: u64) {
        self.moved_with_captures(standing, u32::MAX, now);
    }

    /// The same, on a board of `squares`. A capture is a move that keeps the turn. In a channel, each seat's
    /// restart the clock at most `squares` times a round, which is more than one line of play holds.
    pub fn moved_with_captures(&mut self, standing: Standing, squares: u32, now: u64) {
        if self.count_move(standing, squares) {
            self.restart_clock(now);
        }
        self.leave_open(now);
        self.revise();
        // In a channel, a stale log and one sweeping turn would otherwise cash out.
        if let Some(finish) = standing.finish.filter(|_| !self.stage().takes_signatures()) {
            self.end(Ending::Played(finish));
        }
    }

    /// Ends the match as a loss for `seat`.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.require_live()?;
        self.end(Ending::Resignation { winner: seat.other() });
        Ok(())
    }

    /// Ends a match whose deadline has passed.
    pub fn claim_timeout(&mut self, standing: Standing, now: u64) -> Result<(), Refusal> {
        self.require_live()?;
        if self.stage() == Stage::Open {
            return Err(Refusal::ClockStopped);
        }
        if now <= self.deadline().ok_or(Refusal::NoClock)? {
            return Err(Refusal::TooEarly);
        }
        self.end(standing.ending_on_time());
        Ok(())
    }

    pub(crate) fn change_position(&mut self, now: u64) {
        self.restart_clock(now);
        self.revise();
    }

    /// The only place where a running clock restarts, so nothing else can buy or steal time. The answer window
    /// keeps its end.
    fn restart_clock(&mut self, now: u64) {
        let passed = u16::try_from(now.saturating_sub(self.changed_at)).unwrap_or(u16::MAX);
        self.channel.window_seconds = self.channel.window_seconds.saturating_sub(passed);
        self.changed_at = now;
    }

    fn revise(&mut self) {
        self.revision = self.revision.saturating_add(1);
        self.ending = None;
        self.offer = None;
        self.reset = None;
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.offer = None;
        self.reset = None;
        self.series.record(ending);
    }

    pub(crate) fn require_live(&self) -> Result<(), Refusal> {
        if self.ending.is_some() { Err(Refusal::GameOver) } else { Ok(()) }
    }

    pub(crate) fn is_overdue(&self, now: u64) -> bool {
        self.deadline().is_some_and(|deadline| now > deadline)
    }

    pub(crate) fn require_in_time(&self, now: u64) -> Result<(), Refusal> {
        if self.is_overdue(now) { Err(Refusal::TooLate) } else { Ok(()) }
    }

    pub(crate) fn require_in_time_to_move(&self, standing: Standing, now: u64) -> Result<(), Refusal> {
        // An invitation may sit unread for longer than one move's allowance. A signed log is forgiven too, or
        // whoever is on turn could let the clock run out, play on off chain, and call the match off if they lost.
        let may_be_late = !self.terms.ranked() && !standing.both_have_moved();
        if may_be_late { Ok(()) } else { self.require_in_time(now) }
    }

    pub(crate) fn require_revision(&self, revision: Option<u32>) -> Result<(), Refusal> {
        if revision.is_some_and(|seen| seen != self.revision) { Err(Refusal::StaleRevision) } else { Ok(()) }
    }
}
