//! The contracts' referee and rules without a host, for runs that the host is too slow for.

use std::ops::Range;

use dots_channel::Site;
use dots_match::games::connect_four::Column;
use dots_match::games::dots::Ends;
use dots_match::{
    Argument, Board, Call, Channel, Error, Move, OfferKind, Refusal, Ruling, Seat, Stage, State, Terms,
};
use dots_table_rules::{Agreement, Referee, Signer};
use ed25519_dalek::VerifyingKey;

use crate::chain::{Chain, Failure, PLAYERS, argument, bytes};
use crate::pen::log_text;
use crate::witness::continues;
use crate::{ALLOWANCE, START, Setup};

pub const SITE: Site = Site { network: [0x4e; 32], contract: [0xc0; 32] };

/// Where a packed referee keeps the stored log's rank.
const TURNS_AT: usize = 65;
/// Where it keeps when the clock last restarted, and what was then left of the answer window.
const RESTARTED: Range<usize> = 20..28;
const WINDOW: Range<usize> = 102..104;

/// A simpler rule than the referee's, which a cheat can exploit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    RankByEdges,
    EndOnFullBoard,
    AcceptEqualRank,
    AppendOnly,
    NoAnswerWindow,
    NoLatePost,
    NoPostByStrangers,
}

impl Shortcut {
    /// Those that the first channels took, whose matches clients still defend.
    pub const RELEASED: &[Self] = &[Self::NoAnswerWindow, Self::NoLatePost, Self::NoPostByStrangers];
}

#[derive(Clone)]
pub struct PureChain {
    referee: Referee,
    board: Board,
    shortcuts: Vec<Shortcut>,
    /// In place of the derived one.
    pub domain: Option<[u8; 32]>,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.code())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error.code().expect("a refusal"))
    }
}

impl Chain for PureChain {
    fn send(&mut self, call: &Call, now: u64) -> Result<(), Failure> {
        let mut next = self.clone();
        next.apply(call, now)?;
        if self.takes(Shortcut::EndOnFullBoard) && next.board.ending().is_some() {
            let _ = next.referee.claim_timeout(next.board.standing(), u64::MAX);
        }
        let mut packed = next.referee.pack();
        if self.takes(Shortcut::NoAnswerWindow) && next.referee.stage() == Stage::OnChain {
            packed[WINDOW].fill(0);
        }
        next.referee = Referee::unpack(&packed).expect("a referee unpacks");
        *self = next;
        Ok(())
    }

    fn read(&self, now: u64) -> State {
        let referee = &self.referee;
        let mut state = State::of(self.board.clone());
        (state.ending, state.players) = (referee.ending(), Some(PLAYERS.map(String::from)));
        let mut channel = Channel::closed();
        (channel.stage, channel.turns) =
            (referee.stage(), referee.turns().unwrap_or(self.board.line().turns));
        (channel.domain, channel.keys) = (self.domain(), Seat::BOTH.map(|seat| self.key(seat)));
        (channel.opened, channel.provisional) =
            (channel.keys.map(|key| key.is_some()), state.provisional().is_some());
        let mut ruling = Ruling::default();
        (ruling.revision, ruling.deadline) = (referee.revision(), referee.deadline());
        (ruling.move_seconds, ruling.ranked) = (referee.terms().move_seconds(), referee.terms().ranked());
        (ruling.offer, ruling.series, ruling.channel) =
            (referee.open_offer(now), referee.series(), Some(channel));
        state.ruling = Some(ruling);
        state
    }

    fn site(&self) -> Site {
        SITE
    }

    fn forgives_late_posts(&self) -> bool {
        !self.takes(Shortcut::NoLatePost)
    }
}

impl PureChain {
    /// A match that is created at [`START`].
    pub fn new(setup: &Setup, shortcut: Option<Shortcut>) -> Self {
        Self::with(setup, shortcut.as_slice())
    }

    pub fn with(setup: &Setup, shortcuts: &[Shortcut]) -> Self {
        let terms = Terms::new(Some(ALLOWANCE as u32), setup.ranked).unwrap();
        Self {
            referee: Referee::new(terms, START),
            board: setup.board.clone(),
            shortcuts: shortcuts.into(),
            domain: None,
        }
    }

    /// All that it stores, but for its times.
    pub fn untimed(&self) -> Vec<u8> {
        let mut packed = self.referee.pack();
        packed[RESTARTED].fill(0);
        packed[WINDOW].fill(0);
        [&packed[..], &self.board.packed_log()].concat()
    }

    fn takes(&self, shortcut: Shortcut) -> bool {
        self.shortcuts.contains(&shortcut)
    }

    fn apply(&mut self, call: &Call, now: u64) -> Result<(), Failure> {
        let standing = self.board.standing();
        let signer = || signer(&call.arguments[0].1);
        let seat = || if let Signer::Player(seat) = signer() { Ok(seat) } else { Err(Refusal::NotAPlayer) };
        let revision = argument(call, "revision").map(number);
        let is_overdue = self.referee.deadline().is_some_and(|deadline| now > deadline);
        let is_stranger = || matches!(signer(), Signer::Other(key) if Seat::BOTH.iter().all(|seat| self.referee.channel_key(*seat) != Some(&key)));
        match call.function {
            "post_turns" | "finish_channel" if is_overdue && self.takes(Shortcut::NoLatePost) => {
                Err(Refusal::TooLate)?
            }
            "post_turns" if self.takes(Shortcut::NoPostByStrangers) && is_stranger() => {
                Err(Refusal::NotAPlayer)?
            }
            "play_turn" | "drop_piece" => {
                let seat = self.referee.admit(&signer(), standing, revision, now)?;
                for next in moves(&call.arguments[1].1) {
                    self.board.play(seat, next)?;
                    let squares = self.board.size().map_or(0, |grid| grid.square_count());
                    self.referee.moved_with_captures(self.board.standing(), squares, now);
                }
            }
            "open_channel" => {
                self.referee.open_channel(seat()?, &account(bytes(call, "key")), standing, now)?
            }
            "start_clock" => self.referee.start_clock(&signer(), now)?,
            "post_turns" => self.post(call, &signer(), now)?,
            "finish_channel" => {
                let (log, posted) = (bytes(call, "log"), self.board.with_log(bytes(call, "log")));
                self.referee.finish_channel(standing, posted.as_ref().map(Board::line), now)?;
                self.verify(Seat::Zero, log, bytes(call, "signature_one"))?;
                self.verify(Seat::One, log, bytes(call, "signature_two"))?;
                self.board = posted.unwrap();
            }
            "resign" => self.referee.resign(seat()?)?,
            "claim_timeout" => self.referee.claim_timeout(standing, now)?,
            "offer" => self.referee.offer(seat()?, kind(call), standing, now)?,
            "accept" => match self.referee.accept(seat()?, kind(call), standing, revision, now)? {
                Agreement::Draw => {}
                Agreement::Rematch { first_seat } => {
                    self.board = Board::new(self.board.game(), self.board.size(), first_seat)?;
                }
                Agreement::Takeback { .. } => unimplemented!("a takeback"),
            },
            "decline" => drop(self.referee.decline(seat()?, now)?),
            "revoke_delegate" => self.referee.revoke_delegate(seat()?)?,
            other => unimplemented!("{other}"),
        }
        Ok(())
    }

    fn post(&mut self, call: &Call, signer: &Signer, now: u64) -> Result<(), Failure> {
        let posted = self.board.with_log(bytes(call, "log"));
        if let Some(posted) = &posted {
            self.take_shortcut(posted)?;
        }
        let line =
            self.referee.post_turns(signer, self.board.standing(), posted.as_ref().map(Board::line), now)?;
        let (mover, posted) = (line.last_mover.unwrap(), posted.unwrap());
        self.verify(mover, bytes(call, "log"), bytes(call, "last"))?;
        let before = posted.rewound(line.last_turn_at as usize)?.packed_log();
        self.verify(mover.other(), &before, bytes(call, "previous"))?;
        self.board = posted;
        Ok(())
    }

    /// Refuses a log that the shortcut would, and lowers the stored rank for one that only the shortcut would take.
    fn take_shortcut(&mut self, posted: &Board) -> Result<(), Refusal> {
        let Some(turns) = self.referee.turns() else { return Ok(()) };
        let rank_to_beat = match self.shortcuts.first() {
            Some(Shortcut::RankByEdges) if posted.steps().len() > self.board.steps().len() => 0,
            Some(Shortcut::RankByEdges) => return Err(Refusal::StaleLog),
            Some(Shortcut::AppendOnly) if !continues(posted, &self.board) => return Err(Refusal::StaleLog),
            Some(Shortcut::AcceptEqualRank) => turns.saturating_sub(1),
            _ => return Ok(()),
        };
        let mut packed = self.referee.pack();
        packed[TURNS_AT..][..4].copy_from_slice(&rank_to_beat.to_le_bytes());
        self.referee = Referee::unpack(&packed).unwrap();
        Ok(())
    }

    fn verify(&self, seat: Seat, log: &[u8], signature: &[u8]) -> Result<(), Failure> {
        let (key, text) = (self.key(seat).unwrap(), log_text(&self.domain().unwrap(), log));
        let checked =
            VerifyingKey::from_bytes(&key).and_then(|key| key.verify_strict(&text, &signature.try_into()?));
        checked.map_err(|_| Failure::Trapped)
    }

    fn key(&self, seat: Seat) -> Option<[u8; 32]> {
        self.referee.channel_key(seat).map(|[_, key @ ..]| *key)
    }

    fn domain(&self) -> Option<[u8; 32]> {
        let derived = SITE.domain(self.referee.opened_at()?, &[self.key(Seat::Zero)?, self.key(Seat::One)?]);
        Some(self.domain.unwrap_or(derived))
    }
}

fn account(key: &[u8]) -> Signer {
    Signer::Other([&[0], key].concat().try_into().unwrap())
}

fn signer(address: &Argument) -> Signer {
    let Argument::Address(address) = address else { panic!("{address:?} is no address") };
    let seat = Seat::BOTH.into_iter().find(|seat| PLAYERS[seat.index()] == address);
    seat.map_or_else(|| account(&hex::decode(address).unwrap()), Signer::Player)
}

fn kind(call: &Call) -> OfferKind {
    let kinds = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch];
    kinds.into_iter().find(|kind| argument(call, "kind") == Some(&Argument::case(kind))).unwrap()
}

fn number(argument: &Argument) -> u32 {
    let Argument::U32(number) = argument else { panic!("{argument:?} is no number") };
    *number
}

fn items(argument: &Argument) -> &[Argument] {
    let Argument::List(items) = argument else { panic!("{argument:?} is no list") };
    items
}

fn moves(argument: &Argument) -> Vec<Move> {
    let dot = |dot: &Argument| (number(&items(dot)[0]), number(&items(dot)[1]));
    match argument {
        Argument::U32(column) => vec![Move::from(Column(*column))],
        edges => items(edges)
            .iter()
            .map(items)
            .map(|ends| Move::from(Ends(dot(&ends[0]), dot(&ends[1]))))
            .collect(),
    }
}
