//! Who ends and settles a pooled match in which nothing is left to win, and when.

use dots_channel::{Closing, ClosingStep};
use dots_match::{Action, Seat, State};
use testkit_channel::START;
use testkit_channel::chain::start_clock;

use crate::table::Table;

/// For each seat, the first step and the seconds from `since` until it is due.
fn first_steps(chain: &State, holds_log: bool, since: u64) -> [Option<(ClosingStep, u64)>; 2] {
    Seat::BOTH.map(|seat| {
        let mut closing = Closing::new(seat, START);
        (0..4000).find_map(|waited| Some((closing.next(chain, holds_log, since + waited)?, waited)))
    })
}

#[test]
fn the_winner_settles_at_once_and_the_loser_if_they_have_not() {
    let mut table = Table::four(Seat::Zero, &[]);
    table.act(Seat::Zero, Action::Resign);
    let settle = |seconds| Some((ClosingStep::Settle, seconds));
    assert_eq!(first_steps(&table.state(), true, START), [settle(16), settle(0)]);
}

#[test]
fn an_overdue_match_is_claimed_whatever_its_result() {
    let claim = |seconds| Some((ClosingStep::Claim, seconds));
    let mut empty = Table::four(Seat::Zero, &[]);
    empty.send(&start_clock(Seat::One));
    assert_eq!(first_steps(&empty.state(), true, empty.state().deadline().unwrap()), [claim(1), claim(16)]);

    let mut lost = Table::four(Seat::Zero, &[3, 4]);
    lost.opponent_posts(&[3, 4]);
    assert_eq!(first_steps(&lost.state(), true, lost.state().deadline().unwrap()), [claim(61), claim(601)]);
}

#[test]
fn a_stopped_clock_is_left_to_the_seats_player_or_else_started_after_an_hour() {
    let open = Table::four(Seat::Zero, &[]).state();
    assert_eq!(first_steps(&open, true, START), [None; 2]);
    assert_eq!(first_steps(&open, false, START), [Some((ClosingStep::StartClock, 3601)); 2]);
}
