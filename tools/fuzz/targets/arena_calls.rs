//! The arena's state-machine test, with the fuzzer choosing each call of its challenges.
#![no_main]

use dots_testkit::fastrand::Rng;
use testkit_contracts::arena::Fixture;
use testkit_contracts::arena::story::Story;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut story = Story::new(Fixture::default());
    for choice in input.as_chunks().0.iter().take(60) {
        let step = story.random_step(&mut Rng::with_seed(u16::from_le_bytes(*choice).into()));
        story.take(step);
        story.assert_books_balance();
    }
});
