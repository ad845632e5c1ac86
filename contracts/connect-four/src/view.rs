//! The match as callers see it.

use connect_four_interface::{LoggedMove, State};
use connect_four_rules::{Cell, Position, Seat};
use dots_table::empty_vec;
use soroban_sdk::{Env, Vec};

use crate::world::Match;

pub fn state(env: &Env, game: &Match) -> State {
    let (position, referee) = (&game.position, game.table.referee());
    let mut winning_cells = empty_vec(env);
    for cell in position.winning_cells().cells() {
        winning_cells.push_back((cell.row, cell.column));
    }
    let mut moves = empty_vec(env);
    for column in game.columns() {
        moves.push_back(u32::from(*column));
    }
    State {
        board: board(env, position),
        status: game.table.status(position.standing()),
        turn: game.table.player(position.turn()),
        move_count: position.move_count(),
        last_move: game.columns().last().copied().map(u32::from),
        revision: referee.revision(),
        deadline: referee.deadline(),
        winning_cells,
        moves,
        reset_asked_by: game.table.reset_asker().map(Seat::number),
        table: game.table.state(position.standing()),
    }
}

pub fn board(env: &Env, position: &Position) -> Vec<u32> {
    let mut cells = empty_vec(env);
    for cell in Cell::all() {
        cells.push_back(position.owner(cell).map_or(0, |seat| 1 + seat.number()));
    }
    cells
}

/// Who moved and where the piece landed is not stored, so this replays the log.
pub fn move_log(env: &Env, game: &Match) -> Vec<LoggedMove> {
    let mut position = Position::new(game.position.first_seat());
    let mut moves = empty_vec(env);
    for column in game.columns() {
        let move_index = position.move_count();
        let Ok(played) = position.play(position.turn(), u32::from(*column)) else { break };
        let Cell { row, column } = played.cell;
        moves.push_back(LoggedMove { move_index, player: game.table.player(played.seat), column, row });
    }
    moves
}
