//! A seeded state machine: the books always balance, and everybody can always leave.

use std::collections::HashSet;
use std::mem::discriminant;

use dots_testkit::fastrand::Rng;
use dots_testkit::{Build, signers};
use testkit_contracts::arena::live_story::LiveStep;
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
    let (live, budget) = (story.live.unsettled(player), story.live.budget(player));
    if open.is_empty() && playing.is_empty() && live.is_empty() && story.credits[player] + budget == 0 {
        return;
    }

    let mut story = story.fork();
    let me = story.f.players[player].clone();
    story.take(Step::SetFrozen(player, false));
    let mut due = story.f.wallet(player) + story.credits[player] + budget;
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
    for &game in &live {
        alone(&mut story, Step::Live(LiveStep::StartClock(game, player)));
    }
    story.take(Step::Wait(u64::from(MOVE_SECONDS) + 1));
    for &wager in &playing {
        alone(&mut story, Step::ClaimTimeout(wager));
        assert!(alone(&mut story, Step::Settle(wager)));
        due += story.share(wager, player);
    }
    for &game in &live {
        alone(&mut story, Step::Live(LiveStep::ClaimTimeout(game)));
        assert!(alone(&mut story, Step::Live(LiveStep::Settle(game))));
        let seat = usize::from(story.live.games[game].round.offer.players[1] == player);
        due += story.live_shares(game).unwrap()[seat];
    }
    alone(&mut story, Step::Live(LiveStep::RevokeKey(player)));
    alone(&mut story, Step::Withdraw(player));

    let account = story.f.arena.get_player(&me);
    assert_eq!((account.credit, account.open_challenges, account.unsettled_matches), (0, 0, 0));
    assert_eq!((story.f.wallet(player), story.f.live(player).games.len()), (due, 0));
}

fn assert_each_can_leave_alone(story: &Story) {
    (0..story.credits.len()).for_each(|player| assert_can_leave_alone(story, player));
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Challenges,
    /// Among some challenges, which share their credit.
    LiveGames,
}

fn run(focus: Focus, build: Build, seed: u64, players: u32, steps: u32, check: fn(&Story)) {
    let (mut story, mut random) = (Story::new(Fixture::with(build, players)), Rng::with_seed(seed));
    let (mut kinds_taken, mut live_kinds_taken) = (HashSet::new(), HashSet::new());
    for _ in 0..steps {
        let step = match focus {
            Focus::Challenges => story.random_step(&mut random),
            Focus::LiveGames => story.random_mixed_step(&mut random),
        };
        // Shown only if the test fails.
        println!("{step:?}");
        // A fresh host keeps each call quick.
        story = story.fork();
        if story.take(step) {
            match step {
                Step::Live(step) => live_kinds_taken.insert(discriminant(&step)),
                _ => kinds_taken.insert(discriminant(&step)),
            };
        }
        check(&story);
    }
    let kinds = if focus == Focus::Challenges { kinds_taken.len() } else { live_kinds_taken.len() };
    assert_eq!(kinds, 11, "every kind of step went through at least once");
}

#[test]
fn the_balance_is_always_open_stakes_plus_credits() {
    run(Focus::Challenges, Build::Native, 1, 24, 600, Story::assert_books_balance);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_books_balance_on_the_wasm() {
    run(Focus::Challenges, Build::Wasm, 2, 6, 200, Story::assert_books_balance);
    run(Focus::LiveGames, Build::Wasm, 5, 4, 300, Story::assert_books_balance);
}

#[test]
fn from_every_state_each_player_can_leave_alone() {
    run(Focus::Challenges, Build::Native, 3, 8, 150, assert_each_can_leave_alone);
}

#[test]
fn with_live_games_the_balance_also_covers_their_stakes_and_the_budgets() {
    run(Focus::LiveGames, Build::Native, 4, 5, 800, Story::assert_books_balance);
}

#[test]
fn from_every_state_of_live_games_each_player_can_leave_alone() {
    run(Focus::LiveGames, Build::Native, 5, 4, 300, assert_each_can_leave_alone);
}
