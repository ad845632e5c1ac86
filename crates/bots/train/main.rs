//! Makes the Dots expert's two files: its network's weights, and its book. See docs/bots.md.

use std::process::ExitCode;

use dots_bots::dots::{Start, train, write_book};

const USAGE: &str = "usage: bots-train learn GAMES FILE    trains a new network
       bots-train refine GAMES FILE   trains the built-in network further
       bots-train book GIB FILE       solves the openings, with a table of 1 to 64 GiB";

fn save(file: &str, bytes: &[u8]) {
    if let Err(error) = std::fs::write(file, bytes) {
        eprintln!("error: cannot write {file}: {error}");
        std::process::exit(1);
    }
}

fn write_weights(start: Start, games: u32, file: &str) {
    train(start, games, |played, right, weights| {
        println!("{played} games: names the winner of {:.1}% of the solved positions", 100.0 * right);
        save(file, weights);
    });
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<_> = arguments.iter().map(String::as_str).collect();
    match (&words[..], words.get(1).and_then(|count| count.parse().ok())) {
        (["learn", _, file], Some(games @ 1..)) => write_weights(Start::Nothing, games, file),
        (["refine", _, file], Some(games @ 1..)) => write_weights(Start::BuiltIn, games, file),
        (["book", _, file], Some(gib @ 1..=64)) => {
            let report = |solved: usize| {
                if solved.is_power_of_two() {
                    println!("openings solved: {solved}");
                }
            };
            save(file, &write_book((gib as usize) << 30, report));
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
