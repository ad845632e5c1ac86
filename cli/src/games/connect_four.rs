//! The Connect Four board. The last piece is in brackets, and the rest of a winning line between stars.

use connect_four_rules::{COLUMNS, Cell, Position, ROWS};

use super::{FAINT, colour, mark, paint};
use crate::game::{Move, Step};

pub fn draw(position: &Position, steps: &[Step]) -> Vec<String> {
    let last = steps
        .last()
        .and_then(|step| position.occupied().cells().find(|cell| Move::Column(cell.column) == step.made));
    let numbers: String = (0..COLUMNS).map(|column| format!("  {column}")).collect();
    let mut lines = vec![paint(FAINT, numbers)];
    for row in 0..ROWS {
        let cells: String = (0..COLUMNS).map(|column| piece(position, Cell { row, column }, last)).collect();
        lines.push(format!("│{cells}│"));
    }
    lines.push(format!("└{}┘", "───".repeat(COLUMNS as usize)));
    lines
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
