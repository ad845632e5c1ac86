//! The exact search. Each pass asks one thing: does the seat on turn get at least a draw, or a win?

use alloc::vec::Vec;

use connect_four_rules::{CELLS, COLUMNS, Finish, Position};

use super::book::{Book, Layout};
use super::cells::{CENTRE_FIRST, EVEN_ROWS, ODD_ROWS, column_cells, playable};
use super::memory::Memory;
use super::node::Node;
use super::score::threats;
use crate::budget::{Budget, Spent};

/// A position here costs far less than one of Dots, so this many count as one node of a [`Budget`].
pub const POSITIONS_PER_NODE: u64 = 8;

/// A position's exact value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// With perfect play, 1 if the seat on turn wins, 0 for a draw and -1 if it loses. In a game that is
    /// over, the seat on turn is the one that moved last.
    pub value: i32,
    /// Every column that keeps `value`, from the left. Empty when the game is over.
    pub best: Vec<u32>,
}

/// Answers questions about any positions from one budget, and remembers what it has proved. Each answer is
/// None once the budget is spent.
pub struct Solver<'a> {
    book: Book<'a>,
    layout: Option<Layout>,
    memory: Memory,
    positions: u64,
    most_positions: u64,
}

impl<'a> Solver<'a> {
    /// A solver that knows nothing yet but its book.
    pub fn new(book: Book<'a>, budget: Budget) -> Self {
        Self {
            book,
            layout: Layout::new(book.pieces()),
            memory: Memory::new(budget.table_bytes),
            positions: 0,
            most_positions: budget.nodes.saturating_mul(POSITIONS_PER_NODE),
        }
    }

    /// How much of the budget is used.
    pub fn nodes(&self) -> u64 {
        self.positions.div_ceil(POSITIONS_PER_NODE)
    }

    pub(super) fn book_pieces(&self) -> u32 {
        self.book.pieces()
    }

    /// The value and every best column.
    pub fn solve(&mut self, position: &Position) -> Option<Solution> {
        let value = self.value(position)?;
        let mut best = Vec::new();
        for column in 0..COLUMNS {
            if self.first_reaching(position, &[column], value).ok()?.is_some() {
                best.push(column);
            }
        }
        Some(Solution { value, best })
    }

    /// As in [`Solution::value`].
    pub fn value(&mut self, position: &Position) -> Option<i32> {
        let wins = self.reaches(position, 1).ok()?;
        Some(if wins { 1 } else { i32::from(self.reaches(position, 0).ok()?) - 1 })
    }

    /// The first of `columns` that gets the seat on turn at least `target`.
    pub(super) fn first_reaching(
        &mut self,
        position: &Position,
        columns: &[u32],
        target: i32,
    ) -> Result<Option<u32>, Spent> {
        for &column in columns {
            let mut next = *position;
            if next.play(position.turn(), column).is_err() {
                continue;
            }
            let is_over = next.finish().is_some();
            if if is_over { self.reaches(&next, target)? } else { !self.reaches(&next, 1 - target)? } {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    pub(super) fn reaches(&mut self, position: &Position, target: i32) -> Result<bool, Spent> {
        let can_win = threats(position, position.turn()) & playable(position.occupied().bits()) != 0;
        match position.finish() {
            Some(finish) => Ok(i32::from(finish != Finish::Drawn) >= target),
            None if can_win || !(0..=1).contains(&target) => Ok(target <= 1),
            None => self.search(Node::of(position), target),
        }
    }

    fn search(&mut self, node: Node, target: i32) -> Result<bool, Spent> {
        if self.positions == self.most_positions {
            return Err(Spent);
        }
        self.positions += 1;
        let cells = node.safe_cells();
        if cells == 0 {
            return Ok(false);
        }
        // Neither of the last two pieces can win.
        if node.pieces >= CELLS - 2 {
            return Ok(target == 0);
        }
        if node.pieces == self.book.pieces()
            && let Some(value) = self.layout.as_ref().and_then(|layout| self.book.value(layout, node))
        {
            return Ok(value >= target);
        }
        if cells & (cells - 1) == 0 {
            let next = node.after(cells);
            return Ok(next.ceiling() <= -target || !self.search(next, 1 - target)?);
        }
        if let Some(known) = self.memory.recall(node.key(), target) {
            return Ok(known);
        }
        let before = self.positions;
        let is_reached = self.search_moves(node, cells, target)?;
        self.memory.note(node.key(), target, is_reached, self.positions - before);
        Ok(is_reached)
    }

    /// Looks for a move that needs no search, and then searches them all, the most promising first.
    fn search_moves(&mut self, node: Node, cells: u64, target: i32) -> Result<bool, Spent> {
        let (mut moves, mut count) = ([(0, node); COLUMNS as usize], 0);
        for column in CENTRE_FIRST {
            let cell = cells & column_cells(column);
            if cell == 0 {
                continue;
            }
            let next = node.after(cell);
            if next.safe_cells() == 0 || next.ceiling() <= -target {
                return Ok(true);
            }
            let promise = promise(node, next);
            let mut at = count;
            while at > 0 && moves[at - 1].0 < promise {
                moves[at] = moves[at - 1];
                at -= 1;
            }
            moves[at] = (promise, next);
            count += 1;
        }
        let moves = &moves[..count];
        if moves.iter().any(|(_, next)| self.memory.recall(next.key(), 1 - target) == Some(false)) {
            return Ok(true);
        }
        for &(_, next) in moves {
            if !self.search(next, 1 - target)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Threats count, and more so on the rows that fall to the mover when the board fills up.
fn promise(node: Node, next: Node) -> i32 {
    let own_rows = if node.pieces.is_multiple_of(2) { ODD_ROWS } else { EVEN_ROWS };
    let live = next.dangers & !(node.dangers << 1);
    (2 * live.count_ones() + (live & own_rows).count_ones()) as i32
}
