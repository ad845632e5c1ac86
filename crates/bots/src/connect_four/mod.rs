//! Connect Four: three bots that differ in how far they look, an exact solver, and a perfect player.
//!
//! ```
//! use connect_four_rules::{Position, Seat};
//! use dots_bots::Budget;
//! use dots_bots::connect_four::{Book, Solver};
//!
//! let solution = Solver::new(Book::full(), Budget::DEFAULT).solve(&Position::new(Seat::Zero)).unwrap();
//! assert_eq!((solution.value, solution.best), (1, vec![3]));
//! ```

mod book;
mod cells;
mod memory;
mod node;
mod review;
mod score;
mod search;
mod solver;

use alloc::vec::Vec;

use connect_four_rules::{CELLS, COLUMNS, Position};

use crate::budget::{Budget, Spent};
use crate::chance::shuffle;
pub use book::{BadBook, Book};
pub use review::{Verdict, verdicts};
use search::Search;
pub use solver::{POSITIONS_PER_NODE, Solution, Solver};

crate::level::levels! {
    /// Sees one move and its answer: it takes a win and blocks a loss.
    Easy = "easy",
    /// Sees four pieces ahead, and values threats and the centre.
    Medium = "medium",
    /// Opens by the short book, and then looks as far as its budget allows.
    Hard = "hard",
}

/// The name of [`choose_perfectly`] among the levels. It is no [`Level`], as it takes a book.
pub const PERFECT: &str = "perfect";

/// For the search that tells which columns look best, before the solver says which are.
const RANKING: Budget = Budget { nodes: 100_000, table_bytes: 1 << 20 };
/// Far more than the short book needs.
const OPENING: Budget = Budget { nodes: 20_000, table_bytes: 1 << 16 };

/// The perfect player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// 0 to 6.
    pub column: u32,
    /// Whether the column is proved to keep the position's value.
    pub exact: bool,
    /// How much of the budget it used.
    pub nodes: u64,
}

/// A column for the seat on turn, within [`Budget::DEFAULT`]. None when the game is over.
pub fn choose(position: &Position, level: Level, seed: u64) -> Option<u32> {
    choose_with(position, level, seed, Budget::DEFAULT)
}

/// A column for the seat on turn. None when the game is over.
pub fn choose_with(position: &Position, level: Level, seed: u64, budget: Budget) -> Option<u32> {
    let mut columns = open_columns(position, seed)?;
    if level == Level::Hard
        && position.move_count() < Book::SHORT.pieces()
        && let Some(solution) = Solver::new(Book::SHORT, OPENING).solve(position)
    {
        columns.retain(|column| solution.best.contains(column));
    }
    if columns.len() > 1 {
        rank(position, &mut columns, level, budget);
    }
    columns.first().copied()
}

/// A column that keeps the position's value: of those, the one that looks best, so that it wins soon and
/// loses late. If the budget runs out, the best-looking column that is not yet refuted. None when the game
/// is over.
pub fn choose_perfectly(position: &Position, book: Book, seed: u64, budget: Budget) -> Option<Choice> {
    let columns = ranked_columns(position, open_columns(position, seed)?);
    let mut solver = Solver::new(book, budget);
    let mut column = *columns.first()?;
    let exact = improve(&mut solver, position, &columns, &mut column).is_ok();
    Some(Choice { column, exact, nodes: solver.nodes() })
}

/// Secures a draw before it looks for a win, in case the nodes do not last.
fn improve(solver: &mut Solver, position: &Position, columns: &[u32], choice: &mut u32) -> Result<(), Spent> {
    let mut rest = columns;
    for target in [0, 1] {
        if position.move_count() <= solver.book_pieces() && !solver.reaches(position, target)? {
            break;
        }
        let held = *choice;
        while let [column, others @ ..] = rest {
            if target == 0 {
                *choice = *column;
            }
            if solver.first_reaching(position, &[*column], target)?.is_some() {
                *choice = *column;
                break;
            }
            rest = others;
        }
        if rest.is_empty() {
            *choice = held;
            break;
        }
    }
    Ok(())
}

/// In the seed's order. None when the game is over.
fn open_columns(position: &Position, seed: u64) -> Option<Vec<u32>> {
    let mut columns: Vec<u32> = (0..COLUMNS).filter(|&column| position.has_room(column)).collect();
    shuffle(&mut columns, seed, position.move_count());
    position.finish().is_none().then_some(columns)
}

fn ranked_columns(position: &Position, mut columns: Vec<u32>) -> Vec<u32> {
    rank(position, &mut columns, Level::Hard, RANKING);
    columns
}

/// Brings the column that looks best to the front.
fn rank(position: &Position, columns: &mut [u32], level: Level, budget: Budget) {
    let (most_depth, guess): (u32, fn(&Position) -> i32) = match level {
        Level::Easy => (2, |_| 0),
        Level::Medium => (4, score::guess),
        Level::Hard => (CELLS - position.move_count(), score::guess),
    };
    let mut search = Search::new(budget, guess);
    for depth in 1..=most_depth {
        if search.bring_best_forward(position, columns, depth).map_or(true, score::is_decided) {
            break;
        }
    }
}
