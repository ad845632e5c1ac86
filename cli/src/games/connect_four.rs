//! The Connect Four board. The last piece is in brackets, and the rest of a winning line between stars.

use connect_four_rules::{COLUMNS, Cell, Position, ROWS};
use dots_match::{Board, Game, Seat};
use serde_json::{Value, json};

use super::Look;
use crate::style::{FAINT, colour, mark, paint};

impl Look for Position {
    fn draw(&self, board: &Board) -> Vec<String> {
        let last_move = board.own_steps::<Self>().pop().map(|step| step.made.0);
        let last = self.occupied().cells().find(|cell| Some(cell.column) == last_move);
        let letters: String = self.labels().columns.iter().map(|label| format!("{label:>3}")).collect();
        let mut lines = vec![paint(FAINT, letters)];
        for row in 0..ROWS {
            let cells: String = (0..COLUMNS).map(|column| piece(self, Cell { row, column }, last)).collect();
            lines.push(format!("│{cells}│"));
        }
        lines.push(format!("└{}┘", "───".repeat(COLUMNS as usize)));
        lines
    }

    fn fields(&self, _: &Board) -> Value {
        let owners: Value = Cell::all().map(|cell| self.owner(cell).map(Seat::number)).collect();
        let winning: Value =
            self.winning_cells().cells().map(|cell| json!([cell.row, cell.column])).collect();
        json!({"owners": owners, "winning_cells": winning})
    }
}

fn piece(position: &Position, cell: Cell, last: Option<Cell>) -> String {
    let Some(owner) = position.owner(cell) else { return paint(FAINT, " · ") };
    let wins = position.winning_cells().contains(cell);
    let (before, after) = match (Some(cell) == last, wins) {
        (true, _) => ('[', ']'),
        (false, true) => ('*', '*'),
        (false, false) => (' ', ' '),
    };
    let style = if wins { colour(owner).invert() } else { colour(owner).bold() };
    paint(style, format_args!("{before}{}{after}", mark(owner)))
}
