use dots_bots::dots::{Level, Solution, solve};
use dots_bots::{Budget, Unsolved};
use dots_rules::Position;
use dots_vectors::SolvedPosition;
use testkit_bots::games::{empty, play_out};
use testkit_bots::plain;

use crate::support::{after, drawn, played_down_to, small_positions};

fn solved(position: &Position) -> Solution {
    solve(position, Budget::DEFAULT, |_| {}).unwrap()
}

fn assert_agrees_with_the_plain_table(position: &Position) {
    let Solution { value, best, .. } = solved(position);
    assert_eq!((value, best), plain::solve(position), "{position:?}");
}

#[test]
fn every_vector_has_its_value_and_best_edges() {
    let vectors = dots_vectors::dots_solved();
    assert_eq!(vectors.len(), 134);
    for SolvedPosition { dots: (width, height), moves, value, best: mut expected } in vectors {
        let position = after(empty(width, height), moves);
        let solution = solved(&position);
        let mut best: Vec<_> = solution.best.iter().map(|&edge| position.grid().ends(edge)).collect();
        best.sort_unstable();
        expected.sort_unstable();
        assert_eq!((solution.value, best), (value, expected), "{position:?}");
    }
}

#[test]
fn seeded_positions_agree_with_the_plain_table() {
    small_positions(600).for_each(|position| assert_agrees_with_the_plain_table(&position));
}

/// Shapes that random play seldom reaches, each also after every single further edge.
#[test]
fn rings_loops_and_twin_chains_agree_with_the_plain_table() {
    let ring_on_a_stem = ["+-+-+-+-+-+", "|       | |", "+ + +-+ + +", "|   |   | |", "+-+-+ +-+ +"];
    let ring_with_two_stems =
        ["+-+-+-+ +", "|   |   |", "+ + +-+-+", "|        ", "+-+ +-+-+", "|   |    ", "+ +-+-+-+"];
    let figure_of_eight =
        ["+-+-+-+-+", "|   |    ", "+ + +-+-+", "|     | |", "+-+ + + +", "  |   | |", "+ +-+-+ +"];
    let loops_and_a_chain =
        ["+-+-+-+-+-+-+", "|   |     | |", "+ + + +-+ + +", "|   |     |  ", "+-+-+-+-+-+-+"];
    let twins =
        ["+ + + + + +-+ +", "| | | | |   | |", "+ + +-+-+-+ + +", "| | |       | |", "+ + + +-+-+-+ +"];
    for rows in [&ring_on_a_stem[..], &ring_with_two_stems, &figure_of_eight, &loops_and_a_chain, &twins] {
        let position = drawn(rows);
        assert_agrees_with_the_plain_table(&position);
        for edge in position.free_edges() {
            let mut next = position.clone();
            next.play_edge(edge).unwrap();
            assert_agrees_with_the_plain_table(&next);
        }
    }
}

/// Beyond the plain table's reach, a position's value must still follow from its successors'.
#[test]
fn a_large_position_is_worth_its_best_move() {
    for seed in 0..4 {
        let position = played_down_to(empty(6, 6), 32, Level::Greedy, seed);
        let solution = solved(&position);
        for edge in position.free_edges() {
            let mut next = position.clone();
            let closed = next.play_edge(edge).unwrap().squares_closed as i32;
            let worth = if closed > 0 { closed + solved(&next).value } else { -solved(&next).value };
            assert!(worth <= solution.value);
            assert_eq!(worth == solution.value, solution.best.contains(&edge));
        }
    }
}

#[test]
fn thirty_one_long_chains_on_the_largest_board_are_solved() {
    let rows = (0..32).flat_map(|y| (0..31).map(move |x| ((x, y), (x + 1, y))));
    // The opponent keeps control, and hands back two squares of every chain but the last.
    assert_eq!(solved(&after(empty(32, 32), rows)).value, -(31 * 31 - 4 * 30));
}

#[test]
fn a_finished_game_is_worth_nothing_and_has_no_best_edge() {
    let (end, _) = play_out(&empty(3, 3), [Level::Random; 2], 0, Budget::DEFAULT);
    assert_eq!(solved(&end), Solution { value: 0, best: vec![], nodes: 0 });
}

#[test]
fn a_tiny_table_changes_no_answer() {
    for position in small_positions(40) {
        let roomy = solved(&position);
        for table_bytes in [0, 1_000] {
            let cramped = solve(&position, Budget { nodes: u64::MAX, table_bytes }, |_| {}).unwrap();
            assert_eq!((cramped.value, &cramped.best), (roomy.value, &roomy.best));
        }
    }
}

#[test]
fn a_budget_one_node_short_runs_out_with_true_bounds() {
    let position = empty(4, 4);
    let needed = solved(&position).nodes;
    assert!(solve(&position, Budget::DEFAULT.with_nodes(needed), |_| {}).is_ok());
    for nodes in [0, needed / 10, needed / 2, needed - 1] {
        let result = solve(&position, Budget::DEFAULT.with_nodes(nodes), |_| {});
        let Err(Unsolved::OutOfBudget(progress)) = result else { panic!("{result:?}") };
        assert!(progress.nodes <= nodes && (progress.lower..=progress.upper).contains(&-3), "{progress:?}");
    }
}

#[test]
fn a_long_solve_reports_its_progress() {
    let mut reports = Vec::new();
    let result =
        solve(&empty(6, 6), Budget::DEFAULT.with_nodes(1_100_000), |progress| reports.push(progress));
    assert!(result.unwrap_err().to_string().starts_with("The budget ran out after"));
    assert_eq!(reports.len(), 1);
    assert!(reports[0].nodes > 1_000_000);
}

#[test]
fn a_huge_position_is_refused_whatever_the_budget() {
    assert_eq!(
        solve(&empty(32, 32), Budget::DEFAULT.with_nodes(u64::MAX), |_| {}),
        Err(Unsolved::TooLarge { most_chains: 256 })
    );
}
