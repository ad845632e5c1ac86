//! Measures the bots and the solver against their targets. `scripts/bench-bots.sh` runs it.

mod connect_four;
mod experts;
mod five_by_five;
mod levels;
mod meter;
mod network;
mod rival;
mod seat;
mod solver;
mod wild_dots;

use std::process::ExitCode;

const USAGE: &str = "usage: bots-bench perfect | past-the-book | book | levels | pace | solver | exact | three-by-five \
    | four-by-four | five-by-five | network | wild-dots | seat | rival PROGRAM";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_met = match arguments.join(" ").as_str() {
        "perfect" => connect_four::perfect(),
        "past-the-book" => connect_four::hardest(),
        "book" => connect_four::book(),
        "levels" => levels::ladder(),
        "pace" => levels::pace(),
        "solver" => solver::against_the_plain_table(),
        "three-by-five" => solver::three_by_five(),
        "four-by-four" => solver::four_by_four(),
        "five-by-five" => five_by_five::check(),
        "exact" => experts::self_play(),
        "wild-dots" => wild_dots::balance(),
        "network" => network::exam(),
        "seat" => seat::serve().inspect_err(|error| eprintln!("error: {error}")).is_ok(),
        _ if arguments.len() == 2 && arguments[0] == "rival" => {
            rival::contest(&arguments[1]).inspect_err(|error| eprintln!("error: {error}")).unwrap_or(false)
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
