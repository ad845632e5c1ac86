use std::hint::black_box;

use dots_bots::Budget;
use dots_bots::dots::{Solution, solve};
use dots_bots::{Progress, Unsolved};
use testkit_bots::games::empty;
use testkit_bots::plain;

use crate::meter::{cpu_seconds, peak_mib, timed, verdict};

const ROUNDS: u32 = 10;
/// So that both sides are timed over a like stretch.
const SOLVES_PER_ROUND: u32 = 20;
const FOUR_BY_FOUR: Budget = Budget { nodes: 1_000_000_000, table_bytes: 1 << 30 };
/// The defaults of `stellar dots solve`.
const THREE_BY_FIVE: Budget = Budget { nodes: 500_000_000, table_bytes: 256 << 20 };
const SECONDS_PER_REPORT: f64 = 15.0;

pub fn against_the_plain_table() -> bool {
    println!("The empty 3x3-box board, value and all best edges, mean of {ROUNDS} rounds");
    let position = empty(4, 4);
    let (mut plain_seconds, mut solver_seconds, mut nodes) = (0.0, 0.0, 0);
    for _ in 0..ROUNDS {
        let (expected, seconds) = timed(|| plain::solve(black_box(&position)));
        plain_seconds += seconds / f64::from(ROUNDS);
        for _ in 0..SOLVES_PER_ROUND {
            let (solution, seconds) = timed(|| solve(black_box(&position), Budget::DEFAULT, |_| {}));
            solver_seconds += seconds / f64::from(ROUNDS * SOLVES_PER_ROUND);
            let solution = solution.expect("the default budget is ample");
            assert_eq!((solution.value, solution.best), expected);
            nodes = solution.nodes;
        }
    }
    println!("  plain table of all 2^24 edge subsets: {:.0} ms", plain_seconds * 1e3);
    println!("  solver: {:.1} ms, {nodes} nodes", solver_seconds * 1e3);
    let ratio = plain_seconds / solver_seconds;
    verdict(&format!("{ratio:.0} times faster"), "50", ratio >= 50.0)
}

pub fn three_by_five() -> bool {
    println!("The empty 3x5-box board, value and all best edges, within the plugin's default budget");
    let (result, seconds) = timed(|| solve(&empty(4, 6), THREE_BY_FIVE, reporter()));
    println!("  {seconds:.1} s, {:.0} MiB", peak_mib());
    let figure = match &result {
        Ok(Solution { value, best, nodes }) => format!("{value}, by {} edges, in {nodes} nodes", best.len()),
        Err(reason) => reason.to_string(),
    };
    verdict(&figure, "the published -1", result.is_ok_and(|solution| solution.value == -1))
}

/// Ends the process once the value is known, as the solver would go on to list the best edges.
pub fn four_by_four() -> bool {
    println!("The empty 4x4-box board, with a table of {} MiB", FOUR_BY_FOUR.table_bytes >> 20);
    let judge = |Progress { nodes, lower, upper }| {
        println!("  {:.1} s, {nodes} nodes, {:.0} MiB", cpu_seconds(), peak_mib());
        verdict(&format!("between {lower} and {upper}"), "the published tie", [lower, upper] == [0, 0])
    };
    let mut report = reporter();
    let result = solve(&empty(5, 5), FOUR_BY_FOUR, |progress| {
        report(progress);
        if progress.lower == progress.upper {
            std::process::exit(i32::from(!judge(progress)));
        }
    });
    judge(match result {
        Ok(Solution { value, nodes, .. }) => Progress { nodes, lower: value, upper: value },
        Err(Unsolved::OutOfBudget(progress)) => progress,
        Err(Unsolved::TooLarge { .. }) => unreachable!("the board has only 40 edges"),
    })
}

fn reporter() -> impl FnMut(Progress) {
    let mut next_report = SECONDS_PER_REPORT;
    move |Progress { nodes, lower, upper }| {
        let seconds = cpu_seconds();
        if seconds >= next_report {
            next_report += SECONDS_PER_REPORT;
            println!("  {seconds:.0} s, {nodes} nodes: between {lower} and {upper}");
        }
    }
}
