//! The network's verdicts, checked by the solver.

use dots_bots::Budget;
use dots_bots::dots::{Level, choose, guess_and_truth};
use testkit_bots::games::empty;

use crate::meter::verdict;

/// A board's dots, and how many positions to try there.
const EXAMS: [(u32, u64); 3] = [(6, 60), (7, 1_000), (8, 1_000)];
const PROVING: Budget = Budget::DEFAULT.with_nodes(20_000_000);

/// Training plays from a random stream of its own, so these positions are new to the network.
pub fn exam() -> bool {
    println!(
        "The network alone: does the player on turn win? After random safe play, with 42 to 46 free edges"
    );
    let mut is_met = true;
    for (dots, count) in EXAMS {
        let ask = |seed: u64| {
            let mut position = empty(dots, dots);
            while position.free_edges().count() as u64 > 42 + seed % 5 {
                position.play_edge(choose(&position, Level::Greedy, seed)?).ok()?;
            }
            guess_and_truth(&position, PROVING)
        };
        let answers: Vec<_> = (0..count).filter_map(ask).collect();
        let right = answers.iter().filter(|(guess, truth)| guess == truth).count();
        let wins = answers.iter().filter(|(_, truth)| *truth).count();
        let (solved, commoner) = (answers.len(), wins.max(answers.len() - wins));
        let figure = format!("{dots}x{dots} dots: right in {right} of the {solved} solved, out of {count}");
        is_met &= verdict(&figure, &format!("more than the commoner answer's {commoner}"), right > commoner);
    }
    is_met
}
