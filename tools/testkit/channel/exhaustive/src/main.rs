//! Searches every scope, and finds each flaw's counterexample. Usage: exhaustive [PART_OF_A_NAME]

use std::process::ExitCode;

use testkit_exhaustive::{Flaw, Report, Scope, check};

fn main() -> ExitCode {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let scopes = Scope::all().into_iter().map(|scope| (scope.to_string(), scope, None));
    let flaws =
        Flaw::ALL.iter().map(|flaw| (format!("shortcut: {}", flaw.name), flaw.scope, Some(flaw.harm)));
    let searches: Vec<_> = scopes.chain(flaws).filter(|(name, ..)| name.contains(&wanted)).collect();
    if searches.is_empty() {
        eprintln!("error: no search has {wanted:?} in its name");
        return ExitCode::FAILURE;
    }
    for (name, scope, harm) in searches {
        let Report { states, counterexample, endings } = check(scope);
        match &counterexample {
            Some((violation, steps)) => {
                println!("{states:>9} {name}: {violation:?} after\n\t\t{}", steps.join("\n\t\t"))
            }
            None => println!("{states:>9} {name}: no violation; ends {}", endings.join(", ")),
        }
        if counterexample.map(|(violation, _)| violation) != harm {
            eprintln!("error: {name}: expected {harm:?}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
