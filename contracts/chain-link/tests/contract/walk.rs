use dots_testkit::fastrand::Rng;
use testkit_contracts::chain_link::walk::{MOST_CALLS, walk};

#[test]
fn random_calls_never_trap_and_agree_with_the_rules() {
    let mut input = [0; 8 * MOST_CALLS];
    let accepted: usize = (0..20)
        .map(|seed| {
            Rng::with_seed(seed).fill(&mut input);
            walk(&input)
        })
        .sum();
    assert!((200..600).contains(&accepted), "{accepted} of 800 calls were accepted");
}
