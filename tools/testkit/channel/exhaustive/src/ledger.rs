//! The contract, with the time.

use dots_match::{Call, Seat, Stage, State};
use dots_table_rules::ANSWER_SECONDS;
use testkit_channel::chain::open_channel;
use testkit_channel::pen::Pen;
use testkit_channel::{ALLOWANCE, Chain, Failure, PureChain, START};

use crate::Scope;

pub const fn secret(seat: Seat) -> [u8; 32] {
    [1 + seat as u8; 32]
}

#[derive(Clone)]
pub struct Ledger {
    pub chain: PureChain,
    pub state: State,
    now: u64,
}

impl Ledger {
    pub fn closed(scope: &Scope) -> Self {
        Self::at(PureChain::with(&scope.setup(), scope.shortcuts), START)
    }

    pub fn opened(self) -> Self {
        let open =
            |ledger: Self, seat| ledger.apply(&open_channel(seat, Pen::new(&secret(seat)).key())).unwrap();
        Seat::BOTH.into_iter().fold(self, open)
    }

    fn at(chain: PureChain, now: u64) -> Self {
        Self { state: chain.read(now), chain, now }
    }

    /// Two ledgers with the same key differ only in the date.
    pub fn key(&self) -> (Vec<u8>, Option<u64>, bool) {
        (self.chain.untimed(), self.seen().deadline(), self.now == START)
    }

    /// The state as the player sees it, whose own clock stays at the start.
    pub fn seen(&self) -> State {
        let mut state = self.state.clone();
        let ruling = state.ruling.as_mut().unwrap();
        ruling.deadline = ruling.deadline.map(|deadline| START + deadline - self.now);
        state
    }

    pub fn is_overdue(&self) -> bool {
        self.state.deadline().is_some_and(|deadline| self.now > deadline)
    }

    pub fn apply(&self, call: &Call) -> Result<Self, Failure> {
        let mut chain = self.chain.clone();
        chain.send(call, self.now)?;
        Ok(Self::at(chain, self.now))
    }

    /// The next jump of time, and whether it must wait until the seat is idle.
    pub fn later(&self, scope: &Scope) -> Option<(Self, bool)> {
        let deadline =
            self.state.deadline().filter(|_| self.state.stage() == Stage::OnChain && !self.is_overdue())?;
        let may_be_late =
            !scope.is_punctual && !scope.ranked && !self.state.board.standing().both_have_moved();
        let (now, waits) = match self.now {
            START if !scope.is_punctual => (START + u64::from(ANSWER_SECONDS) - ALLOWANCE, false),
            now if now < deadline => (deadline, !may_be_late),
            _ => (deadline + 1, false),
        };
        Some((Self::at(self.chain.clone(), now), waits))
    }
}
