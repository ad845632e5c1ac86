//! A live game's calls on 6x6 dots, on a ledger that has aged 30 days. Every measured call runs on a fresh host.

use dots_interface::arena::REST_SECONDS;
use dots_rules::Grid;
use dots_testkit::fastrand::Rng;
use dots_testkit::{Build, Cost, DAY_SECONDS, preload_like};
use testkit_contracts::arena::live::{BUDGET, Round};
use testkit_contracts::arena::{ALICE, BOB, DOTS, Fixture, Terms};

use crate::report::{grouped, print_table};

const GRID_SIZE: u32 = 6;
const TERMS: Terms = Terms { grid_size: Some(GRID_SIZE), ..DOTS };

/// What each call cost.
pub struct Run {
    /// To a pool that has one already.
    pub add_match: Cost,
    /// A player's first, with a budget from their wallet.
    pub first_key: Cost,
    /// Thirty days later, from credit.
    pub later_key: Cost,
    /// The pair's first game of the day, which is rated.
    pub start: Cost,
    /// With a whole game's log.
    pub conclude: Cost,
    /// Ten minutes later, and unrated.
    pub start_rematch: Cost,
    pub conclude_resigned: Cost,
}

/// Makes the call, and leaves `f` on a fresh host after it.
fn measure<T>(f: &mut Fixture, call: impl Fn(&Fixture) -> T) -> (T, Cost) {
    let (rehearsal, measured) = (f.fork(), f.fork());
    call(&rehearsal);
    preload_like(&measured.env, &rehearsal.env);
    let answer = (call(&measured), Cost::of_last_call(&measured.env));
    *f = measured.fork();
    answer
}

fn whole_game() -> Vec<u8> {
    let mut log: Vec<u8> =
        (0..Grid::new(GRID_SIZE, GRID_SIZE).expect("a legal size").edge_count() as u8).collect();
    Rng::with_seed(1).shuffle(&mut log);
    log
}

/// In an arena where this many other pairs have each played a game, in a match of their own.
pub fn run(other_pairs: usize) -> Run {
    let mut f = Fixture::with(Build::Wasm, 2 + 2 * other_pairs as u32);
    for pair in 1..=other_pairs {
        f = f.fork();
        let players = [2 * pair, 2 * pair + 1];
        for player in players {
            f.try_set_key(player, player, 0, BUDGET).expect("a sound key");
        }
        let round = f.start_live(players, TERMS);
        f.try_conclude(&round, &f.finished(&round, &whole_game())).expect("a finished game");
    }
    let (table, add_match) = measure(&mut f, |f| f.add_match(TERMS));
    let ((), first_key) = measure(&mut f, |f| f.try_set_key(ALICE, ALICE, 0, BUDGET).expect("a sound key"));
    f.try_set_key(BOB, BOB, 0, BUDGET).expect("a sound key");
    f.wait(30 * DAY_SECONDS);

    let begin = |f: &mut Fixture, players| -> (Round, Cost) {
        let offer = f.offer(players, TERMS);
        measure(f, |f| f.try_start(offer, &table).expect("a free match"))
    };
    let (round, start) = begin(&mut f, [ALICE, BOB]);
    let finished = f.finished(&round, &whole_game());
    let ((), conclude) = measure(&mut f, |f| f.try_conclude(&round, &finished).expect("a finished game"));
    f.wait(REST_SECONDS);
    let (round, start_rematch) = begin(&mut f, [BOB, ALICE]);
    let resigned = f.resigned(&round, 0, 2);
    let ((), conclude_resigned) =
        measure(&mut f, |f| f.try_conclude(&round, &resigned).expect("a resignation"));
    let ((), later_key) = measure(&mut f, |f| f.try_set_key(ALICE, ALICE, 1, 0).expect("a sound key"));
    Run { add_match, first_key, later_key, start, conclude, start_rematch, conclude_resigned }
}

pub fn print() {
    let run = run(5);
    let rows = [
        ("add_match", run.add_match),
        ("set_key, a player's first", run.first_key),
        ("set_key, later", run.later_key),
        ("start", run.start),
        ("conclude, played out", run.conclude),
        ("start, a rematch", run.start_rematch),
        ("conclude, resigned and unrated", run.conclude_resigned),
    ]
    .map(|(name, cost)| {
        [name.to_owned()].into_iter().chain([cost.fee, cost.rent, cost.instructions].map(grouped)).collect()
    });
    print_table("Live games, 6x6 dots", &["Call", "Fee", "Of which rent", "Instructions"], &rows);
}
