//! Moves as people type them. The numbers are the contracts': a dot is `x,y` and columns start at 0.

use std::fmt::{self, Display, Formatter};

use dots_rules::{Dot, MAX_EDGES, Refusal};
use serde_json::{Value, json};

use super::{Game, Kind, Move};
use crate::error::{Error, Result};
use crate::output::printable;

/// Room for every edge of the largest board, in any spelling.
pub const MAX_TEXT_BYTES: usize = 32 * MAX_EDGES;

impl Display for Move {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge((x, y), (to_x, to_y)) => write!(out, "{x},{y}-{to_x},{to_y}"),
            Self::Column(column) => write!(out, "column {column}"),
        }
    }
}

impl Move {
    /// As in a move log, and as the contracts take it.
    pub fn to_json(self) -> Value {
        match self {
            Self::Edge(from, to) => json!([from, to]),
            Self::Column(column) => json!(column),
        }
    }
}

pub fn how_to_move(kind: Kind) -> &'static str {
    match kind {
        Kind::Dots => "An edge is two dots, like 0,0-1,0, or a dot and r, d, l or u, like 0,0r.",
        Kind::ConnectFour => "A move is a column, 0 to 6.",
    }
}

pub fn list(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Reads moves of the seat on turn, and checks them by the rules. `take` closes every square on offer.
pub fn parse(text: &str, game: &Game) -> Result<Vec<Move>> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::Failed(format!("Moves take at most {MAX_TEXT_BYTES} bytes.")));
    }
    let (kind, seat, before) = (game.kind(), game.standing().turn, game.steps().len());
    let mut game = game.clone();
    let text = text.to_lowercase();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        if word == "take" && kind == Kind::Dots {
            game.capture().ok_or(Error::failed("There is no square to take."))?;
            while let Some(capture) = game.capture() {
                game.play(seat, capture)?;
            }
            continue;
        }
        let next = match kind {
            Kind::Dots => edge(word, &mut words)?,
            Kind::ConnectFour => {
                number(if word == "column" { words.next().unwrap_or(word) } else { word }).map(Move::Column)
            }
        };
        let next = next.ok_or_else(|| not_a_move(word, kind))?;
        game.play(seat, next).map_err(|refusal| refusal.about(next))?;
    }
    match &game.steps()[before..] {
        [] => Err(Error::failed(how_to_move(kind))),
        steps => Ok(steps.iter().map(|step| step.made).collect()),
    }
}

fn not_a_move(word: &str, kind: Kind) -> Error {
    let start: String = word.chars().take(24).collect();
    Error::Failed(format!("\"{}\" is not a move. {}", printable(&start), how_to_move(kind)))
}

/// `0,0-1,0`, `0,0r` or `[[0,0],[1,0]]`; after a lone dot, the next word is the other dot or the way.
fn edge<'a>(word: &str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Option<Move>> {
    if let Ok((from, to)) = serde_json::from_str(word) {
        return Ok(Some(Move::Edge(from, to)));
    }
    let (from, to) = match (word.split_once('-'), word.find(|letter: char| letter.is_ascii_alphabetic())) {
        (Some(dots), _) => dots,
        (None, Some(way)) => word.split_at(way),
        (None, None) => (word, rest.next().unwrap_or_default()),
    };
    let Some(from @ (x, y)) = dot(from) else { return Ok(None) };
    let to = match to {
        "r" | "right" => x.checked_add(1).zip(Some(y)),
        "d" | "down" => Some(x).zip(y.checked_add(1)),
        "l" | "left" => x.checked_sub(1).zip(Some(y)),
        "u" | "up" => Some(x).zip(y.checked_sub(1)),
        _ => return Ok(dot(to).map(|to| Move::Edge(from, to))),
    };
    let to = to.ok_or_else(|| Error::from(Refusal::OutOfBounds).about(printable(word)))?;
    Ok(Some(Move::Edge(from, to)))
}

fn dot(text: &str) -> Option<Dot> {
    let bare = text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(text);
    let (x, y) = bare.split_once(',')?;
    number(x).zip(number(y))
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use dots_rules::{Grid, Seat};

    use super::*;

    fn dots(moves: &[&str]) -> Game {
        let mut game = Game::dots(Grid::new(4, 2).unwrap(), Seat::Zero);
        for text in moves {
            game.play(game.standing().turn, parse(text, &game).unwrap()[0]).unwrap();
        }
        game
    }

    fn read(text: &str, game: &Game) -> String {
        parse(text, game).map_or_else(|error| error.to_string(), |moves| list(&moves))
    }

    #[test]
    fn every_spelling_names_the_same_edge() {
        let spellings =
            ["1,0-2,0", "2,0-1,0", "1,0 2,0", "1,0r", "1,0 Right", "2,0L", "[1,0] [2,0]", "[[1,0],[2,0]]"];
        for text in spellings {
            assert_eq!(read(text, &dots(&[])), "1,0-2,0", "{text}");
        }
        assert_eq!(["1,0d", "1,1u"].map(|text| read(text, &dots(&[]))), ["1,0-1,1"; 2]);
    }

    #[test]
    fn what_is_no_move_is_not_guessed_at() {
        for text in ["1,0", "3", "-1,0-0,0", "0,0--1,0", "0,0x", "0,0,0-1,0", "4294967296,0r", "é", "0.5,0r"]
        {
            assert!(read(text, &dots(&[])).contains("is not a move"), "{text}");
        }
        assert_eq!(read(" ", &dots(&[])), how_to_move(Kind::Dots));
        assert!(read(&"0,0r ".repeat(MAX_TEXT_BYTES), &dots(&[])).contains("at most"));
    }

    #[test]
    fn a_refusal_names_its_move() {
        assert_eq!(read("0,0l", &dots(&[])), "0,0l: That dot is off the board.");
        assert_eq!(read("4294967295,0r", &dots(&[])), "4294967295,0r: That dot is off the board.");
        assert_eq!(read("0,0r", &dots(&["0,0r"])), "0,0-1,0: That edge is already drawn.");
        assert_eq!(read("0,0r 1,0r", &dots(&[])), "1,0-2,0: It is the other player's turn.");
    }

    #[test]
    fn take_runs_down_a_chain() {
        let opened = dots(&["0,0r", "1,0r", "0,1r", "1,1r", "0,0d"]);
        assert_eq!(read("take 2,0r", &opened), "1,0-1,1 2,0-2,1 2,0-3,0");
        assert_eq!(read("take", &dots(&[])), "There is no square to take.");
    }

    #[test]
    fn a_column_is_a_number() {
        let game = Game::connect_four(Seat::Zero);
        assert_eq!(["3", "column 3"].map(|text| read(text, &game)), ["column 3"; 2]);
        assert_eq!(read("7", &game), "column 7: Columns run from 0 to 6.");
        assert_eq!(read("take", &game), "\"take\" is not a move. A move is a column, 0 to 6.");
    }
}
