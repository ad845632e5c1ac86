//! Plays matches against the cheat on the pure referee. Usage: disputes [GAMES [FIRST_SEED]]

use std::process::ExitCode;

use testkit_channel::on_pure_chains;

fn main() -> ExitCode {
    let number = |at: usize, default: u64| std::env::args().nth(at).map_or(Ok(default), |text| text.parse());
    let (Ok(games), Ok(first)) = (number(1, 100_000), number(2, 0)) else {
        eprintln!("error: the games and the first seed are whole numbers");
        return ExitCode::FAILURE;
    };
    match on_pure_chains(first..first.saturating_add(games), &[]) {
        Ok(tally) => {
            println!(
                "No violation in {games} games from seed {first}. The games that took each path:\n{tally}"
            );
            ExitCode::SUCCESS
        }
        Err((seed, violation)) => {
            eprintln!("error: seed {seed}: {violation:?}");
            ExitCode::FAILURE
        }
    }
}
