//! The expert and its network, checked by the solver.

use dots_bots::Budget;
use dots_bots::dots::{Level, choose, choose_with, guess_and_truth, verdicts};
use dots_rules::{Finish, Seat};
use testkit_bots::games::empty;

use crate::meter::{cpu_seconds, timed, verdict};

const GAMES: u64 = 200;
/// For each game. It reaches back to about where the book ends.
const CHECKING: Budget = Budget::DEFAULT.with_nodes(6_000_000);
/// A board's dots, and how many positions to try there.
const EXAMS: [(u32, u64); 3] = [(6, 60), (7, 1_000), (8, 1_000)];
const PROVING: Budget = Budget::DEFAULT.with_nodes(20_000_000);

pub fn five_by_five() -> bool {
    println!("The expert on 5x5 dots against each level in turn: {GAMES} games, sides alternating");
    let start = empty(5, 5);
    let (mut seconds, mut unproved, mut checked, mut mistakes, mut losses) = (Vec::new(), 0, 0, 0, 0);
    for game in 0..GAMES {
        let seat = Seat::BOTH[game as usize % 2];
        let opponent = Level::ALL[game as usize / 2 % Level::ALL.len()];
        let (mut position, mut edges, mut seats) = (start.clone(), Vec::new(), Vec::new());
        while position.finish().is_none() {
            let level = if position.turn() == seat { Level::Expert } else { opponent };
            let (choice, took) = timed(|| choose_with(&position, level, game, Budget::DEFAULT));
            let choice = choice.expect("the game goes on");
            if position.turn() == seat {
                seconds.push(took);
                unproved += usize::from(!choice.exact);
            }
            seats.push(position.play_edge(choice.edge).expect("a legal move").seat);
            edges.push(choice.edge);
        }
        losses += usize::from(position.finish() == Some(Finish::Won(seat.other())));
        let judged = verdicts(&start, &edges, CHECKING).expect("a legal game");
        for (verdict, _) in judged.iter().rev().zip(seats.iter().rev()).filter(|(_, mover)| **mover == seat) {
            checked += 1;
            mistakes += usize::from(verdict.played < verdict.best);
        }
    }
    seconds.sort_by(f64::total_cmp);
    let (moves, slow) = (seconds.len(), seconds.iter().filter(|&&took| took > 1.0).count());
    println!("  {slow} moves took over a second, and the slowest {:.1} s", seconds[moves - 1]);
    println!("  {:.0} s in all", cpu_seconds());
    verdict(&format!("{losses} games lost"), "0", losses == 0)
        & verdict(&format!("{unproved} of {moves} moves without a proof"), "0", unproved == 0)
        & verdict(
            &format!("{mistakes} of the {checked} that were solved again lose value"),
            "0",
            mistakes == 0,
        )
}

/// Training plays from a random stream of its own, so these positions are new to the network.
pub fn network() -> bool {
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
