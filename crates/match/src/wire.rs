//! What the npm client asks of its Wasm, and the answers that are no type of the model's. The build turns these
//! types into TypeScript's, so that the compiler holds both sides to the same fields.
//!
//! Reading a request checks only its shape. Whether it is allowed is for the rules to say.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json::{self, Reader};
use crate::prelude::*;
use crate::{
    Action, Board, CardKey, Error, GameInfo, Grid, LocalMatch, Move, OfferKind, Outcome, Position, Result,
    Seat, SeatKey, State, Terms, TimeControl,
};

/// Reads a request. A refusal begins with `what` it is, like `A game record`.
pub fn read<Request: DeserializeOwned>(text: &str, what: &str) -> Result<Request> {
    Request::deserialize(Reader { value: &parse(text)?, count: fitted })
        .map_err(|misfit| Error::bad_input(format!("{what}: {misfit}.")))
}

/// For JSON whose type is not known yet.
pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .or(Err(Error::bad_input("An argument must be plain data, and not deeply nested.")))
}

/// A whole number that does not fit becomes the largest, which the rules refuse by name.
fn fitted(value: &Value) -> Option<u32> {
    let is_whole = |number: &f64| number % 1.0 == 0.0;
    json::whole(value).or(value.as_f64().filter(is_whole).map(|_| u32::MAX))
}

/// Moves, whose shape only their game knows.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "unknown[]"))]
pub struct Moves(Vec<Value>);

impl Moves {
    /// As moves of this game.
    pub fn of(&self, game: &GameInfo) -> Result<Vec<Move>> {
        let read = |value| (game.move_from)(Reader { value, count: fitted }).ok_or_else(|| game.misshapen());
        self.0.iter().map(read).collect()
    }

    /// The same, but there must be one at least.
    pub fn turn(&self, game: &GameInfo) -> Result<Vec<Move>> {
        if self.0.is_empty() { Err(Error::bad_input("A turn has at least one move.")) } else { self.of(game) }
    }
}

/// Enough to rebuild a board.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct RecordRequest {
    game: String,
    dots: Option<(u32, u32)>,
    mode: Option<String>,
    first_seat: Option<Seat>,
    moves: Moves,
}

impl RecordRequest {
    /// A size or a mode is ignored in a game that has none, so that one form can serve every game.
    pub fn board(&self) -> Result<Board> {
        let game = GameInfo::named(&self.game)?;
        let size =
            game.default_size.and(self.dots).map(|(width, height)| Grid::new(width, height)).transpose()?;
        let mut board = Board::new(game, size, self.first_seat.unwrap_or(Seat::Zero))?;
        if let Some(mode) = self.mode.as_ref().filter(|_| !game.modes.is_empty()) {
            board = board.in_mode(mode)?;
        }
        board.then(self.moves.of(game)?)
    }
}

/// The clock of a new match.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct TermsRequest {
    move_seconds: Option<u32>,
    game_seconds: Option<u32>,
    increment_seconds: Option<u32>,
    ranked: Option<bool>,
}

impl TermsRequest {
    /// Refused as the contracts would refuse them.
    pub fn terms(&self) -> Result<Terms> {
        Ok(Terms::new(self.move_seconds, self.ranked.unwrap_or_default())?)
    }

    /// A match on this device, where the clock may also be for the whole game.
    pub fn local_match(&self, board: Board, now_ms: u64) -> Result<LocalMatch> {
        match TimeControl::new(self.move_seconds, self.game_seconds, self.increment_seconds)? {
            Some(control) if control.game_seconds().is_some() => {
                LocalMatch::timed(board, control, self.ranked.unwrap_or_default(), now_ms)
            }
            _ => Ok(LocalMatch::new(board, self.terms()?, now_ms / 1000)),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum ActionType {
    Play,
    Resign,
    ClaimTimeout,
    Offer,
    Accept,
    Decline,
    Reset,
    SetDelegate,
    RevokeDelegate,
}

/// Each type of action needs only some of the fields.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct ActionRequest {
    r#type: ActionType,
    moves: Option<Moves>,
    kind: Option<OfferKind>,
    delegate: Option<String>,
    expires_at: Option<u64>,
}

/// An action, and who takes it in which position.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct StepRequest {
    action: ActionRequest,
    /// None for a move, and for whoever has no seat.
    pub seat: Option<Seat>,
    /// That of the position which it was decided on.
    pub revision: Option<u32>,
}

impl StepRequest {
    /// With its moves read as this game's.
    pub fn action(&self, game: &GameInfo) -> Result<Action> {
        let ActionRequest { r#type, moves, kind, delegate, expires_at } = &self.action;
        let needs = |field: &str| Error::bad_input(format!("The action needs its \"{field}\"."));
        Ok(match r#type {
            ActionType::Play => Action::Play(moves.as_ref().ok_or_else(|| needs("moves"))?.turn(game)?),
            ActionType::Resign => Action::Resign,
            ActionType::ClaimTimeout => Action::ClaimTimeout,
            ActionType::Offer => Action::Offer(kind.ok_or_else(|| needs("kind"))?),
            ActionType::Accept => Action::Accept(kind.ok_or_else(|| needs("kind"))?),
            ActionType::Decline => Action::Decline,
            ActionType::Reset => Action::Reset,
            ActionType::SetDelegate => Action::SetDelegate {
                address: delegate.clone().ok_or_else(|| needs("delegate"))?,
                expires_at: expires_at.ok_or_else(|| needs("expiresAt"))?,
            },
            ActionType::RevokeDelegate => Action::RevokeDelegate,
        })
    }
}

/// Who looks at a match on chain. Without both a seat and a key, it is a spectator.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ViewerRequest {
    /// The match's contract.
    pub address: String,
    seat: Option<Seat>,
    card_key: Option<String>,
}

impl ViewerRequest {
    /// The contract's match as this viewer knows it.
    pub fn open(&self, state: State) -> Result<State> {
        let Some((seat, key)) = self.seat.zip(self.card_key.as_ref()) else { return Ok(state) };
        state.opened(&SeatKey { address: &self.address, seat, key: CardKey::parse(key)? })
    }
}

/// What the client needs to know of a game.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GameFacts {
    levels: Vec<&'static str>,
    how_to_move: &'static str,
    play_function: &'static str,
    moves_per_call: usize,
    modes: Vec<&'static str>,
    has_secrets: bool,
}

impl From<&GameInfo> for GameFacts {
    fn from(game: &GameInfo) -> Self {
        Self {
            levels: game.levels.into(),
            how_to_move: game.how_to_move,
            play_function: game.contract.play,
            moves_per_call: game.contract.moves_per_call,
            modes: game.modes.into(),
            has_secrets: game.has_secrets,
        }
    }
}

/// A game from a file. What the file does not say is left out.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportedLog {
    #[serde(flatten)]
    position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    match_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    provisional: bool,
}

impl From<State> for ImportedLog {
    fn from(state: State) -> Self {
        Self {
            position: state.board.position(),
            provisional: state.provisional().is_some(),
            outcome: state.ending.map(Outcome::from),
            match_id: state.match_id,
            players: state.players,
        }
    }
}
