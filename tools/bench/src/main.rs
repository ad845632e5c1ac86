//! Prints every section of the benchmark, or only those named.

use std::process::ExitCode;

const SECTIONS: &[(&str, fn())] = &[
    ("games", dots_bench::games::print),
    ("wild-dots", dots_bench::wild_dots::print),
    ("channel", dots_bench::channel::print),
    ("arena", dots_bench::arena::print),
    ("live", dots_bench::live::print),
    ("chain-link", dots_bench::chain_link::print),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: no section {unknown:?}; there are: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, print) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            print();
        }
    }
    ExitCode::SUCCESS
}
