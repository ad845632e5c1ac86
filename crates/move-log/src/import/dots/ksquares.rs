//! KSquares' `.dbl`: the squares each way, like `5,5`, then an edge to a line, like `(0, 1) - (1, 1)`.

use dots_match::games::dots::Ends;
use dots_match::{Seat, State};

use super::empty_board;
use crate::import::{ImportError, ImportOptions, Result, lines, play};

const SIZE: &str = "the board's squares each way, like 5,5";
const EDGE: &str = "one edge, like (0, 1) - (1, 1)";

pub fn is_board(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, line)| line);
    match (lines.next(), lines.next()) {
        (Some(size), None) if !size.starts_with('(') => {
            size.contains(',') && numbers(size).is_some_and(|[width, height]| width < 32 && height < 32)
        }
        (first, second) => first.into_iter().chain(second).any(|line| line.starts_with('(')),
    }
}

pub fn read(text: &str, options: ImportOptions) -> Result<State> {
    let for_dabble = options.file_name.to_ascii_lowercase().ends_with(".dabble.dbl");
    let mut lines = lines(text);
    let (line, size) = lines.next().unwrap_or_default();
    let squares = numbers::<2>(size).ok_or(ImportError::BadLine { line, expected: SIZE })?;
    // Dabble counts the dots.
    let squares = squares.map(|side| side.saturating_sub(for_dabble.into()));
    let mut board = empty_board(squares.into(), Seat::Zero, options)?;
    for (line, text) in lines {
        let edge = numbers(text).and_then(|ends| if for_dabble { between_squares(ends) } else { Some(ends) });
        let [x, y, to_x, to_y] = edge.ok_or(ImportError::BadLine { line, expected: EDGE })?;
        let turn = board.standing().turn;
        play(&mut board, turn, Ends((x, y), (to_x, to_y)), line)?;
    }
    Ok(State::of(board))
}

/// Dabble names an edge by the squares on its two sides, counted from 1.
fn between_squares([x, y, other_x, other_y]: [u32; 4]) -> Option<[u32; 4]> {
    let (end_x, end_y) = (x.min(other_x), y.min(other_y));
    match (x.abs_diff(other_x), y.abs_diff(other_y)) {
        (0, 1) => Some([end_x.checked_sub(1)?, end_y, end_x, end_y]),
        (1, 0) => Some([end_x, end_y.checked_sub(1)?, end_x, end_y]),
        _ => None,
    }
}

/// Just `COUNT` numbers, before any comment. A dash may only stand between two dots, so none is negative.
fn numbers<const COUNT: usize>(line: &str) -> Option<[u32; COUNT]> {
    let line = line.split('#').next()?;
    let mut halves = line.splitn(COUNT / 2, ['-', '–', '—', '−']);
    let mut found = [0; COUNT];
    for pair in found.chunks_mut(2) {
        let half = halves.next()?.trim().trim_start_matches('(').trim_end_matches(')');
        let (one, other) = half.split_once(',')?;
        pair.copy_from_slice(&[one.trim().parse().ok()?, other.trim().parse().ok()?]);
    }
    Some(found)
}
