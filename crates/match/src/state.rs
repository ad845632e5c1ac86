//! A match at one moment, and the form in which clients draw it.

use serde::Serialize;

use crate::prelude::*;
use crate::{
    Board, Channel, Clock, Ending, GameClock, Move, Offer, Outcome, Refusal, Result, Seat, SeatKey, Series,
    Stage, Standing, Status,
};

/// A match at one moment, whether it came from a contract, a file or this device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// The position and its moves.
    pub board: Board,
    /// Any text, control characters included: escape it for display.
    pub match_id: Option<String>,
    /// By seat: addresses on chain, and otherwise any text, like `match_id`.
    pub players: Option<[String; 2]>,
    /// None while the match goes on.
    pub ending: Option<Ending>,
    /// A file has none.
    pub ruling: Option<Ruling>,
}

/// What the referee keeps around the board. Times are Unix seconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ruling {
    /// Rises with each move, takeback, rematch, reset and posted log, and at no other time.
    pub revision: u32,
    /// The time for each move, if there is a clock.
    pub move_seconds: Option<u32>,
    /// The last second at which a move is in time; none without a clock, while it is stopped, or after the end.
    pub deadline: Option<u64>,
    /// Whether the result is final: no takeback, rematch or reset.
    pub ranked: bool,
    /// A move by either player voids it. So does a missed deadline, which shows at the next read.
    pub offer: Option<Offer>,
    /// The seat waiting for the other to agree to a reset, in a game that has one.
    pub reset_asked_by: Option<Seat>,
    /// The results so far, over rematches.
    pub series: Series,
    /// By seat.
    pub delegates: [Option<Delegate>; 2],
    /// Only in a match on chain, once a seat has asked for instant play.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub channel: Option<Channel>,
    /// Only in a local or live match with a clock for the whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub clock: Option<GameClock>,
}

impl Ruling {
    /// Shows this clock in place of the referee's own.
    pub fn show_clock(&mut self, clock: &Clock, standing: Standing, is_running: bool) {
        let runs_out_ms = clock.since_ms().saturating_add(clock.allowance_ms(standing));
        self.move_seconds = clock.control().move_seconds();
        self.deadline = is_running.then_some(runs_out_ms.div_ceil(1000));
        self.clock = clock.game_clock(standing, is_running);
    }
}

/// An address that may move for a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Delegate {
    /// An account or a contract.
    pub address: String,
    /// The last second at which it may move.
    pub expires_at: u64,
}

/// The match around the board, as clients draw it. Times are Unix seconds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table {
    /// The contract; null for a local match.
    address: Option<String>,
    /// Whatever its creator wrote, so show it as text. Empty if the game's contract stores none.
    match_id: String,
    /// Addresses on chain, names in a local match.
    players: [String; 2],
    status: Status,
    /// Null until the match is over.
    outcome: Option<Outcome>,
    /// How the match has ended, or will if nothing happens before its deadline.
    outcome_on_time: Outcome,
    /// Whether each seat has taken part, in this game or an earlier one at the same table.
    has_played: [bool; 2],
    #[serde(flatten)]
    ruling: Ruling,
}

impl State {
    /// A bare game, which has ended if its moves say so.
    pub fn of(board: Board) -> Self {
        Self { ending: board.ending(), board, match_id: None, players: None, ruling: None }
    }

    /// The same players at a board with other moves on it.
    pub fn with_board(&self, board: Board) -> Self {
        Self { ending: board.ending(), board, ..self.clone() }
    }

    /// A match from a contract, which is a spectator's view, as one of its players knows it. Their hidden moves lie
    /// face up if this key made them, and its board's [calls](Board::calls) can make and show such moves.
    pub fn opened(&self, key: &SeatKey) -> Result<Self> {
        Ok(Self { board: self.board.opened(key)?, ..self.clone() })
    }

    /// With these moves of the seat on turn on its board. The ruling stays as it is.
    pub fn after(&self, moves: &[Move]) -> Result<Self> {
        self.require_turn()?;
        Ok(self.with_board(self.board.after_turn(moves)?))
    }

    /// None once the match is over, or its board is finished.
    pub fn turn(&self) -> Option<Seat> {
        self.ending.or(self.board.ending()).is_none().then(|| self.board.standing().turn)
    }

    /// The result of a finished board that a log with more turns could still overturn.
    pub fn provisional(&self) -> Option<Ending> {
        self.board.ending().filter(|_| self.ending.is_none())
    }

    /// How the match has ended, or will if nothing happens before its deadline.
    pub fn ending_on_time(&self) -> Ending {
        self.ending.unwrap_or_else(|| self.board.ending_on_time())
    }

    /// None unless a seat has asked for instant play.
    pub fn channel(&self) -> Option<&Channel> {
        self.ruling.as_ref()?.channel.as_ref()
    }

    /// The channel's stage; `Closed` without one.
    pub fn stage(&self) -> Stage {
        self.channel().map_or(Stage::Closed, |channel| channel.stage)
    }

    /// True while a channel is `Open`. It needs no answer of `get_channel`.
    pub fn is_clock_stopped(&self) -> bool {
        let has_clock = self.ruling.as_ref().is_some_and(|ruling| ruling.move_seconds.is_some());
        has_clock && self.ending.is_none() && self.deadline().is_none()
    }

    /// The seat on turn, or `GameOver`.
    pub fn require_turn(&self) -> Result<Seat> {
        Ok(self.turn().ok_or(Refusal::GameOver)?)
    }

    /// The seat of the player with this address or name.
    pub fn seat_of(&self, player: &str) -> Option<Seat> {
        let players = self.players.as_ref()?;
        Seat::BOTH.into_iter().find(|seat| players[seat.index()] == player)
    }

    /// Whether this seat has taken part. Anybody can name a player in a match, unasked.
    pub fn has_played(&self, seat: Seat) -> bool {
        let steps = self.board.steps();
        // Only a takeback, a rematch, a reset or a posted log puts the revision ahead of the moves, and each takes both players.
        self.revision() as usize > steps.len()
            || steps.iter().any(|step| step.seat == seat)
            || self.channel().is_some_and(|channel| channel.opened[seat.index()])
    }

    /// A finished board is in progress until its result is final.
    pub fn status(&self) -> Status {
        self.ending.map_or(Standing { finish: None, ..self.board.standing() }.status(), Ending::status)
    }

    /// 0 in a file.
    pub fn revision(&self) -> u32 {
        self.ruling.as_ref().map_or(0, |ruling| ruling.revision)
    }

    /// As [`Ruling::deadline`].
    pub fn deadline(&self) -> Option<u64> {
        self.ruling.as_ref()?.deadline
    }

    /// The offer that waits for an answer.
    pub fn offer(&self) -> Option<Offer> {
        self.ruling.as_ref()?.offer
    }

    /// The match around the board, as clients draw it. `address` is its contract's.
    pub fn table(&self, address: Option<String>) -> Table {
        Table {
            address,
            match_id: self.match_id.clone().unwrap_or_default(),
            players: self.players.clone().unwrap_or_default(),
            status: self.status(),
            outcome: self.ending.map(Outcome::from),
            outcome_on_time: self.ending_on_time().into(),
            has_played: Seat::BOTH.map(|seat| self.has_played(seat)),
            ruling: self.ruling.clone().unwrap_or_default(),
        }
    }
}
