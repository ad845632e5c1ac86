//! One seat's honest client. `line` holds the moves that it is committed to, `talk` sends and hears them over the
//! relay, `plan` decides when to go on chain, and `draw` agrees a draw with the opponent's client. `pooled` has what
//! only a pooled match allows.

mod draw;
mod line;
mod plan;
mod pooled;
mod talk;

use dots_match::{AgreedDraw, Board, Channel, Error, Refusal, Result, Retreat, Seat, Stage, State};
use ed25519_dalek::SigningKey;

use crate::Record;
use crate::contact::Contact;
use crate::keys::{Keys, Site};
use crate::message::Message;
use crate::view::{continues, dropped, showing};

/// One seat's honest play in a channel: what it signs, says over the relay and sends to the chain.
#[derive(Clone, Debug)]
pub struct Player {
    seat: Seat,
    key: SigningKey,
    site: Site,
    record: Record,
    /// The record's log, replayed.
    line: Board,
    chain: State,
    /// The contract's word that `chain`'s deadline has passed.
    is_overdue: bool,
    forgives_late_posts: bool,
    /// The time that the player was last told.
    now: u64,
    now_ms: u64,
    /// The opponent's unfinished turn. It is shown while the clock is stopped, but nothing rests on it.
    partial_turn: Option<Board>,
    /// A turn of the opponent's that came when none could be accepted, and is tried again later.
    held: Option<Message>,
    /// The move count at which the opponent asked for a draw over the relay, or declined one.
    asked_draw_at: Option<usize>,
    declined_draw_at: Option<usize>,
    contact: Contact,
    is_hidden: bool,
    /// When the opponent was first seen to have overrun their time off chain.
    overrun_at: Option<u64>,
    is_asked_on_chain: bool,
    /// Why the seat wants the match on chain now.
    retreat: Option<Retreat>,
    /// Why it last went on chain, and the line's rank then. That transaction may land after the reason has gone.
    left: Option<(Retreat, u32)>,
}

impl Player {
    /// For a seat that has yet to open the channel, with the seed of its ed25519 key. Refused as the contract would.
    pub fn begin(seat: Seat, secret: &[u8; 32], chain: State, site: Site, now: u64) -> Result<Self> {
        chain.require_turn()?;
        chain.ruling.as_ref().and_then(|ruling| ruling.move_seconds).ok_or(Refusal::NoClock)?;
        if chain.channel().is_some_and(|channel| channel.opened[seat.index()]) {
            return Err(Refusal::AlreadyOpened.into());
        }
        if !chain.board.steps().is_empty() {
            return Err(Refusal::BoardNotEmpty.into());
        }
        let key = SigningKey::from_bytes(secret).verifying_key().to_bytes();
        let player = Self::resume(seat, secret, Record::new(key, chain.revision(), now), chain, site, now)?;
        Ok(Self { contact: Contact::default(), ..player })
    }

    /// Goes on from a saved record. Whether that is of this round, [`Self::is_active`] tells. It has been
    /// [absent](Self::absent) from the relay until it is told of that.
    pub fn resume(
        seat: Seat,
        secret: &[u8; 32],
        record: Record,
        chain: State,
        site: Site,
        now: u64,
    ) -> Result<Self> {
        let mut player = Self {
            seat,
            key: SigningKey::from_bytes(secret),
            site,
            record: Record::default(),
            line: chain.board.rewound(0)?,
            chain,
            is_overdue: false,
            forgives_late_posts: false,
            now,
            now_ms: 0,
            partial_turn: None,
            held: None,
            asked_draw_at: None,
            declined_draw_at: None,
            contact: Contact::default(),
            is_hidden: false,
            overrun_at: None,
            is_asked_on_chain: false,
            retreat: None,
            left: None,
        };
        player.contact.absent();
        player.contact.read();
        player.adopt(record, now)?;
        Ok(player)
    }

    /// Save this before anything is sent or submitted.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The revision at which the record's channel opens. A first-release record in mid-match has only a later one
    /// of the same round.
    pub fn round(&self) -> u32 {
        self.record.round.unwrap_or(self.record.revision)
    }

    /// Whether the channel has been seen open, so that the seat may have signed under its domain.
    pub fn has_domain(&self) -> bool {
        !self.record.domain.is_empty()
    }

    /// When the position of the seat's [message](Self::message) arose.
    pub fn since(&self) -> u64 {
        self.record.since
    }

    /// Takes the record as it is stored. Clients that share a store do this before each step, under one lock, and
    /// so play one line between them.
    pub fn adopt(&mut self, record: Record, now: u64) -> Result<()> {
        if record != self.record {
            let is_own = record.key == self.key.verifying_key().to_bytes();
            let line = self.chain.board.with_log(&record.log).filter(|_| is_own);
            self.line =
                line.ok_or_else(|| Error::bad_input("The saved turns are not of this match and key."))?;
            self.record = record;
            self.reconcile(now);
        }
        Ok(())
    }

    /// Takes the contract's state, with its channel. `is_overdue` says that it would now take a claim on time.
    pub fn read(&mut self, chain: State, is_overdue: bool, now: u64) {
        // A record that another client saved can be of a rematch before the contract is seen to be.
        if chain.board.standing().first_seat != self.line.standing().first_seat {
            self.line = chain.board.with_log(&self.record.log).unwrap_or_else(|| self.line.clone());
        }
        (self.chain, self.is_overdue) = (chain, is_overdue);
        self.contact.read();
        self.reconcile(now);
        self.settle_offer(now);
        self.take_held(now);
    }

    /// Notes whether any relay answers.
    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.contact.relay(is_reachable, now);
    }

    /// The device has slept, frozen or lost its server. Nobody is blamed until it has been told of the
    /// [relay](Self::relay) and has [read](Self::read) the contract again.
    pub fn absent(&mut self, now: u64) {
        self.contact.absent();
        self.now = now;
    }

    /// A hidden page may be stopped at any moment, so it waits for no signature of a game that it has not lost.
    pub fn hide(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
    }

    /// Whether the contract takes a late post wherever it takes a late move, as code with an answer window does.
    /// Unless told so, an overdue seat only moves.
    pub fn forgive_late_posts(&mut self, are_forgiven: bool) {
        self.forgives_late_posts = are_forgiven;
    }

    /// The user wants the match on chain, and will wait no longer for the opponent's channel or signature.
    pub fn go_on_chain(&mut self) {
        self.is_asked_on_chain = true;
    }

    /// Whether the seat's moves go through this player: its channel has opened, or still can, and has not ended.
    pub fn is_active(&self) -> bool {
        if self.chain.ending.is_some() {
            return false;
        }
        if self.key_on_chain().is_some_and(|key| key != self.record.key) {
            return false;
        }
        // A read that is no later than the record does not end it.
        self.keys().is_some() || self.chain.revision() <= self.record.revision
    }

    /// Whether the record can be thrown away: its round is over, or is played on chain alone.
    pub fn is_obsolete(&self) -> bool {
        !self.is_active() && self.chain.revision() >= self.record.revision
    }

    /// The match as this seat should see it.
    pub fn view(&self) -> State {
        if !self.is_active() {
            let mut state = self.chain.clone();
            self.show_final_clock(&mut state);
            return self.with_channel_notes(state, false);
        }
        let partial_turn = self.partial_turn.as_ref().filter(|_| self.chain.stage() == Stage::Open);
        let partial = [Some(&self.chain.board), partial_turn].into_iter().flatten();
        let furthest =
            partial.filter(|board| continues(board, &self.line)).max_by_key(|board| board.steps().len());
        let board = if self.is_decided() { &self.chain.board } else { furthest.unwrap_or(&self.line) };
        let mut state = showing(&self.chain, board, self.record.since);
        self.show_draw(&mut state);
        self.show_pooled(&mut state);
        self.with_channel_notes(state, true)
    }

    fn with_channel_notes(&self, mut state: State, holds_log: bool) -> State {
        let retreat = self.record.retreat.or(self.retreat);
        if let Some(ruling) = state.ruling.as_mut().filter(|_| holds_log || retreat.is_some()) {
            let channel = ruling.channel.get_or_insert_with(Channel::closed);
            // On the way to an agreed draw, nobody has retreated.
            let is_drawing = matches!(channel.draw, Some(AgreedDraw::Agreed | AgreedDraw::Accepting));
            (channel.holds_log, channel.retreat) = (holds_log, retreat.filter(|_| !is_drawing));
            let run =
                self.partial_turn.as_ref().filter(|_| state.board.steps().len() >= self.line.steps().len());
            channel.dropped = run.map_or(0, |run| dropped(run, &state.board));
        }
        state
    }

    fn key_on_chain(&self) -> Option<[u8; 32]> {
        self.chain.channel()?.keys[self.seat.index()]
    }

    /// The channel's keys, while this seat's signatures count.
    fn keys(&self) -> Option<Keys> {
        let is_ours = |keys: &Keys| {
            self.record.domain == keys.domain && keys.by_seat[self.seat.index()] == self.record.key
        };
        Keys::of(&self.chain).filter(is_ours).filter(|_| self.chain.ending.is_none())
    }

    /// Whether the deadline has passed for good. An unranked match forgives a late first move.
    fn is_decided(&self) -> bool {
        let is_ranked = self.chain.ruling.as_ref().is_some_and(|ruling| ruling.ranked);
        self.is_overdue && (is_ranked || self.chain.board.standing().both_have_moved())
    }
}
