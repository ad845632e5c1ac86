//! The watchtower's decisions for one match. It defends whichever player is away, and holds no key of theirs.

use alloc::vec::Vec;

use dots_match::{Ending, State};

use crate::due_call::{DueCall, Kind};
use crate::evidence::{Evidence, Resigned};
use crate::waits::has_waited;

/// How long the players have to finish or to claim by themselves.
const GRACE_SECONDS: u64 = 30;
/// A post goes out in the last quarter of the time that was given, within these bounds. The least is four ledgers.
const MIN_MARGIN_SECONDS: u64 = 20;
const MAX_MARGIN_SECONDS: u64 = 300;
/// A player who is away signs nothing new, and one who is present posts their own turns. Without a limit, two seats
/// could have the tower pay for every turn of a game.
const MAX_POSTS: u32 = 3;
/// A long game is not abandoned while its turns keep coming.
const SILENCE_SECONDS: u64 = 10 * 60;
/// How long the players of a pooled match have to put right a result that the tower knows to be wrong.
const CONTESTED_SECONDS: u64 = 60 * 60;

/// Decides when to post, finish, claim or start the clock in one match that it has no seat in.
#[derive(Clone, Debug)]
pub struct Tower {
    evidence: Evidence,
    /// The contract's word that its deadline has passed.
    is_overdue: bool,
    opened_at: u64,
    /// When the contract's deadline was first seen.
    timed_at: u64,
    has_stake: bool,
    posts: u32,
    round: Option<Round>,
    /// The message that brought the evidence's resignation.
    resignation: Option<Vec<u8>>,
}

/// The one round of a pooled match that a tower watches.
#[derive(Clone, Copy, Debug)]
struct Round {
    abandoned_at: Option<u64>,
    /// Whether the match holds a later one.
    has_passed: bool,
}

impl Tower {
    /// Starts from the contract's state, as read at ledger time `now`.
    pub fn new(chain: State, now: u64) -> Self {
        let evidence = Evidence::new(chain);
        Self {
            evidence,
            is_overdue: false,
            opened_at: now,
            timed_at: now,
            has_stake: false,
            posts: 0,
            round: None,
            resignation: None,
        }
    }

    /// For a match with money on it, whose first stale log is answered whatever result it would give. One move in the
    /// window's last second could otherwise change that result, and leave only an allowance for the answer.
    pub fn with_stake(self) -> Self {
        Self { has_stake: true, ..self }
    }

    /// For the round that a pooled match holds now, which the tower brings to an end whatever its result, so that the
    /// match returns to its pool. `abandoned_at` is the contract's, while the clock is stopped.
    pub fn pooled(mut self, abandoned_at: Option<u64>) -> Self {
        self.evidence.is_pooled = true;
        Self { round: Some(Round { abandoned_at, has_passed: false }), ..self }
    }

    /// Whether a pooled match has been seated again. Its new round needs a tower of its own.
    pub fn has_round_passed(&self) -> bool {
        self.round.is_some_and(|round| round.has_passed)
    }

    /// Notes that a post which it asked for has been paid for.
    pub fn posted(&mut self) {
        self.posts = self.posts.saturating_add(1);
    }

    /// Takes the contract's state, with its channel. `is_overdue` says that it would now take a claim on time.
    pub fn read(&mut self, chain: State, is_overdue: bool, now: u64) {
        let (before, read) = (self.chain().deadline(), chain.deadline());
        let is_another_round = self.evidence.read(chain);
        if let Some(round) = &mut self.round {
            round.has_passed |= is_another_round;
        }
        if self.chain().deadline() != before {
            self.timed_at = now;
        }
        if self.chain().deadline() == read {
            self.is_overdue = is_overdue;
        }
    }

    /// Whether a seat of this channel signed these bytes.
    pub fn hear(&mut self, bytes: &[u8], now: u64) -> bool {
        let is_genuine = self.evidence.hear(bytes, now).is_some();
        if self.evidence.resigned.is_some() && self.resignation.is_none() {
            self.resignation = Some(bytes.into());
        }
        is_genuine
    }

    /// The message that brought a resignation, or else the best signed log. A tower that saves it can hear it again after a restart,
    /// whatever has become of the relay.
    pub fn proof(&self) -> Option<&[u8]> {
        let best = self.evidence.finished.as_ref().or(self.evidence.best.as_ref());
        Some(self.resignation.as_ref().or(best.map(|best| &best.bytes))?)
    }

    /// The contract's state, as last read.
    pub fn chain(&self) -> &State {
        &self.evidence.chain
    }

    /// The transaction to send now, if any. Any account may sign it.
    pub fn next(&self, now: u64) -> Option<DueCall> {
        let kind = match self.chain().deadline() {
            _ if !self.evidence.is_live() || self.has_round_passed() => None,
            // The contract takes one even after the deadline, but the loser could claim first.
            deadline if self.evidence.resigned.is_some() => {
                let is_near = deadline.is_some_and(|at| self.is_near(at, now));
                let is_due = |it: &&Resigned| is_near || has_waited(it.heard_at, GRACE_SECONDS, now);
                self.evidence.resigned.as_ref().filter(is_due).map(Resigned::call)
            }
            Some(deadline) if self.is_overdue => {
                // After a restart, the relay has the same time to bring what speaks against a claim.
                let since = deadline.max(self.opened_at);
                self.claim_wait().filter(|wait| has_waited(since, *wait, now)).map(|_| Kind::Claim)
            }
            None if self.is_abandoned(now) => Some(Kind::StartClock),
            deadline => self.defend(deadline.is_some_and(|at| self.is_near(at, now)), now),
        };
        kind.map(|kind| DueCall::new(kind, self.chain(), false))
    }

    /// Whether the result is final, so that an arena would settle it.
    pub fn is_over(&self) -> bool {
        self.chain().ending.is_some()
    }

    /// Whether the tower has nothing more to send in this round. A channel that is yet to open has nothing either.
    pub fn is_done(&self) -> bool {
        !self.evidence.is_live()
            || self.has_round_passed()
            || (self.is_overdue && self.claim_wait().is_none())
    }

    /// A game that both have signed is finished instead.
    fn is_abandoned(&self, now: u64) -> bool {
        let is_silent = match &self.evidence.best {
            Some(best) => has_waited(best.heard_at, SILENCE_SECONDS, now),
            None => has_waited(self.opened_at, GRACE_SECONDS, now),
        };
        let abandoned_at = self.round.and_then(|round| round.abandoned_at);
        abandoned_at.is_some_and(|time| time <= now) && is_silent && self.evidence.finished.is_none()
    }

    fn is_near(&self, deadline: u64, now: u64) -> bool {
        let allowance =
            self.chain().ruling.as_ref().and_then(|ruling| ruling.move_seconds).unwrap_or_default();
        let given = deadline.saturating_sub(self.timed_at).max(allowance.into());
        now.saturating_add((given / 4).clamp(MIN_MARGIN_SECONDS, MAX_MARGIN_SECONDS)) >= deadline
    }

    fn defend(&self, is_near: bool, now: u64) -> Option<Kind> {
        if let Some(finished) = &self.evidence.finished {
            let is_due =
                (is_near && self.would_end_wrongly()) || has_waited(finished.heard_at, GRACE_SECONDS, now);
            return is_due.then(|| finished.finish());
        }
        let is_worth_it =
            self.posts < MAX_POSTS && (self.would_end_wrongly() || (self.has_stake && self.posts == 0));
        Some(self.evidence.outranking().filter(|_| is_near && is_worth_it)?.post())
    }

    /// How long after the deadline the tower claims, if ever. It leaves an ordinary match alone if that would be aborted,
    /// or if a signed log or an agreed draw shows the result to be wrong. No post or draw counts any more by then, so
    /// leaving a pooled one would only let its players keep it from the pool.
    fn claim_wait(&self) -> Option<u64> {
        let is_contested = self.would_end_wrongly() || self.evidence.is_draw_agreed();
        match self.round {
            Some(_) if is_contested => Some(CONTESTED_SECONDS),
            None if is_contested || self.chain().ending_on_time() == Ending::Aborted => None,
            _ => Some(GRACE_SECONDS),
        }
    }

    /// Whether the best signed log would give another result on time than the contract's.
    fn would_end_wrongly(&self) -> bool {
        let result = |ending: Ending| (ending.status(), ending.winner());
        let best = self.evidence.finished.as_ref().or(self.evidence.outranking());
        best.is_some_and(|best| {
            result(best.board.standing().ending_on_time()) != result(self.chain().ending_on_time())
        })
    }
}
