//! Games as other programs write them. A file is known by its text, and every move goes through the rules.

mod connect_four;
mod dots;
mod error;

use dots_match::{Board, Grid, Move, Seat, State};

use dots::{ksquares, little_golem, move_list};
pub use error::ImportError;
pub use move_list::is_edge_list;

use crate::{Error, read, text};

type Result<T> = core::result::Result<T, ImportError>;

/// What a file may not say itself.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions<'a> {
    /// In dots. A file that names another size is refused.
    pub grid: Option<Grid>,
    /// Which game of a file that holds several, counting from 1.
    pub record: Option<usize>,
    /// Only its name tells a board that KSquares saved for Dabble from one of its own.
    pub file_name: &'a str,
}

/// Reads whatever [`read`] does, and also a list of edges, a Little Golem record, a KSquares board or a
/// Connect Four string.
///
/// ```
/// let state = dots_move_log::import(b"4453", Default::default())?;
/// assert_eq!(dots_match::notation::list(&state.board.moves().collect::<Vec<_>>()), "d d e c");
/// # Ok::<(), dots_move_log::ImportError>(())
/// ```
pub fn import(bytes: &[u8], options: ImportOptions) -> Result<State> {
    let text = text::decode(bytes)?;
    let Some((_, first)) = lines(&text).next() else { return Err(Error::Empty.into()) };
    let state = if little_golem::starts(first) {
        little_golem::read(&text, options)?
    } else if first.starts_with(['{', '[']) || text.contains('{') && !text.trim_start().starts_with('#') {
        choose(1, options)?;
        read(bytes, options.grid)?
    } else if let Some(style) = move_list::style(&text) {
        choose(1, options)?;
        move_list::read(&text, style, options)?
    } else if ksquares::is_board(&text) {
        choose(1, options)?;
        ksquares::read(&text, options)?
    } else if connect_four::starts(first) {
        connect_four::read(&text, options)?
    } else {
        return Err(ImportError::UnknownFormat);
    };
    Ok(state)
}

/// The lines that are neither blank nor a `#` comment, trimmed, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(all).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The index of the game to read, among `count`.
fn choose(count: usize, options: ImportOptions) -> Result<usize> {
    match options.record {
        None if count > 1 => Err(ImportError::SeveralGames(count)),
        None => Ok(0),
        Some(record) if (1..=count).contains(&record) => Ok(record - 1),
        Some(_) => Err(ImportError::NoSuchGame(count)),
    }
}

fn play(board: &mut Board, seat: Seat, next: impl Into<Move>, line: usize) -> Result<()> {
    let number = board.steps().len() + 1;
    board.play(seat, next.into()).map_err(|refusal| ImportError::Illegal { line, number, refusal })
}
