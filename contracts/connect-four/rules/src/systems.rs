//! A move, as six steps. Each takes what the one before it returns, and nothing else can make
//! those values, so the steps run in this order or not at all. Only the first can refuse.

use crate::{CELLS, COLUMNS, Cell, Finish, Position, ROWS, Refusal, Seat, Status};

impl Position {
    /// Runs the six systems. A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, column: u32) -> Result<Move, Refusal> {
        let legal = validation(self, seat, column)?;
        let landing = gravity(self, legal);
        let placed = execution(self, landing);
        let checked = win_detection(self, placed);
        let decided = draw(self, checked);
        Ok(turn(self, decided))
    }
}

/// A column that the seat on turn may play.
#[must_use]
pub struct Legal(u32);

/// Where the piece will land.
#[must_use]
pub struct Landing(Cell);

/// A piece just placed.
#[must_use]
pub struct Placed(Cell);

/// A piece whose lines have been looked at.
#[must_use]
pub struct Checked(Cell);

/// A piece after which it is known whether the game goes on.
#[must_use]
pub struct Decided(Cell);

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who made it.
    pub seat: Seat,
    /// Where the piece landed.
    pub cell: Cell,
    /// The game's status after it.
    pub status: Status,
}

/// Checks, in order: the game is on, it is this seat's turn, the column exists, and it has room.
pub fn validation(position: &Position, seat: Seat, column: u32) -> Result<Legal, Refusal> {
    if position.finish.is_some() {
        return Err(Refusal::GameOver);
    }
    if seat != position.turn {
        return Err(Refusal::NotYourTurn);
    }
    if column >= COLUMNS {
        return Err(Refusal::InvalidColumn);
    }
    if !position.has_room(column) {
        return Err(Refusal::ColumnFull);
    }
    Ok(Legal(column))
}

/// Finds the column's lowest free cell.
pub fn gravity(position: &Position, Legal(column): Legal) -> Landing {
    Landing(Cell { row: ROWS - 1 - position.height(column), column })
}

/// Puts the mover's piece in the cell.
pub fn execution(position: &mut Position, Landing(cell): Landing) -> Placed {
    let pieces = &mut position.pieces[position.turn.index()];
    *pieces = pieces.with(cell);
    Placed(cell)
}

/// Looks for four in a line with shifts of the mover's bitboard.
pub fn win_detection(position: &mut Position, Placed(cell): Placed) -> Checked {
    if !position.pieces(position.turn).lines_of_four().is_empty() {
        position.finish = Some(Finish::Won(position.turn));
    }
    Checked(cell)
}

/// A full board draws, unless its last piece won.
pub fn draw(position: &mut Position, Checked(cell): Checked) -> Decided {
    if position.finish.is_none() && position.move_count() == CELLS {
        position.finish = Some(Finish::Drawn);
    }
    Decided(cell)
}

/// Passes the turn if the game goes on.
pub fn turn(position: &mut Position, Decided(cell): Decided) -> Move {
    let seat = position.turn;
    if position.finish.is_none() {
        position.turn = seat.other();
    }
    Move { seat, cell, status: position.status() }
}
