//! The simplest exact method: a table over all subsets of the free edges. It shares nothing with the
//! solver, so it serves as the tests' oracle and as the benchmark's baseline.

use dots_rules::{Edge, Position};

/// The value and all the best edges of a position with up to about 26 free edges.
pub fn solve(position: &Position) -> (i32, Vec<Edge>) {
    let grid = position.grid();
    let free: Vec<Edge> = position.free_edges().collect();
    let bit = |edge: Edge| free.binary_search(&edge).map_or(0, |at| 1_usize << at);
    // Off the board is a square with one more side, which is never drawn.
    let never_drawn = 1 << free.len();
    let sides_of = |square| grid.sides(square).into_iter().map(bit).sum();
    let beside: Vec<[usize; 2]> = free
        .iter()
        .map(|&edge| grid.squares_beside(edge).map(|square| square.map_or(never_drawn, sides_of)))
        .collect();

    let worth = |values: &[i8], left: usize, at: usize| {
        let after = left ^ (1 << at);
        let closed = beside[at].map(|sides| i8::from(sides & (after | never_drawn) == 0));
        let closed = closed[0] + closed[1];
        if closed > 0 { closed + values[after] } else { -values[after] }
    };
    let mut values = vec![0; 1 << free.len()];
    for left in 1..values.len() {
        let (mut best, mut untried) = (i8::MIN, left);
        while untried != 0 {
            best = best.max(worth(&values, left, untried.trailing_zeros() as usize));
            untried &= untried - 1;
        }
        values[left] = best;
    }

    let all = values.len() - 1;
    let best = (0..free.len()).filter(|&at| worth(&values, all, at) == values[all]).map(|at| free[at]);
    (values[all].into(), best.collect())
}
