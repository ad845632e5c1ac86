//! Makes the Dots expert's two files: its network's weights, and its book. See docs/bots.md.

use std::process::ExitCode;

use dots_bots::dots::{train, write_book};

fn save(file: &str, bytes: &[u8]) {
    if let Err(error) = std::fs::write(file, bytes) {
        eprintln!("error: cannot write {file}: {error}");
        std::process::exit(1);
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let count = arguments.get(1).and_then(|count| count.parse().ok());
    match (&arguments[..], count) {
        ([what, _, file], Some(games @ 1..)) if what == "network" => {
            train(games, |played, right, weights| {
                println!("{played} games: names the winner of {:.1}% of the solved positions", 100.0 * right);
                save(file, weights);
            })
        }
        ([what, _, file], Some(gib @ 1..=64)) if what == "book" => {
            write_book((gib as usize) << 30, |links, book| {
                println!("solved down to {links} links: {} bytes", book.len());
                save(file, book);
            });
        }
        _ => {
            eprintln!(
                "usage: bots-train network GAMES FILE\n       bots-train book GIB FILE   (a table of 1 to 64 GiB)"
            );
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
