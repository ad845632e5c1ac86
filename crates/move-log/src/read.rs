use alloc::vec::Vec;

use dots_rules::{Grid, Seat, Standing};
use serde_json::Value;

use crate::fields::{self, optional};
use crate::{CONNECT_FOUR, DOTS, Error, MoveLog, Moves, VERSION, dots_engine, outcome, text};

impl MoveLog {
    /// Reads a move-log file or a dots-engine `moveLog`. The latter needs `grid`; a Dots file that
    /// names another size is refused. Unknown fields are ignored.
    pub fn read(bytes: &[u8], grid: Option<Grid>) -> Result<Self, Error> {
        let text = text::decode(bytes)?;
        if text.trim_ascii().is_empty() {
            return Err(Error::Empty);
        }
        match serde_json::from_str(&text)? {
            Value::Array(records) => dots_engine::read(&records, grid.ok_or(Error::GridNeeded)?),
            file => read_file(&file, grid),
        }
    }
}

fn read_file(file: &Value, grid: Option<Grid>) -> Result<MoveLog, Error> {
    // First, since a later version may change any other field.
    let version = optional(file, "version", "a whole number", fields::whole)?;
    if version.is_some_and(|version| version != VERSION) {
        return Err(Error::UnknownVersion);
    }
    let entries = optional(file, "moves", "a list", Value::as_array)?.ok_or(Error::NotALog)?;
    let first_seat = optional(file, "first_seat", "0 or 1", fields::seat)?.unwrap_or(Seat::Zero);
    let game = optional(file, "game", "\"dots\" or \"connect-four\"", |game| {
        game.as_str().filter(|game| [DOTS, CONNECT_FOUR].contains(game))
    })?;
    let (moves, standing) = match game {
        Some(CONNECT_FOUR) => read_columns(entries, first_seat)?,
        _ => read_edges(entries, read_grid(file, grid)?, first_seat)?,
    };
    let players = optional(file, "players", "two names of at most 256 bytes each", |players| {
        fields::pair(players, fields::name).map(<[_; 2]>::from)
    })?;
    Ok(MoveLog {
        moves,
        first_seat,
        match_id: optional(file, "match_id", fields::NAME, fields::name)?,
        ending: outcome::read(&file["outcome"], standing, players.as_ref())?,
        players,
    })
}

fn read_grid(file: &Value, given: Option<Grid>) -> Result<Grid, Error> {
    let grid = fields::pair(&file["dots"], fields::whole)
        .and_then(|(width, height)| Grid::new(width, height).ok())
        .ok_or(Error::BadField { name: "dots", expected: "[width, height], each from 2 to 32" })?;
    if given.is_some_and(|given| given != grid) { Err(Error::OtherGrid(grid)) } else { Ok(grid) }
}

fn read_edges(entries: &[Value], grid: Grid, first_seat: Seat) -> Result<(Moves, Standing), Error> {
    let mut position = dots_rules::Position::new(grid, first_seat);
    let mut edges = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let (from, to) = fields::edge(entry)
            .ok_or(Error::BadMove { number, expected: "[[x, y], [x, y]], in whole numbers from 0" })?;
        let played = position.play(position.turn(), from, to);
        edges.push(played.map_err(|refusal| Error::IllegalEdge { number, from, to, refusal })?.edge);
    }
    Ok((Moves::Dots { grid, edges }, position.standing()))
}

fn read_columns(entries: &[Value], first_seat: Seat) -> Result<(Moves, Standing), Error> {
    let mut position = connect_four_rules::Position::new(first_seat);
    let mut columns = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let column =
            fields::whole(entry).ok_or(Error::BadMove { number, expected: "a column from 0 to 6" })?;
        let played = position.play(position.turn(), column);
        played.map_err(|refusal| Error::IllegalColumn { number, column, refusal })?;
        columns.push(column as u8);
    }
    Ok((Moves::ConnectFour { columns }, position.standing()))
}
