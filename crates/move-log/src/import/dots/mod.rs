//! Other programs' records of Dots and Boxes.

pub mod ksquares;
pub mod little_golem;
pub mod move_list;

use dots_match::games::Dots;
use dots_match::{Board, GameInfo, Grid, Seat};

use super::{ImportError, ImportOptions, Result};
use crate::Error;

/// Little Golem's usual board, which is also the default here, in squares each way.
const USUAL_SIDE: u32 = 5;

/// An empty board of so many squares each way.
fn empty_board(squares: (u32, u32), first_seat: Seat, options: ImportOptions) -> Result<Board> {
    let grid = Grid::new(squares.0.saturating_add(1), squares.1.saturating_add(1)).ok();
    let board = Board::new(GameInfo::of::<Dots>(), grid, first_seat).or(Err(ImportError::BadSize))?;
    match grid.filter(|grid| options.grid.is_some_and(|given| given != *grid)) {
        Some(other) => Err(Error::OtherGrid(other).into()),
        None => Ok(board),
    }
}
