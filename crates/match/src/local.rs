//! A match on this device: the contracts' own referee, with the caller's time for the ledger's.

use dots_table_rules::{Agreement, Referee, Signer};

use crate::action::reset_function;
use crate::{Action, Board, Ending, Error, GameInfo, Result, Ruling, Seat, Stage, State, Terms, Viewer};

/// A match that no contract holds. It knows both seats' secrets, and gives out only views.
#[derive(Clone, Debug)]
pub struct LocalMatch {
    board: Board,
    referee: Referee,
}

impl LocalMatch {
    /// `board` is an empty one.
    pub fn new(board: Board, terms: Terms, now: u64) -> Self {
        Self { board, referee: Referee::new(terms, now) }
    }

    /// None unless `referee` is a [packed one](Self::packed_referee) that agrees with the board on its finish.
    pub fn reopen(board: Board, referee: &[u8]) -> Option<Self> {
        let referee = Referee::unpack(referee.try_into().ok()?)?;
        let played = referee.ending().filter(|ending| matches!(ending, Ending::Played(_)));
        (played == board.ending() && referee.stage() == Stage::Closed).then_some(Self { board, referee })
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
        let Self { mut board, mut referee } = self.clone();
        let standing = board.standing();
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
                Agreement::Takeback { asker } => {
                    board = board.rewound(board.rules.kept_by_takeback(board.steps(), asker)? as usize)?;
                }
                Agreement::Rematch { first_seat } => board = board.restarted(first_seat)?,
            },
            Action::Decline => drop(referee.decline(seat, now)?),
            Action::Reset => {
                reset_function(board.game())?;
                if referee.ask_reset(seat, now)? {
                    board = board.rewound(0)?;
                }
            }
            Action::SetDelegate { .. } | Action::RevokeDelegate => {
                return Err(Error::bad_input("Only a match on chain has delegates."));
            }
        }
        *self = Self { board, referee };
        Ok(())
    }

    /// The match as this viewer may know it. The players and the match id are the caller's to add.
    pub fn state(&self, viewer: Viewer, now: u64) -> Result<State> {
        let referee = &self.referee;
        let ruling = Ruling {
            revision: referee.revision(),
            move_seconds: referee.terms().move_seconds(),
            deadline: referee.deadline(),
            ranked: referee.terms().ranked(),
            offer: referee.open_offer(now),
            reset_asked_by: referee.reset_asker(now),
            series: referee.series(),
            delegates: [None, None],
            channel: None,
        };
        Ok(State { ending: referee.ending(), ruling: Some(ruling), ..State::of(self.board.view(viewer)?) })
    }
}
