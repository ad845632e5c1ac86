//! The time, the chain with its past, and the transactions that are on their way to it.

use dots_channel::Site;
use dots_match::{Action, Board, Call, Move, Seat, State};
use fastrand::Rng;

use crate::START;
use crate::chain::{Chain, Failure, PLAYERS};

pub struct World<'a> {
    pub now: u64,
    pub random: Rng,
    chain: &'a mut dyn Chain,
    /// Every state that the contract has had, and since when.
    history: Vec<(u64, State)>,
    pending: Vec<Transaction>,
}

pub struct Transaction {
    pub sender: Seat,
    pub call: Call,
    lands_at: u64,
}

impl<'a> World<'a> {
    pub fn new(chain: &'a mut dyn Chain, seed: u64) -> Self {
        let history = vec![(START, chain.read(START))];
        Self { now: START, random: Rng::with_seed(seed), chain, history, pending: Vec::new() }
    }

    pub fn site(&self) -> Site {
        self.chain.site()
    }

    pub fn forgives_late_posts(&self) -> bool {
        self.chain.forgives_late_posts()
    }

    pub fn state(&self) -> &State {
        self.state_at(self.now)
    }

    pub fn state_at(&self, time: u64) -> &State {
        &self.history.iter().rfind(|(since, _)| *since <= time).unwrap_or(&self.history[0]).1
    }

    pub fn is_overdue_at(&self, time: u64) -> bool {
        self.state_at(time).deadline().is_some_and(|deadline| time > deadline)
    }

    pub fn submit(&mut self, sender: Seat, call: Call, lands_at: u64) {
        self.pending.push(Transaction { sender, call, lands_at });
    }

    pub fn has_due(&self) -> bool {
        self.pending.iter().any(|transaction| transaction.lands_at <= self.now)
    }

    /// The transactions of this second's ledger, in any order.
    pub fn take_due(&mut self) -> Vec<Transaction> {
        let now = self.now;
        let mut due: Vec<_> =
            self.pending.extract_if(.., |transaction| transaction.lands_at <= now).collect();
        self.random.shuffle(&mut due);
        due
    }

    pub fn apply(&mut self, call: &Call) -> Result<(), Failure> {
        self.chain.send(call, self.now)?;
        self.history.push((self.now, self.chain.read(self.now)));
        Ok(())
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// The rest of a random turn. Connect Four's keep to three columns, for short games.
    pub fn random_turn(&mut self, board: &Board) -> Vec<Move> {
        let (mut board, seat, mut moves) = (board.clone(), board.standing().turn, Vec::new());
        while board.ending().is_none() && board.standing().turn == seat {
            let mut legal = board.legal_moves();
            legal.truncate(if board.size().is_some() { usize::MAX } else { 3 });
            let next = self.pick(&legal);
            board.play(seat, next).unwrap();
            moves.push(next);
        }
        moves
    }
}

/// A player's own call, decided on `state`.
pub fn call_of(action: Action, seat: Seat, state: &State) -> Call {
    state.board.calls(&action, PLAYERS[seat.index()], state.revision()).unwrap().remove(0)
}
