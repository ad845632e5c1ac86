//! One honest player at a pure chain, and an opponent that the test plays.

use dots_channel::{Player, Purpose, Record};
use dots_match::{Action, Board, Call, Channel, Seat, State};
use testkit_channel::chain::{PLAYERS, open_channel, post_turns};
use testkit_channel::pen::{Note, Pen, Signature, log_text};
use testkit_channel::{Chain, PureChain, SITE, START, Setup};

/// Three sides of the top left square, and the fourth, on 3x3 dots.
pub const SQUARE: [&str; 4] = ["A1-B1", "A1-A2", "A2-B2", "B1-B2"];
/// Seat 0 wins Connect Four with the last of these.
pub const FOUR: [u8; 7] = [0, 1, 0, 1, 0, 1, 0];

pub const fn secret(seat: Seat) -> [u8; 32] {
    [1 + seat as u8; 32]
}

pub fn pen(seat: Seat) -> Pen {
    Pen::new(&secret(seat))
}

pub struct Table {
    pub player: Player,
    pub chain: PureChain,
    pub seat: Seat,
    pub now: u64,
}

impl Table {
    pub fn closed(setup: &Setup, seat: Seat) -> Self {
        Self::at(PureChain::new(setup, None), seat)
    }

    pub fn at(chain: PureChain, seat: Seat) -> Self {
        let mut player = Player::begin(seat, &secret(seat), chain.read(START), SITE, START).unwrap();
        player.forgive_late_posts(chain.forgives_late_posts());
        Self { player, chain, seat, now: START }
    }

    /// A new process, which has only the saved record.
    pub fn restart(&mut self) {
        let record = Record::from_text(&self.player.record().to_text()).unwrap();
        self.player =
            Player::resume(self.seat, &secret(self.seat), record, self.state(), SITE, self.now).unwrap();
        self.wait(0);
    }

    pub fn channel(&self) -> Channel {
        self.player.view().channel().unwrap().clone()
    }

    pub fn said(&self) -> Option<Note> {
        Some(Note::of(&self.player.message()?, &self.board(&[])))
    }

    pub fn is_overdue(&self) -> bool {
        self.state().deadline().is_some_and(|at| self.now > at)
    }

    pub fn open(setup: &Setup, seat: Seat) -> Self {
        let mut table = Self::closed(setup, seat);
        table.open_both_sides();
        table
    }

    pub fn open_both_sides(&mut self) {
        assert_eq!(self.obey(), Some(Purpose::Open));
        self.send(&open_channel(self.seat.other(), pen(self.seat.other()).key()));
    }

    /// An open channel of Connect Four, after both have signed these turns.
    pub fn four(seat: Seat, log: &[u8]) -> Self {
        let mut table = Self::open(&Setup::ranked(None, 0), seat);
        (1..=log.len()).for_each(|moves| table.go_to(&log[..moves]));
        table
    }

    pub fn state(&self) -> State {
        self.chain.read(self.now)
    }

    pub fn board(&self, log: &[u8]) -> Board {
        self.state().board.with_log(log).unwrap()
    }

    pub fn shown(&self) -> Vec<u8> {
        self.player.view().board.packed_log()
    }

    pub fn sign(&self, seat: Seat, log: &[u8]) -> Signature {
        pen(seat).sign(&log_text(&self.domain(), log))
    }

    pub fn sealed(&self, note: &Note) -> Vec<u8> {
        pen(note.sender).seal(&self.domain(), &note.body())
    }

    /// What the last mover of `log` says.
    pub fn note(&self, log: &[u8]) -> Note {
        let line = self.board(log).line();
        let (mover, before) = (line.last_mover.unwrap(), &log[..line.last_turn_at as usize]);
        let last = line.ends_turn().then(|| self.sign(mover, log));
        let previous = (!before.is_empty()).then(|| self.sign(mover.other(), before));
        Note { last, previous, ..Note::new(mover, &self.board(log)) }
    }

    pub fn hear(&mut self, note: &Note) {
        assert!(self.player.hear(&self.sealed(note), None, self.now));
    }

    /// Makes the last move of `log`, as whoever is on turn.
    pub fn go_to(&mut self, log: &[u8]) {
        let step = *self.board(log).steps().last().unwrap();
        if step.seat == self.seat {
            self.player.play(&[step.made], self.now).unwrap()
        } else {
            self.hear(&self.note(log))
        }
    }

    pub fn send(&mut self, call: &Call) {
        self.chain.send(call, self.now).unwrap();
        self.wait(0);
    }

    pub fn act(&mut self, seat: Seat, action: Action) {
        let state = self.state();
        self.send(&state.board.calls(&action, PLAYERS[seat.index()], state.revision()).unwrap()[0]);
    }

    pub fn opponent(&mut self, action: Action) {
        self.act(self.seat.other(), action);
    }

    pub fn opponent_posts(&mut self, log: &[u8]) {
        let note = self.note(log);
        self.send(&post_turns(self.seat.other(), &note.board, note.last.unwrap(), note.previous.unwrap()));
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += seconds;
        self.player.read(self.state(), self.is_overdue(), self.now);
    }

    /// Sends what the player asks for now.
    pub fn obey(&mut self) -> Option<Purpose> {
        let due = self.player.next(self.now)?;
        assert_eq!(due.needs_player(), [Purpose::Open, Purpose::AcceptDraw].contains(&due.purpose()));
        self.send(&due.call(PLAYERS[self.seat.index()]).unwrap());
        Some(due.purpose())
    }

    /// The seconds until the player asks for something, and what that is.
    pub fn await_call(&mut self) -> Option<(u64, Purpose)> {
        (0..400).find_map(|waited| {
            self.wait(u64::from(waited > 0));
            Some((waited, self.obey()?))
        })
    }

    pub fn domain(&self) -> [u8; 32] {
        self.state().channel().unwrap().domain.unwrap()
    }
}
