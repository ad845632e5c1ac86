//! What the npm client asks of its Wasm, and the answers that are no type of the model's. The build turns these
//! types into TypeScript's, so that the compiler holds both sides to the same fields.
//!
//! Reading a request checks only its shape. Whether it is allowed is for the rules to say.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::json::{self, SeatNumber, Seconds};
use crate::prelude::*;
use crate::{
    Action, Board, CardKey, Error, GameInfo, Grid, Move, OfferKind, Outcome, Position, Result, Seat, SeatKey,
    State, Terms,
};

/// Reads a request. A refusal begins with `what` it is, like `A game record`.
pub fn read<Request: DeserializeOwned>(text: &str, what: &str) -> Result<Request> {
    // Through a `Value`, so that a message names no line or column of a text that the caller never saw.
    let value: Value = serde_json::from_str(text)
        .or(Err(Error::bad_input("An argument must be plain data, and not deeply nested.")))?;
    Request::deserialize(&value).map_err(|error| Error::bad_input(format!("{what}: {error}.")))
}

/// A whole number that does not fit becomes the largest, which the rules refuse by name.
fn fitted(value: &Value) -> Option<u32> {
    let is_whole = |number: &f64| number % 1.0 == 0.0;
    json::whole(value).or(value.as_f64().filter(is_whole).map(|_| u32::MAX))
}

/// Declares the reader of a field that a caller fills in and may leave null. Its refusal names the field.
macro_rules! optional {
    ($name:ident: $type:ty = $read:expr, $refusal:literal) => {
        fn $name<'de, D: Deserializer<'de>>(reader: D) -> core::result::Result<Option<$type>, D::Error> {
            json::field(
                reader,
                |value| if value.is_null() { Some(None) } else { $read(value).map(Some) },
                $refusal,
            )
        }
    };
}

optional!(dots: (u32, u32) = |value| json::pair(value, fitted), "\"dots\" must be a list of two whole numbers");
optional!(mode: String = json::text, "\"mode\" must be text");
optional!(move_seconds: u32 = fitted, "\"moveSeconds\" must be a whole number");
optional!(ranked: bool = Value::as_bool, "\"ranked\" must be true or false");

/// Moves, whose shape only their game knows.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "unknown[]"))]
pub struct Moves(Vec<Value>);

impl Moves {
    /// As moves of this game.
    pub fn of(&self, game: &GameInfo) -> Result<Vec<Move>> {
        let read = |next| game.read_move(&json::with_numbers(next, fitted)).ok_or_else(|| game.misshapen());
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
    #[serde(default, deserialize_with = "dots")]
    dots: Option<(u32, u32)>,
    #[serde(default, deserialize_with = "mode")]
    mode: Option<String>,
    #[cfg_attr(feature = "typescript", ts(as = "Option<Seat>"))]
    first_seat: Option<SeatNumber>,
    moves: Moves,
}

impl RecordRequest {
    /// A size or a mode is ignored in a game that has none, so that one form can serve every game.
    pub fn board(&self) -> Result<Board> {
        let game = GameInfo::named(&self.game)?;
        let size =
            game.default_size.and(self.dots).map(|(width, height)| Grid::new(width, height)).transpose()?;
        let mut board = Board::new(game, size, self.first_seat.map_or(Seat::Zero, |seat| seat.0))?;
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
    #[serde(default, deserialize_with = "move_seconds")]
    move_seconds: Option<u32>,
    #[serde(default, deserialize_with = "ranked")]
    ranked: Option<bool>,
}

impl TermsRequest {
    /// Refused as the contracts would refuse them.
    pub fn terms(&self) -> Result<Terms> {
        Ok(Terms::new(self.move_seconds, self.ranked.unwrap_or_default())?)
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum ActionRequest {
    Play {
        moves: Moves,
    },
    Resign,
    ClaimTimeout,
    Offer {
        kind: OfferKind,
    },
    Accept {
        kind: OfferKind,
    },
    Decline,
    Reset,
    SetDelegate {
        delegate: String,
        #[cfg_attr(feature = "typescript", ts(as = "u64"))]
        expires_at: Seconds,
    },
    RevokeDelegate,
}

/// An action, and who takes it in which position.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct StepRequest {
    action: ActionRequest,
    /// None for a move, and for whoever has no seat.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Seat>"))]
    pub seat: Option<SeatNumber>,
    /// That of the position which it was decided on.
    pub revision: Option<u32>,
}

impl StepRequest {
    /// With its moves read as this game's.
    pub fn action(&self, game: &GameInfo) -> Result<Action> {
        Ok(match &self.action {
            ActionRequest::Play { moves } => Action::Play(moves.turn(game)?),
            ActionRequest::Resign => Action::Resign,
            ActionRequest::ClaimTimeout => Action::ClaimTimeout,
            ActionRequest::Offer { kind } => Action::Offer(*kind),
            ActionRequest::Accept { kind } => Action::Accept(*kind),
            ActionRequest::Decline => Action::Decline,
            ActionRequest::Reset => Action::Reset,
            ActionRequest::SetDelegate { delegate, expires_at } => {
                Action::SetDelegate { address: delegate.clone(), expires_at: expires_at.0 }
            }
            ActionRequest::RevokeDelegate => Action::RevokeDelegate,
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
    #[cfg_attr(feature = "typescript", ts(as = "Option<Seat>"))]
    seat: Option<SeatNumber>,
    card_key: Option<String>,
}

impl ViewerRequest {
    /// The contract's match as this viewer knows it.
    pub fn open(&self, state: State) -> Result<State> {
        let Some((SeatNumber(seat), key)) = self.seat.zip(self.card_key.as_ref()) else { return Ok(state) };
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
