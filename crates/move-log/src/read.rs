use dots_match::{Board, GAMES, GameInfo, Grid, Move, Seat, State, json, notation};
use serde_json::Value;

use crate::fields::{self, optional};
use crate::{Error, VERSION, dots_engine, error, outcome, sift, text};

/// Reads a move-log file or a dots-engine `moveLog`. The latter needs `grid`; a file that names another
/// size is refused. Unknown fields are ignored.
pub fn read(bytes: &[u8], grid: Option<Grid>) -> Result<State, Error> {
    let text = text::decode(bytes)?;
    if text.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    match sift::parse(&text)? {
        Value::Array(records) => dots_engine::read(&records, grid),
        file => read_file(&file, grid),
    }
}

fn read_file(file: &Value, grid: Option<Grid>) -> Result<State, Error> {
    // First, since a later version may change any other field.
    let version = optional(file, "version", "a whole number", json::whole)?;
    if version.is_some_and(|version| version != VERSION) {
        return Err(Error::UnknownVersion);
    }
    let entries = optional(file, "moves", "a list", Value::as_array)?.ok_or(Error::NotALog)?;
    let first_seat = optional(file, "first_seat", "0 or 1", json::seat)?.unwrap_or(Seat::Zero);
    let game = match &file["game"] {
        Value::Null => GAMES[0],
        name => name.as_str().and_then(|name| GameInfo::named(name).ok()).ok_or(Error::UnknownGame)?,
    };
    let mut board = Board::new(game, game.default_size.and_then(|_| read_size(&file["dots"])), first_seat)
        .map_err(|error| Error::BadField {
            name: "dots",
            expected: error
                .code()
                .map_or("[width, height], each from 2 to 32", |_| "a size that its game has"),
        })?;
    if !game.modes.is_empty() {
        let in_mode = |mode: &Value| board.in_mode(mode.as_str()?).ok();
        board = optional(file, "mode", "one of its game's modes", in_mode)?.unwrap_or(board);
    }
    if let Some(size) = board.size().filter(|size| grid.is_some_and(|given| given != *size)) {
        return Err(Error::OtherGrid(size));
    }
    for (number, entry) in (1..).zip(entries) {
        let next = read_move(entry, &board).ok_or(Error::BadMove { number, expected: game.move_shape })?;
        let turn = board.standing().turn;
        error::play(&mut board, turn, next)?;
    }
    let mut state = State::of(board);
    state.players = optional(file, "players", "two names of at most 256 bytes each", |players| {
        json::pair(players, fields::name).map(Into::into)
    })?;
    state.match_id = optional(file, "match_id", fields::NAME, fields::name)?;
    state.ending = outcome::read(file, &state)?;
    Ok(state)
}

fn read_size(size: &Value) -> Option<Grid> {
    let typed = || notation::size(size.as_str()?).ok();
    json::pair(size, json::whole).map_or_else(typed, |(width, height)| Grid::new(width, height).ok())
}

fn read_move(entry: &Value, board: &Board) -> Option<Move> {
    board.game().read_move(entry).or_else(|| notation::one_move(entry.as_str()?, board))
}
