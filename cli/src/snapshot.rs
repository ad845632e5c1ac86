//! A match at one moment, whether it came from a contract, a file or a game at this keyboard.

use dots_move_log::MoveLog;
use dots_table_rules::{Ending, Offer, Refusal, Seat, Status};

use crate::error::Result;
use crate::game::{Game, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub game: Game,
    pub match_id: Option<String>,
    /// By seat: addresses on chain, and any text in a file.
    pub players: Option<[String; 2]>,
    pub ending: Option<Ending>,
    /// Only a match on chain has one.
    pub table: Option<Table>,
}

/// What the contract keeps around the board. Times are Unix seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub revision: u32,
    pub move_seconds: Option<u32>,
    pub deadline: Option<u64>,
    pub ranked: bool,
    pub offer: Option<Offer>,
    pub reset_asked_by: Option<Seat>,
    pub delegates: [Option<Delegate>; 2],
    pub wins: [u32; 2],
    pub draws: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delegate {
    pub address: String,
    pub expires_at: u64,
}

impl Snapshot {
    /// A bare game, which has ended if its moves say so.
    pub fn of(game: Game) -> Self {
        let ending = game.standing().finish.map(Ending::Played);
        Self { game, match_id: None, players: None, ending, table: None }
    }

    pub fn from_log(log: MoveLog) -> Result<Self> {
        let game = Game::replay(&log.moves, log.first_seat)?;
        Ok(Self { game, match_id: log.match_id, players: log.players, ending: log.ending, table: None })
    }

    pub fn to_log(&self) -> MoveLog {
        MoveLog {
            moves: self.game.logged_moves(),
            first_seat: self.game.standing().first_seat,
            match_id: self.match_id.clone(),
            players: self.players.clone(),
            ending: self.ending,
        }
    }

    /// The same players at a board with other moves on it.
    pub fn with_game(&self, game: Game) -> Self {
        let ending = game.standing().finish.map(Ending::Played);
        Self { game, ending, ..self.clone() }
    }

    /// The match after these moves by the seat on turn.
    pub fn after(&self, moves: &[Move]) -> Result<Self> {
        let seat = self.require_turn()?;
        let mut game = self.game.clone();
        for &next in moves {
            game.play(seat, next).map_err(|refusal| refusal.about(next))?;
        }
        Ok(self.with_game(game))
    }

    /// None once the match is over.
    pub fn turn(&self) -> Option<Seat> {
        self.ending.is_none().then(|| self.game.standing().turn)
    }

    pub fn require_turn(&self) -> Result<Seat> {
        Ok(self.turn().ok_or(Refusal::GameOver)?)
    }

    pub fn status(&self) -> Status {
        self.ending.map_or(self.game.standing().status(), Ending::status)
    }

    pub fn revision(&self) -> u32 {
        self.table.as_ref().map_or(0, |table| table.revision)
    }

    pub fn deadline(&self) -> Option<u64> {
        self.table.as_ref()?.deadline
    }
}
