use connect_four_rules::Seat;
use dots_bots::{Budget, connect_four, dots};
use testkit_bots::games::{LADDER, empty, wins};

use crate::meter::{timed, verdict};

const GAMES: u64 = 400;
const BOARDS: [(u32, u32); 6] = [(6, 6), (7, 7), (8, 8), (10, 10), (32, 3), (32, 32)];

pub fn ladder() -> bool {
    println!("Each level against the one below on 6x6 dots: {GAMES} games, sides alternating");
    let mut is_met = true;
    for pair in LADDER.windows(2) {
        let (wins, seconds) = timed(|| wins(&empty(6, 6), pair[1], pair[0], GAMES, Budget::DEFAULT));
        let figure = format!("{} beats {} in {wins}, in {seconds:.0} s", pair[1], pair[0]);
        is_met &= verdict(&figure, "65 to 85%", (65 * GAMES..=85 * GAMES).contains(&(100 * wins as u64)));
    }
    is_met
}

pub fn pace() -> bool {
    println!("The slowest move of one self-play game at the default budget, in ms");
    let mut slowest = 0.0;
    for (width, height) in BOARDS {
        let seconds = print_row(&format!("{width}x{height} dots"), dots::Level::ALL, |level| {
            let mut position = empty(width, height);
            slowest_step(|| position.play_edge(dots::choose(&position, level, 0)?).ok())
        });
        slowest = seconds.max(slowest);
    }
    let seconds = print_row("Connect Four", connect_four::Level::ALL, |level| {
        let mut position = connect_four_rules::Position::new(Seat::Zero);
        slowest_step(|| {
            let column = connect_four::choose_with(&position, level, 0, Budget::DEFAULT)?;
            position.play(position.turn(), column).ok()
        })
    });
    slowest = seconds.max(slowest);
    verdict(&format!("slowest of all {slowest:.2} s"), "about 2 s", slowest <= 2.5)
}

/// Gives the row's largest time.
fn print_row<L: Copy + std::fmt::Display>(name: &str, levels: &[L], seconds_of: impl Fn(L) -> f64) -> f64 {
    print!("  {name:<13}");
    let mut largest = 0.0;
    for &level in levels {
        let seconds = seconds_of(level);
        print!("{level:>8} {:<7.1}", seconds * 1e3);
        largest = seconds.max(largest);
    }
    println!();
    largest
}

/// Repeats `step` until it gives nothing.
fn slowest_step<T>(mut step: impl FnMut() -> Option<T>) -> f64 {
    let mut slowest = 0.0;
    while let (Some(_), seconds) = timed(&mut step) {
        slowest = seconds.max(slowest);
    }
    slowest
}
