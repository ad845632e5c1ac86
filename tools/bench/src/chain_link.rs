//! Chain Link, played by its hints. The player is the transaction's source.

use chain_link_rules::presets;
use dots_interface::chain_link::Puzzle;
use dots_testkit::{Build, Cost, DAY_SECONDS, advance, use_as_source};
use soroban_sdk::Address;
use testkit_contracts::chain_link::{Fixture, game_of};

use crate::report::{grouped, print_table};

pub const DAYS: u32 = 7;
pub const CLIMB_MOVES: u32 = 100;

/// One player's calls, in order.
pub struct Runs {
    pub first_start: Cost,
    pub level_links: Vec<Cost>,
    pub later_start: Cost,
    pub climb_links: Vec<Cost>,
}

/// A whole run on each of [`DAYS`] days.
pub struct Dailies {
    pub first_of_the_day: Vec<Cost>,
    pub later: Vec<Cost>,
}

fn metered<T>(player: &Address, call: impl FnOnce() -> T) -> (T, Cost) {
    use_as_source(player.env(), player);
    (call(), Cost::of_last_call(player.env()))
}

pub fn runs() -> Runs {
    let fixture = Fixture::new(Build::Wasm);
    let Fixture { client, alice, .. } = &fixture;
    let play = |puzzle: Puzzle| {
        let (run, start) = metered(alice, || client.start(alice, &puzzle));
        let paths = fixture.follow_hints(&mut game_of(&run), CLIMB_MOVES);
        (start, paths.iter().map(|path| metered(alice, || client.link(alice, &path)).1).collect())
    };
    let (first_start, level_links) = play(Puzzle::Level(1));
    let (later_start, climb_links) = play(Puzzle::Numbers);
    Runs { first_start, level_links, later_start, climb_links }
}

pub fn dailies() -> Dailies {
    let fixture = Fixture::new(Build::Wasm);
    let (Fixture { env, client, alice }, bob) = (&fixture, fixture.player(1));
    let submit_both = |_| {
        advance(env, DAY_SECONDS);
        let day = client.get_day();
        let (paths, _) = fixture.daily_paths(day, presets::DAILY_MOVES);
        let submit = |player| {
            let (summary, cost) = metered(player, || client.submit_daily(player, &day, &paths));
            assert_eq!(summary.moves, presets::DAILY_MOVES);
            cost
        };
        (submit(alice), submit(&bob))
    };
    let (first_of_the_day, later) = (0..DAYS).map(submit_both).unzip();
    Dailies { first_of_the_day, later }
}

pub fn print() {
    let (runs, dailies) = (runs(), dailies());
    let calls: [(&str, &[Cost]); 6] = [
        ("`start`, a player's first", &[runs.first_start]),
        ("`start`, later", &[runs.later_start]),
        ("`link`, level 1", &runs.level_links),
        ("`link`, numbers", &runs.climb_links),
        ("`submit_daily`, 20 moves, the day's first", &dailies.first_of_the_day),
        ("`submit_daily`, 20 moves, later", &dailies.later),
    ];
    let rows = calls.map(|(name, costs)| {
        let mean = Cost::mean(costs);
        let most = |field: fn(&Cost) -> i64| costs.iter().map(field).max().unwrap_or(0);
        let figures = [
            costs.len() as i64,
            mean.instructions,
            most(|cost| cost.instructions),
            most(|cost| cost.write_bytes),
            mean.fee,
        ];
        [name.to_string()].into_iter().chain(figures.map(grouped)).collect()
    });
    let header = ["Call", "Calls", "Mean instructions", "Most instructions", "Most entry bytes", "Mean fee"];
    print_table("Chain Link (fees in stroops)", &header, &rows);
}
