//! The searches that take seconds. `make exhaustive` has the rest.

use dots_match::Seat;
use testkit_exhaustive::{Draw, Flaw, Scope, check};

const PLAIN: Scope = Scope::plain((2, 2), Seat::Zero);

#[test]
fn no_order_of_the_cheats_acts_harms_the_first_seat() {
    for scope in [Scope { lags: true, ..PLAIN }, PLAIN.on_released_code()] {
        let report = check(scope);
        assert_eq!(
            (report.counterexample, report.endings),
            (None, vec!["by the board", "called off", "on time"])
        );
    }
}

#[test]
fn a_draw_that_it_asks_for_is_no_trap() {
    let report = check(Scope { draw: Some(Draw::Asks(3)), ..PLAIN });
    assert_eq!((report.counterexample, report.endings.contains(&"drawn")), (None, true));
}

#[test]
fn each_shortcut_that_shows_on_one_square_has_its_counterexample() {
    for flaw in Flaw::ALL.iter().filter(|flaw| flaw.scope.dots == PLAIN.dots) {
        assert_eq!(
            check(flaw.scope).counterexample.map(|(violation, _)| violation),
            Some(flaw.harm),
            "{}",
            flaw.name
        );
    }
}
