//! The arena's state-machine test, with the fuzzer choosing each call of its live games and their pooled matches.
#![no_main]

use dots_testkit::fastrand::Rng;
use testkit_contracts::arena::live_story::LiveStep;
use testkit_contracts::arena::story::{Step, Story};
use testkit_contracts::arena::{ALICE, BOB, DOTS, Fixture, live};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // From here, one call can start a game.
    let mut story = Story::new(Fixture::default());
    story.take(Step::Live(LiveStep::AddMatch(DOTS)));
    for player in [ALICE, BOB] {
        story.take(Step::Live(LiveStep::SetKey(player, 2 * player, 0, live::BUDGET)));
    }
    for choice in input.as_chunks().0.iter().take(60) {
        let step = story.random_mixed_step(&mut Rng::with_seed(u16::from_le_bytes(*choice).into()));
        story.take(step);
        story.assert_books_balance();
    }
});
