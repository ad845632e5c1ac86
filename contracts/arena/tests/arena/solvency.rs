//! A seeded state machine: the books always balance, and everybody can always leave.

use std::collections::HashSet;
use std::mem::discriminant;

use dots_testkit::fastrand::Rng;
use dots_testkit::{Build, signers};
use testkit_contracts::arena::story::{Phase, Step, Story};
use testkit_contracts::arena::*;

/// On a fork, one player takes out all that is theirs. Nobody else signs, and nobody resigns.
fn assert_can_leave_alone(story: &Story, player: usize) {
    let wagers = 0..story.wagers.len();
    let created = |wager: usize| story.wagers[wager].creator == player;
    let open: Vec<usize> =
        wagers.clone().filter(|&wager| created(wager) && story.wagers[wager].phase == Phase::Open).collect();
    let playing: Vec<usize> = wagers
        .filter(|&wager| story.opponent(wager).is_some_and(|opponent| opponent == player || created(wager)))
        .collect();
    if open.is_empty() && playing.is_empty() && story.credits[player] == 0 {
        return;
    }

    let mut story = story.fork();
    let me = story.f.players[player].clone();
    story.take(Step::SetFrozen(player, false));
    let mut due = story.f.wallet(player) + story.credits[player];
    let alone = |story: &mut Story, step: Step| {
        let taken = story.take(step);
        assert!(signers(&story.f.env).iter().all(|signer| *signer == me));
        taken
    };
    for &wager in &open {
        assert!(alone(&mut story, Step::Cancel(wager)));
        due += story.wagers[wager].terms.stake;
    }
    for &wager in &playing {
        while story.turn(wager) == me && alone(&mut story, Step::Play { wager, moves: 1 }) {}
    }
    story.take(Step::Wait(u64::from(MOVE_SECONDS) + 1));
    for &wager in &playing {
        alone(&mut story, Step::ClaimTimeout(wager));
        assert!(alone(&mut story, Step::Settle(wager)));
        due += story.share(wager, player);
    }
    alone(&mut story, Step::Withdraw(player));

    let account = story.f.arena.get_player(&me);
    assert_eq!((account.credit, account.open_challenges, account.unsettled_matches), (0, 0, 0));
    assert_eq!(story.f.wallet(player), due);
}

fn run(build: Build, seed: u64, players: u32, steps: u32, check: fn(&Story)) {
    let (mut story, mut random) = (Story::new(Fixture::with(build, players)), Rng::with_seed(seed));
    let mut kinds_taken = HashSet::new();
    for _ in 0..steps {
        let step = story.random_step(&mut random);
        // Shown only if the test fails.
        println!("{step:?}");
        // A fresh host keeps each call quick.
        story = story.fork();
        if story.take(step) {
            kinds_taken.insert(discriminant(&step));
        }
        check(&story);
    }
    assert_eq!(kinds_taken.len(), 11, "every kind of step went through at least once");
}

#[test]
fn the_balance_is_always_open_stakes_plus_credits() {
    run(Build::Native, 1, 24, 600, Story::assert_books_balance);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_books_balance_on_the_wasm() {
    run(Build::Wasm, 2, 6, 200, Story::assert_books_balance);
}

#[test]
fn from_every_state_each_player_can_leave_alone() {
    run(Build::Native, 3, 8, 150, |story| {
        (0..story.credits.len()).for_each(|player| assert_can_leave_alone(story, player));
    });
}
