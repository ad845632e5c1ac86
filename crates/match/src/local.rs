//! A match on this device: the contracts' own referee, with the caller's time for the ledger's.

use dots_table_rules::{Agreement, Referee, Signer};

use crate::action::reset_function;
use crate::{
    Action, Board, Clock, Ending, Error, GameInfo, Result, Ruling, Seat, Stage, State, Terms, TimeControl,
    Viewer,
};

/// A match that no contract holds. It knows both seats' secrets, and gives out only views.
#[derive(Clone, Debug)]
pub struct LocalMatch {
    board: Board,
    referee: Referee,
    /// In place of the referee's own clock, which is for each move.
    clock: Option<Clock>,
}

impl LocalMatch {
    /// `board` is an empty one.
    pub fn new(board: Board, terms: Terms, now: u64) -> Self {
        Self { board, referee: Referee::new(terms, now), clock: None }
    }

    /// The same with a [`Clock`], which counts milliseconds and may be for the whole game.
    pub fn timed(board: Board, control: TimeControl, is_ranked: bool, now_ms: u64) -> Result<Self> {
        Ok(Self { board, referee: Clock::referee(is_ranked)?, clock: Some(Clock::new(control, now_ms)) })
    }

    /// None unless `referee` is a [packed one](Self::packed_referee) that agrees with the board on its finish.
    pub fn reopen(board: Board, referee: &[u8]) -> Option<Self> {
        let referee = Referee::unpack(referee.try_into().ok()?)?;
        let played = referee.ending().filter(|ending| matches!(ending, Ending::Played(_)));
        (played == board.ending() && referee.stage() == Stage::Closed).then_some(Self {
            board,
            referee,
            clock: None,
        })
    }

    /// For a [timed](Self::timed) match that was reopened. None unless `clock` is a [packed one](Clock::pack).
    pub fn with_clock(self, clock: &[u8]) -> Option<Self> {
        self.referee.terms().move_seconds()?;
        Some(Self { clock: Some(Clock::unpack(clock)?), ..self })
    }

    /// Only in a [timed](Self::timed) match.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// All of the match but its board, as a contract stores it.
    pub fn packed_referee(&self) -> [u8; Referee::PACKED_LEN] {
        self.referee.pack()
    }

    /// Which game it is.
    pub fn game(&self) -> &'static GameInfo {
        self.board.game()
    }

    /// Once the board is finished, the seat that moved last.
    pub fn turn(&self) -> Seat {
        self.board.standing().turn
    }

    /// All or nothing. With a `revision`, a move or an acceptance is refused in any other position.
    pub fn act(&mut self, seat: Seat, action: &Action, revision: Option<u32>, now: u64) -> Result<()> {
        self.act_at_ms(seat, action, revision, now.saturating_mul(1000))
    }

    /// The same, to the millisecond.
    pub fn act_at_ms(
        &mut self,
        seat: Seat,
        action: &Action,
        revision: Option<u32>,
        now_ms: u64,
    ) -> Result<()> {
        let Self { mut board, mut referee, .. } = self.clone();
        let (standing, now) = (board.standing(), self.referee_time(now_ms));
        let mut is_new_game = false;
        match action.clone().answering(seat, referee.open_offer(now)) {
            Action::Play(moves) => {
                referee.admit(&Signer::Player(seat), standing, revision, now)?;
                for next in moves {
                    board.rules.require_face_up(next)?;
                    board.play(seat, next)?;
                    referee.moved(board.standing(), now);
                }
            }
            Action::Resign => referee.resign(seat)?,
            Action::ClaimTimeout => {
                referee.claim_timeout(standing, now)?;
                if let Some(after) = board.after_silence() {
                    (board, referee) = (after, self.referee.clone());
                    referee.moved(board.standing(), now);
                }
            }
            Action::Offer(kind) => referee.offer(seat, kind, standing, now)?,
            Action::Accept(kind) => match referee.accept(seat, kind, standing, revision, now)? {
                Agreement::Draw => {}
                Agreement::Takeback { asker } => board = board.taken_back(asker)?,
                Agreement::Rematch { first_seat } => {
                    (board, is_new_game) = (board.restarted(first_seat)?, true)
                }
            },
            Action::Decline => drop(referee.decline(seat, now)?),
            Action::Reset => {
                reset_function(board.game())?;
                if referee.ask_reset(seat, now)? {
                    (board, is_new_game) = (board.rewound(0)?, true);
                }
            }
            Action::SetDelegate { .. } | Action::RevokeDelegate => {
                return Err(Error::bad_input("Only a match on chain has delegates."));
            }
        }
        if let Some(clock) = &mut self.clock {
            if is_new_game {
                *clock = Clock::new(clock.control(), now_ms);
            } else if board.steps().len() > self.board.steps().len() {
                clock.moved(standing, board.standing(), now_ms);
            } else if board != self.board || referee.ending() != self.referee.ending() {
                clock.charge(standing, now_ms);
            }
        }
        (self.board, self.referee) = (board, referee);
        Ok(())
    }

    fn referee_time(&self, now_ms: u64) -> u64 {
        self.clock
            .map_or(now_ms / 1000, |clock| clock.referee_time(&self.referee, self.board.standing(), now_ms))
    }

    /// The match as this viewer may know it. The players and the match id are the caller's to add.
    pub fn state(&self, viewer: Viewer, now: u64) -> Result<State> {
        self.state_at_ms(viewer, now.saturating_mul(1000))
    }

    /// The same, to the millisecond.
    pub fn state_at_ms(&self, viewer: Viewer, now_ms: u64) -> Result<State> {
        let (referee, now) = (&self.referee, self.referee_time(now_ms));
        let mut ruling = Ruling {
            revision: referee.revision(),
            move_seconds: referee.terms().move_seconds(),
            deadline: referee.deadline(),
            ranked: referee.terms().ranked(),
            offer: referee.open_offer(now),
            reset_asked_by: referee.reset_asker(now),
            series: referee.series(),
            delegates: [None, None],
            channel: None,
            clock: None,
        };
        if let Some(clock) = &self.clock {
            ruling.show_clock(clock, self.board.standing(), referee.ending().is_none());
        }
        Ok(State { ending: referee.ending(), ruling: Some(ruling), ..State::of(self.board.view(viewer)?) })
    }
}
