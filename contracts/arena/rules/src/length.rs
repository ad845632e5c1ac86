//! How long a match can last.

use dots_rules::Grid;
use dots_table_rules::ANSWER_SECONDS;

/// The most seconds for which the clock of a ranked match can run, even if both players do all they can to
/// prolong it. `grid` is a Dots board, or none for Connect Four.
///
/// Time that a channel spends `Open` is not counted: the clock is stopped then, and either player can start it.
/// The clock gives an allowance for each of these:
///
/// - The wait for the channel to open, which may come in the last second of the first allowance.
/// - The step that leaves `Open`, which gives the answer window instead if that is longer.
/// - Each turn, since the stored rank only rises. The last one leaves a provisional finish, whose deadline must pass.
/// - Each seat's captures, once for each square. A post can undo captures, so both seats can use all of theirs.
///
/// A match without a channel has only the first, its turns and one capture a square.
pub fn longest_match_seconds(grid: Option<Grid>, move_seconds: u32) -> u64 {
    let (turns, squares) =
        grid.map_or((connect_four_rules::CELLS, 0), |grid| (most_turns(grid), grid.square_count()));
    let allowances = 1 + turns + 2 * squares;
    u64::from(allowances) * u64::from(move_seconds) + u64::from(move_seconds.max(ANSWER_SECONDS))
}

/// Each turn but the last ends with an edge that closes nothing, and an edge closes two squares at most.
fn most_turns(grid: Grid) -> u32 {
    grid.edge_count() - grid.square_count().div_ceil(2) + 1
}
