//! What is stored about challenges, pooled matches and players. The fields' bytes, in order, are the format.

use arena_interface::Game;
use arena_rules::{Id, LiveTerms, Rating, Verdict, live_game_ledgers};
use dots_table_rules::Key;
use zerocopy::FromZeros;
use zerocopy::little_endian::{I128, U32, U64};
use zerocopy_derive::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;
use crate::board::Board;
use crate::terms::Terms;

/// Ends a player's list of matches.
pub const NO_MATCH: Id = [0; 32];

/// Indexes into [`ChallengeRecord::players`].
pub const CREATOR: usize = 0;
pub const OPPONENT: usize = 1;

/// How far a challenge has come. A live game begins as `Accepted`, with player one for its creator.
#[derive(Clone, Copy, PartialEq, Eq, Immutable, IntoBytes, TryFromBytes)]
#[repr(u8)]
pub enum Progress {
    /// Open to anyone.
    Public = 0,
    /// Open to the opponent alone.
    Private = 1,
    Cancelled = 2,
    Accepted = 3,
    CreatorWon = 4,
    OpponentWon = 5,
    /// Drawn or aborted.
    Refunded = 6,
}

impl Progress {
    /// After a match that came out so for the creator.
    pub fn settled(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win => Self::CreatorWon,
            Verdict::Draw => Self::Refunded,
            Verdict::Loss => Self::OpponentWon,
        }
    }

    /// [`CREATOR`] or [`OPPONENT`].
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::CreatorWon => Some(CREATOR),
            Self::OpponentWon => Some(OPPONENT),
            _ => None,
        }
    }
}

/// A challenge, and later its match.
#[derive(Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct ChallengeRecord {
    pub progress: Progress,
    pub rated: bool,
    pub terms: Terms,
    pub expires_at: U64,
    /// How many challenges the creator had made before.
    pub number: U32,
    pub creator_elo: U32,
    /// The creator, then the opponent. With no opponent named or found, the creator twice.
    pub players: [Key; 2],
    /// Each player's match before this one. A list indexed by a count would move its next key
    /// whenever a stranger accepted another of the player's challenges.
    pub earlier_matches: [Id; 2],
    /// Each player's rating at acceptance, and zeros until then.
    pub starting_elos: [U32; 2],
}

impl ChallengeRecord {
    pub fn opponent(&self) -> Option<&Key> {
        Some(&self.players[OPPONENT]).filter(|opponent| **opponent != self.players[CREATOR])
    }

    pub fn has_expired(&self, now: u64) -> bool {
        now > self.expires_at.get()
    }

    /// Refuses once the stake has gone into a match or back to the creator.
    pub fn require_undecided(&self) -> Result<(), Error> {
        match self.progress {
            Progress::Public | Progress::Private => Ok(()),
            Progress::Cancelled => Err(Error::ChallengeCancelled),
            _ => Err(Error::ChallengeTaken),
        }
    }

    pub fn has_match(&self) -> bool {
        self.require_undecided() == Err(Error::ChallengeTaken)
    }
}

/// A pooled match, and its latest game.
#[derive(Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct PooledRecord {
    pub progress: Progress,
    pub rated: bool,
    /// 0 before the first game.
    pub round: U32,
    /// When its rest after the last settlement ends.
    pub free_at: U64,
    /// The ledger up to which the arena has renewed the match.
    pub live_until: U32,
    pub starting_elos: [U32; 2],
    /// Before the first game, zeros but for the board.
    pub terms: LiveTerms,
}

impl PooledRecord {
    pub fn vacant(board: Board) -> Self {
        Self {
            progress: Progress::Refunded,
            rated: false,
            round: U32::ZERO,
            free_at: U64::ZERO,
            live_until: U32::ZERO,
            starting_elos: [U32::ZERO; 2],
            terms: LiveTerms { board: board.0, ..LiveTerms::new_zeroed() },
        }
    }

    pub fn board(&self) -> Board {
        Board(self.terms.board)
    }

    pub fn players(&self) -> [Key; 2] {
        self.terms.seats.map(|seat| seat.player)
    }

    pub fn round(&self) -> Option<u32> {
        Some(self.round.get()).filter(|round| *round != 0)
    }

    /// None until its game is settled.
    pub fn free_at(&self) -> Option<u64> {
        (self.progress != Progress::Accepted).then_some(self.free_at.get())
    }

    pub fn needs_renewal(&self, ledger: u32) -> bool {
        self.live_until.get().saturating_sub(ledger) < live_game_ledgers(self.board().grid())
    }

    /// Refuses unless a game on `board` can start here now.
    pub fn require_free(&self, board: u8, now: u64, ledger: u32) -> Result<(), Error> {
        if board != self.terms.board {
            Err(Error::WrongBoard)
        } else if self.free_at().is_none_or(|time| now < time) {
            Err(Error::MatchBusy)
        } else if self.needs_renewal(ledger) {
            Err(Error::MatchMayLapse)
        } else {
            Ok(())
        }
    }
}

#[derive(Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct PlayerRecord {
    pub credit: I128,
    pub challenges: U32,
    pub open_challenges: U32,
    pub matches: U32,
    pub unsettled_matches: U32,
    pub dots: Rating,
    pub connect_four: Rating,
    pub latest_match: Id,
}

impl PlayerRecord {
    pub const NEWCOMER: Self = Self {
        credit: I128::ZERO,
        challenges: U32::ZERO,
        open_challenges: U32::ZERO,
        matches: U32::ZERO,
        unsettled_matches: U32::ZERO,
        dots: Rating::FIRST,
        connect_four: Rating::FIRST,
        latest_match: NO_MATCH,
    };

    pub fn rating(&mut self, game: Game) -> &mut Rating {
        match game {
            Game::Dots => &mut self.dots,
            Game::ConnectFour => &mut self.connect_four,
        }
    }

    /// Puts a match at the head of this player's list, and gives the one that was there.
    pub fn join(&mut self, id: Id) -> Id {
        self.matches += 1;
        self.unsettled_matches += 1;
        core::mem::replace(&mut self.latest_match, id)
    }
}
