//! The property. It is judged by what the honest seat shows, says and submits, never by what it has inside.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use dots_match::{Board, Call, Ending, Refusal, Seat, Stage, State};

use crate::chain::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Violation {
    LostOnTime,
    /// The match was called off, though the honest seat had a move or a log to send, and the time for it.
    CalledOff,
    /// The honest seat has moved or signed on two lines.
    TwoLines,
    /// The board's result lacks a move that the honest seat committed to.
    LostCommitment,
    /// The match was drawn in a position where the honest seat had not asked for that.
    UnaskedDraw,
    /// The cheat had seen the answer to a turn of its own that then did not count, and took the draw.
    TrappedDraw,
    /// The honest seat claimed on time against an opponent who had agreed to the draw that it asked for.
    PunishedAgreement,
    /// The honest seat has relied on a signature that the host refuses.
    BadSignature,
    /// A spectator was shown a move that the honest seat never made.
    MisledSpectator,
    /// The match did not end.
    Frozen,
}

macro_rules! paths {
    ($($name:ident),* $(,)?) => {
        /// Something that happened in a match. Unless it names the cheat, the honest seat did it or met it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Path { $($name),* }

        impl Path {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

paths! {
    FinishedWhileOpen, FinishedOnChain, PostedWhileOpen, PostedOverStaleLog, OverturnedFork,
    OverturnedFinishedFork, MovedOnChain, StartedClock, LostRace, Restarted, MovedInSecondTab, ReadOldState,
    HeardLaxSignature, LeftWhenAsked, LeftWithoutRelay, LeftAfterOverrun, LeftUnopened, LeftUnsigned,
    CheatPosted, CheatPostedStaleLog, CheatPostedBadSignature, CheatMovedOnChain, CheatOffered, CheatFinished,
    WonOnTime, ProvisionalResultStood, CalledOff, DrawAgreed, CheatResigned,
    OfferedDraw, AgreedToDraw, RefusedTurnWhileOffering, CheatAcceptedDraw, CheatAgreedToDraw, SleptThroughSurprise,
    TowerPosted, TowerEnded, RescuePosted, RescueEnded,
}

/// How many matches took each path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<Path, u64>);

impl Tally {
    pub fn add(&mut self, paths: &BTreeSet<Path>) {
        paths.iter().for_each(|path| *self.0.entry(*path).or_default() += 1);
    }

    pub fn missed(&self) -> Vec<Path> {
        Path::ALL.iter().copied().filter(|path| !self.0.contains_key(path)).collect()
    }
}

impl Display for Tally {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Path::ALL.iter().try_for_each(|path| writeln!(out, "{:>8} {path:?}", self.0.get(path).unwrap_or(&0)))
    }
}

/// Without the first moves of a turn that is not over.
pub fn whole_turns(board: &Board) -> Board {
    let line = board.line();
    if line.ends_turn() { board.clone() } else { board.rewound(line.last_turn_at as usize).unwrap() }
}

pub fn continues(board: &Board, start: &Board) -> bool {
    board.steps().starts_with(start.steps())
}

/// How far the honest seat can still look after itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Playing,
    /// It has won on the board, and left the rest to a watchtower.
    Gone,
    /// It has lost its record, so it makes no more moves.
    Storeless,
}

#[derive(Clone, Debug)]
pub struct Witness {
    pub paths: BTreeSet<Path>,
    pub presence: Presence,
    seat: Seat,
    /// The furthest board that the honest seat has moved to or signed.
    committed: Board,
    draws_asked: Vec<Board>,
    /// The position in which the seat has heard the opponent agree to one of those.
    draw_granted: Option<Board>,
    /// The moves that the seat knew of when it last offered a draw on chain.
    offered_at: usize,
    /// The place of the opponent's last move that the seat has answered over the relay, counted from 1.
    answered: usize,
    /// The rank of the opponent's latest soundly signed turn that the seat has been seen to take.
    signed_rank: u32,
    postable_since: Option<u64>,
    /// The longest that the seat can need to land a transaction.
    reaction_seconds: u64,
}

impl Witness {
    pub fn new(seat: Seat, empty: &Board, reaction_seconds: u64) -> Self {
        Self {
            paths: BTreeSet::new(),
            presence: Presence::Playing,
            seat,
            committed: empty.clone(),
            draws_asked: Vec::new(),
            draw_granted: None,
            offered_at: 0,
            answered: 0,
            signed_rank: 0,
            postable_since: None,
            reaction_seconds,
        }
    }

    pub fn committed(&self) -> &Board {
        &self.committed
    }

    pub fn saw(&mut self, path: Path) {
        self.paths.insert(path);
    }

    pub fn commit(&mut self, board: &Board, now: u64) -> Result<(), Violation> {
        if continues(board, &self.committed) {
            self.committed = board.clone();
        } else if !continues(&self.committed, board) {
            return Err(Violation::TwoLines);
        }
        self.took_signed_turn(0, now);
        Ok(())
    }

    pub fn took_signed_turn(&mut self, rank: u32, now: u64) {
        self.signed_rank = self.signed_rank.max(rank);
        if self.signed_rank > 0 && self.signed_rank.max(self.committed.line().turns) >= 2 {
            self.postable_since.get_or_insert(now);
        }
    }

    pub fn asked_draw(&mut self, board: Board) {
        if !self.draws_asked.contains(&board) {
            self.draws_asked.push(board);
        }
    }

    pub fn offered_draw(&mut self, board: &Board) {
        self.offered_at = board.steps().len();
    }

    /// The seat was shown that the opponent agrees to its request.
    pub fn was_granted_draw(&mut self, board: Board) {
        self.draw_granted = Some(board);
    }

    /// Takes in the board of a message of the seat's.
    pub fn said(&mut self, board: &Board) {
        if board.line().last_mover == Some(self.seat) {
            self.answered = self.answered.max(board.line().last_turn_at as usize);
        }
    }

    pub fn spectated(&self, board: &Board) -> Result<(), Violation> {
        let own = board.steps().iter().rposition(|step| step.seat == self.seat).map_or(0, |at| at + 1);
        let is_true = self.committed.steps().starts_with(&board.steps()[..own]);
        if is_true { Ok(()) } else { Err(Violation::MisledSpectator) }
    }

    pub fn refused(&mut self, sender: Seat, failure: Failure) -> Result<(), Violation> {
        match (sender == self.seat, failure) {
            (true, Failure::Trapped) => return Err(Violation::BadSignature),
            (true, _) => self.saw(Path::LostRace),
            (false, Failure::Trapped) => self.saw(Path::CheatPostedBadSignature),
            (false, _) if failure == Refusal::StaleLog.into() => self.saw(Path::CheatPostedStaleLog),
            (false, _) => {}
        }
        Ok(())
    }

    /// Takes in a call that the contract has accepted.
    pub fn applied(
        &mut self,
        sender: Seat,
        call: &Call,
        before: &State,
        after: &State,
        now: u64,
    ) -> Result<(), Violation> {
        let (is_own, is_move) = (sender == self.seat, call.function == after.board.game().contract.play);
        if is_own && is_move {
            self.commit(&after.board, now)?;
        }
        let (was_open, is_fork) = (before.stage() == Stage::Open, !continues(&after.board, &before.board));
        let path = match (is_own, call.function) {
            _ if !before.stage().takes_signatures() => None,
            (true, "post_turns") if self.presence == Presence::Gone => Some(Path::TowerPosted),
            (true, _) if self.presence == Presence::Gone => after.ending.map(|_| Path::TowerEnded),
            (true, "post_turns") if self.presence == Presence::Storeless => Some(Path::RescuePosted),
            (true, "finish_channel" | "claim_timeout") if self.presence == Presence::Storeless => {
                Some(Path::RescueEnded)
            }
            (true, "offer") => Some(Path::OfferedDraw),
            (false, "accept") => Some(Path::CheatAcceptedDraw),
            (true, _) if is_move => Some(Path::MovedOnChain),
            (true, _) if is_fork && before.provisional().is_some() => Some(Path::OverturnedFinishedFork),
            (true, _) if is_fork => Some(Path::OverturnedFork),
            (true, "finish_channel") => {
                Some(if was_open { Path::FinishedWhileOpen } else { Path::FinishedOnChain })
            }
            (true, "post_turns") => {
                Some(if was_open { Path::PostedWhileOpen } else { Path::PostedOverStaleLog })
            }
            (true, "start_clock") => Some(Path::StartedClock),
            (false, _) if is_move => Some(Path::CheatMovedOnChain),
            (false, "post_turns") => Some(Path::CheatPosted),
            (false, "offer") => Some(Path::CheatOffered),
            (false, "finish_channel") => Some(Path::CheatFinished),
            (_, "claim_timeout") if before.provisional().is_some() => Some(Path::ProvisionalResultStood),
            _ => None,
        };
        self.paths.extend(path);
        after.ending.map_or(Ok(()), |ending| self.ended(ending, is_own, before, &after.board))
    }

    fn ended(
        &mut self,
        ending: Ending,
        is_own: bool,
        before: &State,
        board: &Board,
    ) -> Result<(), Violation> {
        let could_post =
            self.postable_since.is_some_and(|since| Some(since + self.reaction_seconds) <= before.deadline());
        let could_move = before.stage().takes_signatures() && before.turn() == Some(self.seat);
        // Nobody defends a seat on its own turn, and a tower leaves alone whatever gives the same winner.
        let is_own_turn =
            self.presence == Presence::Storeless && board.line().turns > self.committed.line().turns;
        let was_granted = self.presence == Presence::Playing && self.draw_granted.as_ref() == Some(board);
        match ending {
            Ending::Played(_) if self.presence == Presence::Gone && ending.winner() == Some(self.seat) => {}
            Ending::Timeout { winner } if winner != self.seat && is_own_turn => {}
            Ending::Timeout { .. } if is_own && was_granted => return Err(Violation::PunishedAgreement),
            Ending::Played(_) if !continues(board, &self.committed) => return Err(Violation::LostCommitment),
            Ending::Played(_) => {}
            Ending::Timeout { winner } if winner != self.seat => return Err(Violation::LostOnTime),
            Ending::Timeout { .. } => self.saw(Path::WonOnTime),
            Ending::Aborted if could_post || could_move => return Err(Violation::CalledOff),
            Ending::Aborted => self.saw(Path::CalledOff),
            Ending::AgreedDraw if is_own && !self.draws_asked.contains(board) => {
                return Err(Violation::UnaskedDraw);
            }
            Ending::AgreedDraw if self.answered > board.steps().len().max(self.offered_at) => {
                return Err(Violation::TrappedDraw);
            }
            Ending::AgreedDraw => self.saw(Path::DrawAgreed),
            Ending::Resignation { .. } if is_own => {}
            Ending::Resignation { .. } => self.saw(Path::CheatResigned),
        }
        Ok(())
    }
}
