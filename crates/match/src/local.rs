//! A match on this device: the contracts' own referee, with the caller's time for the ledger's.

use dots_table_rules::{Agreement, Referee, Signer};

use crate::action::reset_function;
use crate::games::wild_dots;
use crate::{Action, Board, Ending, Error, Move, Result, Ruling, Seat, Stage, State, Terms};

/// A match that no contract holds.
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

    /// The position and its moves.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// All or nothing. With a `revision`, a move or an acceptance is refused in any other position.
    pub fn act(&mut self, seat: Seat, action: &Action, revision: Option<u32>, now: u64) -> Result<()> {
        let Self { mut board, mut referee } = self.clone();
        let standing = board.standing();
        match action.clone().answering(seat, referee.open_offer(now)) {
            Action::Play(moves) => {
                referee.admit(&Signer::Player(seat), standing, revision, now)?;
                for next in moves {
                    // Here no seal would hold a face-down hand to its cards.
                    if next == Move::Wild(wild_dots::Play::Seal(None)) {
                        return Err(wild_dots::unnamed_hand());
                    }
                    board.play(seat, next)?;
                    referee.moved(board.standing(), now);
                }
            }
            Action::Resign => referee.resign(seat)?,
            Action::ClaimTimeout => referee.claim_timeout(standing, now)?,
            Action::Offer(kind) => referee.offer(seat, kind, standing, now)?,
            Action::Accept(kind) => match referee.accept(seat, kind, standing, revision, now)? {
                Agreement::Draw => {}
                Agreement::Takeback { asker } => {
                    board = board.rewound(board.rules().kept_by_takeback(board.steps(), asker)? as usize)?;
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

    /// Without players or a match id, which are the caller's to add.
    pub fn state(&self, now: u64) -> State {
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
        State { ending: referee.ending(), ruling: Some(ruling), ..State::of(self.board.clone()) }
    }
}
