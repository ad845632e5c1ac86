//! Connect Four as solvers write it: a game to a line, as its columns counted from 1, like `4453`.

use dots_match::games::connect_four::{Column, ConnectFour};
use dots_match::{Board, GameInfo, Seat, State};

use super::{ImportError, ImportOptions, Result, choose, lines, play};

const COLUMNS: &str =
    "Connect Four's columns, counted from 1 to 7, like 4453, and at most a score after them";
const ONE_WORD: &str = "its columns with nothing between them, since the second digit could be a score";
/// A solver's score counts the winner's pieces that are left.
const MOST_SCORE: u8 = 21;

pub fn starts(line: &str) -> bool {
    words(line).next().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()))
}

pub fn read(text: &str, options: ImportOptions) -> Result<State> {
    let index = choose(lines(text).count(), options)?;
    let (line, text) = lines(text).nth(index).unwrap_or_default();
    let bad = |expected| ImportError::BadLine { line, expected };
    let is_column = |word: &str| matches!(word.as_bytes(), [b'1'..=b'7']);
    let is_score = |word: &str| word.parse().is_ok_and(|score: i8| score.unsigned_abs() <= MOST_SCORE);
    let move_words = match (words(text).count(), words(text).all(is_column)) {
        (2, true) => return Err(bad(ONE_WORD)),
        (2, false) if words(text).skip(1).all(is_score) => 1,
        (count, true) | (count @ 1, false) => count,
        _ => return Err(bad(COLUMNS)),
    };
    let mut board = Board::new(GameInfo::of::<ConnectFour>(), None, Seat::Zero).or(Err(bad(COLUMNS)))?;
    for digit in words(text).take(move_words).flat_map(str::bytes) {
        let b'1'..=b'7' = digit else { return Err(bad(COLUMNS)) };
        let turn = board.standing().turn;
        play(&mut board, turn, Column((digit - b'1').into()), line)?;
    }
    Ok(State::of(board))
}

/// Solvers on the web keep the string in their address, after `pos=`.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split_once("pos=").map_or(line, |(_, rest)| rest);
    let line = line.split(['#', '&']).next().unwrap_or_default();
    line.split(|sign: char| sign.is_whitespace() || ",;\"'“”".contains(sign)).filter(|word| !word.is_empty())
}
