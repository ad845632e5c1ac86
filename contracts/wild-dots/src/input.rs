//! Reads an action that a caller sent.

use soroban_sdk::{Env, Symbol, TryFromVal, Val, Vec, symbol_short};
use wild_dots_interface::Action;

const CASES: [Symbol; 10] = [
    symbol_short!("Drifter"),
    symbol_short!("Judge"),
    symbol_short!("Sapper"),
    symbol_short!("Seal"),
    symbol_short!("Edge"),
    symbol_short!("Pass"),
    symbol_short!("Shield"),
    symbol_short!("Veto"),
    symbol_short!("Mine"),
    symbol_short!("Allow"),
];

/// The SDK has the host look up the case's name, and the host traps on one that is unknown. So that is checked first.
pub fn action(env: &Env, sent: Val) -> Option<Action> {
    let name = Vec::<Val>::try_from_val(env, &sent).ok()?.first()?;
    CASES.iter().find(|case| case.to_val().shallow_eq(&name))?;
    Action::try_from_val(env, &sent).ok()
}
