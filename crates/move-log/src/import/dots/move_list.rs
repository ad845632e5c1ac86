//! A list of edges, as people paste it: `1. b1-c1 2. b1-b2`, or `d1c2` from Little Golem's forum.

use dots_match::games::dots::move_list::{ListStyle, Listed};
use dots_match::games::dots::{Dots, Ends};
use dots_match::{Ending, Seat, State};

use super::{USUAL_SIDE, empty_board};
use crate::import::{ImportError, ImportOptions, Result, lines, play};

const EDGES: &str = "edges in one style, like b1-c1 b1-b2 or d1c2";
/// In squares.
const LARGEST_SIDE: u32 = 31;
/// More edges than this would hardly all keep clear of the usual board's last row and column.
const FEW_EDGES: usize = 10;

/// A list under a title is known too, so that the title's line is what is refused.
pub fn style(text: &str) -> Option<ListStyle> {
    list_lines(text).take(3).find_map(|(_, line)| ListStyle::of(line))
}

/// Whether the text is a list of edges and nothing else. They may not be legal.
pub fn is_edge_list(text: &str) -> bool {
    let is_readable = |style: ListStyle| {
        list_lines(text).flat_map(|(_, line)| style.read(line)).all(|item| item != Listed::Unreadable)
    };
    style(text).is_some_and(is_readable)
}

pub fn read(text: &str, style: ListStyle, options: ImportOptions) -> Result<State> {
    let on = |squares| play_list(text, style, squares, options);
    match options.grid {
        Some(grid) => on((grid.width() - 1, grid.height() - 1)),
        None => on(likely_squares(&on((LARGEST_SIDE, LARGEST_SIDE))?)?),
    }
}

fn list_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).map(|(number, line)| (number, line.split('#').next().unwrap_or_default()))
}

fn play_list(text: &str, style: ListStyle, squares: (u32, u32), options: ImportOptions) -> Result<State> {
    let (mut board, mut resigned) = (empty_board(squares, Seat::Zero, options)?, None);
    for (line, text) in list_lines(text) {
        for item in style.read(text) {
            let turn = board.standing().turn;
            match (item, resigned) {
                (Listed::Edge(edge), None) => play(&mut board, turn, edge, line)?,
                (Listed::Resignation, None) => resigned = Some(Ending::Resignation { winner: turn.other() }),
                _ => return Err(ImportError::BadLine { line, expected: EDGES }),
            }
        }
    }
    let mut state = State::of(board);
    state.ending = state.ending.or(resigned);
    Ok(state)
}

/// The board that the edges fill, or else the usual one, unless they suggest another.
fn likely_squares(state: &State) -> Result<(u32, u32)> {
    let steps = state.board.own_steps::<Dots>();
    let (width, height) = steps.iter().fold((0, 0), |(width, height), step| {
        let Ends(_, (x, y)) = step.made;
        (x.max(width), y.max(height))
    });
    let reach = width.max(height);
    if width * height > 0 && steps.len() as u32 == 2 * width * height + width + height {
        Ok((width, height))
    } else if reach <= USUAL_SIDE && (steps.len() <= FEW_EDGES || width.min(height) == USUAL_SIDE) {
        Ok((USUAL_SIDE, USUAL_SIDE))
    } else {
        Err(ImportError::SizeNeeded)
    }
}
