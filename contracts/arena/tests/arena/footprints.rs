//! A call that was simulated before other people's calls landed must still fit what it declared.

use std::collections::BTreeSet;
use std::rc::Rc;

use dots_testkit::fastrand::Rng;
use dots_testkit::{Build, Cost, DAY_SECONDS, preload_like};
use soroban_sdk::xdr::LedgerKey;
use soroban_sdk::{Bytes, BytesN};
use testkit_contracts::arena::live_story::LiveStep;
use testkit_contracts::arena::story::{Step, Story};
use testkit_contracts::arena::*;

struct Usage {
    keys: BTreeSet<Rc<LedgerKey>>,
    written_entries: u32,
    cost: Cost,
}

/// None if the call is refused.
fn simulate(story: &Story, step: Step) -> Option<Usage> {
    let (mut rehearsal, mut story) = (story.fork(), story.fork());
    rehearsal.take(step);
    preload_like(&story.f.env, &rehearsal.f.env);
    story.take(step).then(|| {
        let env = &story.f.env;
        Usage {
            keys: env.host().get_stored_entries().unwrap().into_iter().map(|(key, _)| key).collect(),
            written_entries: env.cost_estimate().resources().write_entries,
            cost: Cost::of_last_call(env),
        }
    })
}

/// Gives false if the call is refused either time.
fn still_fits(story: &mut Story, step: Step, meanwhile: &[Step]) -> bool {
    let Some(declared) = simulate(story, step) else { return false };
    for &other in meanwhile {
        story.take(other);
    }
    story.take(Step::Wait(30));
    let Some(used) = simulate(story, step) else { return false };

    assert_fits(&declared, &used, &format!("{step:?} after {meanwhile:?}"));
    story.take(step)
}

/// By the margins that the RPC's simulation leaves.
fn assert_fits(declared: &Usage, used: &Usage, call: &str) {
    let context = format!("{call}: {:?}, then {:?}", declared.cost, used.cost);
    let instruction_margin = (declared.cost.instructions * 4 / 100).max(50_000);
    assert!(used.keys.is_subset(&declared.keys), "{context}");
    assert!(used.written_entries <= declared.written_entries, "{context}");
    assert!(used.cost.write_bytes <= declared.cost.write_bytes, "{context}");
    assert!(used.cost.instructions <= declared.cost.instructions + instruction_margin, "{context}");
    assert!(used.cost.event_bytes <= declared.cost.event_bytes, "{context}");
    assert!(used.cost.rent <= declared.cost.rent * 115 / 100, "{context}");
}

fn random_calls_fit(build: Build, rounds: u32) {
    let (mut story, mut random) = (Story::new(Fixture::with(build, 14)), Rng::with_seed(4));
    let mut checked = [0; 5];
    for _ in 0..rounds {
        story = story.fork();
        let step = story.random_step(&mut random);
        let kind = match step {
            Step::Challenge(..) => 0,
            Step::Accept(..) => 1,
            Step::Cancel(_) => 2,
            Step::Settle(_) => 3,
            Step::Withdraw(_) => 4,
            _ => {
                story.take(step);
                continue;
            }
        };
        // An account has one transaction in flight, so a creator never races their own challenge.
        let may_intervene = |other: &Step| match (step, *other) {
            (Step::Challenge(creator, _), Step::Challenge(another, _)) => creator != another,
            (_, other) => !matches!(other, Step::Wait(_)),
        };
        let meanwhile: Vec<Step> =
            (0..4).map(|_| story.random_step(&mut random)).filter(may_intervene).collect();
        checked[kind] += u32::from(still_fits(&mut story, step, &meanwhile));
    }
    assert!(checked.iter().all(|&count| count >= 3), "too few calls were compared: {checked:?}");
}

#[test]
fn calls_fit_their_simulation_whatever_lands_first() {
    random_calls_fit(Build::Native, 300);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn calls_fit_their_simulation_on_the_wasm() {
    random_calls_fit(Build::Wasm, 200);
}

#[test]
fn an_acceptance_fits_whether_or_not_it_turns_out_rated() {
    let mut story = Story::new(Fixture::default());
    let lasting = Terms { expires_in: i64::MAX, ..DOTS };
    for creator in [ALICE, BOB, ALICE] {
        story.take(Step::Challenge(creator, lasting));
    }
    let is_rated = |story: &Story, wager| story.f.arena.get_match(&story.address(wager)).rated;
    assert!(still_fits(&mut story, Step::Accept(BOB, 0), &[Step::Accept(ALICE, 1)]));
    assert!(!is_rated(&story, 0));

    story.take(Step::Wait(DAY_SECONDS - 40));
    assert!(still_fits(&mut story, Step::Accept(BOB, 2), &[]));
    assert!(is_rated(&story, 2));
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn a_settlement_fits_when_the_top_lists_fill_up_meanwhile() {
    let mut story = Story::new(Fixture::with(Build::Wasm, 14));
    for wager in 0..7 {
        story.take(Step::Challenge(2 * wager, DOTS));
        story.take(Step::Accept(2 * wager + 1, wager));
        story.take(Step::Play { wager, moves: 12 });
    }
    let others: Vec<Step> = (1..7).map(Step::Settle).collect();
    assert!(still_fits(&mut story, Step::Settle(0), &others));
}

/// Four players with keys, two matches, and Alice's game against Bob in the first.
fn live_story(build: Build) -> Story {
    let mut story = Story::new(Fixture::with(build, 4));
    for player in 0..4 {
        story.take(Step::Live(LiveStep::SetKey(player, player, 0, live::BUDGET)));
    }
    let add = Step::Live(LiveStep::AddMatch(DOTS));
    assert!(story.take(add) && story.take(add) && story.take(start(&story, [ALICE, BOB], 0)));
    story.take(Step::Wait(5));
    story
}

fn start(story: &Story, players: [usize; 2], table: usize) -> Step {
    Step::Live(LiveStep::Start(story.f.offer(players, DOTS), table))
}

fn live_calls_fit(build: Build) {
    let [finish, resign, post, draw] =
        [LiveStep::Finish(0), LiveStep::Resign(0, 0, 0), LiveStep::Post(0), LiveStep::AgreeDraw(0)]
            .map(Step::Live);
    let rekey = Step::Live(LiveStep::SetKey(ALICE, 9, 0, 1));
    for (step, meanwhile) in
        [(finish, post), (finish, draw), (finish, rekey), (resign, draw), (rekey, finish)]
    {
        assert!(still_fits(&mut live_story(build), step, &[meanwhile]));
    }
    for players in [[ALICE, CAROL], [BOB, ALICE]] {
        let mut story = live_story(build);
        let step = start(&story, players, 1);
        assert!(still_fits(&mut story, step, &[finish]));
    }

    // The game is finished in the match itself, so the chains count after all.
    let story = live_story(build);
    let (declared, round) = (simulate(&story, resign).unwrap(), &story.live.games[0].round);
    let (env, signed) = (&story.f.env, story.f.finished(round, round.winning_log()));
    let [one, two] = signed.signatures.map(|signature| BytesN::from_array(env, &signature));
    story.f.channel(round).finish_channel(&Bytes::from_slice(env, &signed.log), &one, &two);
    assert_fits(&declared, &simulate(&story, resign).unwrap(), "a resignation after a finish");
}

#[test]
fn live_calls_fit_their_simulation_whatever_lands_first() {
    live_calls_fit(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn live_calls_fit_their_simulation_on_the_wasm() {
    live_calls_fit(Build::Wasm);
}
