//! Trains the Dots expert's network, and writes its weights. See docs/bots.md.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (Some(Ok(games @ 1..)), [_, file]) = (arguments.first().map(|games| games.parse()), &arguments[..])
    else {
        eprintln!("usage: bots-train GAMES FILE");
        return ExitCode::from(2);
    };
    dots_bots::dots::train(games, |played, right, weights| {
        println!("{played} games: names the winner of {:.1}% of the solved positions", 100.0 * right);
        if let Err(error) = std::fs::write(file, weights) {
            eprintln!("error: cannot write {file}: {error}");
            std::process::exit(1);
        }
    });
    ExitCode::SUCCESS
}
