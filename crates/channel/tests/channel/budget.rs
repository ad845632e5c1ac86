//! The watchtower's caps. A sample is never edited.

use dots_channel::{Budget, Caps};
use testkit_channel::START;

const DAY: u64 = 86_400;
const CAPS: Caps = Caps { matches: 2, per_day: 150, per_match: 100 };
/// Matches A and B are watched. Of today's 150, 100 went on A and 20 on B.
const VERSION_1: &str = include_str!("../../samples/budget-v1.json");

fn sample() -> Budget {
    Budget::open(CAPS, Some(VERSION_1)).unwrap()
}

fn watched(budget: &Budget) -> String {
    budget.matches().collect()
}

#[test]
fn a_version_1_budget_opens_whole() {
    let mut budget = Budget::open(CAPS, None).unwrap();
    for (address, stake, spent) in [("A", 10, 100), ("B", 5, 20)] {
        assert!(budget.watch(address, stake, START).unwrap() && budget.spend(address, spent, START));
    }
    assert_eq!((sample().to_text().as_str(), sample()), (VERSION_1.trim(), budget));
}

#[test]
fn nothing_is_spent_past_either_cap_and_only_a_later_day_renews_one() {
    let mut budget = sample();
    let left = |budget: &Budget, now| ["A", "B", "C"].map(|address| budget.left(address, now));
    assert!(!budget.spend("A", 1, START) && !budget.spend("B", 31, START) && !budget.spend("C", 0, START));
    assert_eq!(budget, sample());
    assert_eq!(
        [START, START - DAY, START + DAY].map(|now| left(&budget, now)),
        [[0, 30, 0], [0, 30, 0], [0, 80, 0]]
    );
    budget.forget("A");
    assert_eq!(left(&budget, START), [0, 30, 0]);
}

#[test]
fn matches_without_a_stake_leave_half_of_the_day_to_those_with_one() {
    let mut budget = Budget::open(CAPS, None).unwrap();
    assert!(budget.watch("Free", 0, START).unwrap() && budget.watch("Staked", 1, START).unwrap());
    assert!(!budget.spend("Free", 76, START) && budget.spend("Free", 75, START));
    budget.forget("Free");
    assert!(budget.watch("Free", 0, START).unwrap());
    assert_eq!([budget.left("Free", START), budget.left("Staked", START)], [0, 75]);
}

#[test]
fn a_refund_goes_back_to_the_day_that_paid() {
    let mut budget = sample();
    budget.refund("A", 40, START);
    assert_eq!([budget.left("A", START), budget.left("B", START)], [40, 70]);
    assert!(budget.spend("B", 80, START + DAY));
    budget.refund("A", 60, START);
    assert_eq!(budget.left("A", START + DAY), 70);
}

#[test]
fn at_the_cap_a_match_displaces_only_a_lower_stake_or_an_equal_and_old_one() {
    for (stake, later, kept) in [(4, 2 * DAY, "AB"), (5, DAY, "AB"), (5, DAY + 1, "AC"), (6, 0, "AC")] {
        let mut budget = sample();
        assert_eq!(
            (budget.watch("C", stake, START + later), watched(&budget)),
            (Ok(kept == "AC"), kept.into())
        );
    }
    let mut budget = sample();
    assert_eq!((budget.watch("A", 99, START + 1), &budget), (Ok(true), &sample()));
    assert_eq!(watched(&Budget::open(Caps { matches: 1, ..CAPS }, Some(VERSION_1)).unwrap()), "A");
}

#[test]
fn bad_caps_addresses_and_saves_are_refused() {
    assert!([0, 10_001].iter().all(|&matches| Budget::open(Caps { matches, ..CAPS }, None).is_err()));
    assert!(["a\"b", &"C".repeat(65)].iter().all(|address| sample().watch(address, 99, START).is_err()));
    for text in ["", "{}", &VERSION_1[..40], &VERSION_1.replace("\"version\":1", "\"version\":2")] {
        assert!(Budget::open(CAPS, Some(text)).is_err(), "{text}");
    }
}
