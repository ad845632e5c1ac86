//! The table's state-machine test, with the fuzzer choosing the game, its terms and each call.
#![no_main]

use testkit_contracts::table::GAMES;
use testkit_contracts::table::walk::Walk;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [game, terms, calls @ ..] = input else { return };
    let game = GAMES[usize::from(game % 2)];
    let mut walk = Walk::new(dots_testkit::Build::Native, game, u64::from(*terms));
    for call in calls.as_chunks().0.iter().take(100) {
        let _ = walk.step(u16::from_le_bytes(*call).into());
    }
});
