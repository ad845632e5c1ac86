//! The watchtower, with both players away.

use dots_channel::{Purpose, Tower};
use dots_match::{Action, Ending, Finish, OfferKind, Seat};
use testkit_channel::START;
use testkit_channel::chain::start_clock;
use testkit_channel::pen::Note;

use crate::table::{FOUR, Table};

const WON: Option<Ending> = Some(Ending::Played(Finish::Won(Seat::Zero)));

fn hearing(log: &[u8]) -> (Table, Tower) {
    let table = Table::four(Seat::Zero, &[]);
    let mut tower = Tower::new(table.state(), START);
    assert!(tower.hear(&table.sealed(&table.note(log)), START));
    (table, tower)
}

/// The seconds until it sends something from a stranger's account, and what that is.
fn await_tower(table: &mut Table, tower: &mut Tower) -> Option<(u64, Purpose)> {
    (0..400).find_map(|waited| {
        table.now += u64::from(waited > 0);
        tower.read(table.state(), table.is_overdue(), table.now);
        let due = tower.next(table.now)?;
        table.send(&due.call(&"70".repeat(32)).unwrap());
        if due.purpose() == Purpose::Post {
            tower.posted();
        }
        tower.read(table.state(), false, table.now);
        Some((waited, due.purpose()))
    })
}

#[test]
fn a_winner_who_is_away_is_paid_though_the_loser_posts_an_old_log() {
    let (mut table, mut tower) = hearing(&FOUR);
    assert_eq!(await_tower(&mut table, &mut tower), None);
    table.opponent_posts(&FOUR[..6]);
    assert_eq!(await_tower(&mut table, &mut tower), Some((225, Purpose::Post)));
    assert!(!tower.is_over() && !tower.is_done());
    assert_eq!(await_tower(&mut table, &mut tower), Some((75 + 31, Purpose::Claim)));
    assert_eq!((table.state().ending, tower.is_over(), tower.is_done()), (WON, true, true));
}

#[test]
fn it_posts_only_what_changes_the_result_and_leaves_four_ledgers_for_that() {
    let (mut table, mut tower) = hearing(&FOUR);
    table.opponent_posts(&FOUR[..3]);
    for _ in 0..290 {
        table.now += 1;
        tower.read(table.state(), false, table.now);
        assert_eq!(tower.next(table.now), None);
    }
    table.opponent_posts(&FOUR[..4]);
    assert_eq!(await_tower(&mut table, &mut tower), Some((40, Purpose::Post)));
}

#[test]
fn with_a_stake_it_answers_the_first_stale_log_within_the_window_whatever_its_result() {
    let (mut table, tower) = hearing(&FOUR);
    table.opponent_posts(&FOUR[..3]);
    assert_eq!(await_tower(&mut table, &mut tower.with_stake()), Some((225, Purpose::Post)));
}

#[test]
fn two_seats_cannot_have_it_post_turn_after_turn() {
    let (mut table, mut tower) = hearing(&FOUR[..2]);
    table.send(&start_clock(Seat::One));
    let sent = [2, 3, 4, 5].map(|moves| {
        assert!(tower.hear(&table.sealed(&table.note(&FOUR[..moves])), table.now));
        await_tower(&mut table, &mut tower).map(|(_, purpose)| purpose)
    });
    assert_eq!(sent, [Some(Purpose::Post), Some(Purpose::Post), Some(Purpose::Post), None]);
}

#[test]
fn it_saves_a_game_from_being_called_off_and_calls_none_off() {
    for (log, sent) in [(&FOUR[..3], Some((225, Purpose::Post))), (&FOUR[..1], None)] {
        let (mut table, mut tower) = hearing(log);
        table.send(&start_clock(Seat::One));
        assert_eq!((await_tower(&mut table, &mut tower), tower.is_done()), (sent, sent.is_none()));
    }
}

#[test]
fn it_finishes_after_a_grace_also_from_its_saved_proof() {
    let (mut table, mut tower) = hearing(&FOUR);
    let endorsed =
        |seat| Note { sender: Seat::One, endorsement: Some(table.sign(seat, &FOUR)), ..table.note(&FOUR) };
    for note in [endorsed(Seat::Zero), endorsed(Seat::One), table.note(&FOUR[..2])] {
        tower.hear(&table.sealed(&note), START);
    }
    let mut restarted = Tower::new(table.state(), START);
    assert!(restarted.hear(tower.proof().unwrap(), START) && !restarted.hear(b"junk", START));
    assert_eq!(
        (await_tower(&mut table, &mut restarted), table.state().ending),
        (Some((31, Purpose::Finish)), WON)
    );
}

#[test]
fn it_claims_no_result_that_it_knows_to_be_wrong() {
    let (mut table, mut tower) = hearing(&FOUR);
    table.opponent_posts(&FOUR[..6]);
    table.wait(301);
    assert_eq!((await_tower(&mut table, &mut tower), tower.is_done()), (None, true));
}

#[test]
fn it_does_not_claim_against_a_seat_that_agreed_to_a_draw() {
    let log = &FOUR[..3];
    for (asks_draw, agrees_draw, offers, claims) in [
        (true, true, false, false),
        (true, false, true, false),
        (false, true, true, true),
        (true, false, false, true),
    ] {
        let (mut table, mut tower) = hearing(log);
        for note in [
            Note { asks_draw, ..table.note(log) },
            Note { sender: Seat::One, agrees_draw, ..table.note(log) },
        ] {
            tower.hear(&table.sealed(&note), START);
        }
        table.opponent_posts(log);
        if offers {
            table.opponent(Action::Offer(OfferKind::Draw));
        }
        assert_eq!(await_tower(&mut table, &mut tower), claims.then_some((331, Purpose::Claim)));
    }
}

#[test]
fn a_pooled_matchs_clock_is_started_after_its_hour_unless_turns_keep_coming() {
    let (table, tower) = hearing(&FOUR[..2]);
    let (abandoned_at, due) = (START + 3_600, |tower: &Tower, now| tower.next(now).map(|due| due.purpose()));
    assert_eq!(due(&tower, abandoned_at), None);
    let mut tower = tower.pooled(Some(abandoned_at));
    assert_eq!(
        [abandoned_at - 1, abandoned_at].map(|now| due(&tower, now)),
        [None, Some(Purpose::StartClock)]
    );
    assert!(tower.hear(&table.sealed(&table.note(&FOUR[..3])), abandoned_at));
    assert_eq!([600, 601].map(|later| due(&tower, abandoned_at + later)), [None, Some(Purpose::StartClock)]);
}

#[test]
fn a_pooled_match_is_called_off_at_once_and_a_wrong_result_is_claimed_after_an_hour() {
    let mut table = Table::four(Seat::Zero, &[]);
    let mut tower = Tower::new(table.state(), START).pooled(None);
    table.send(&start_clock(Seat::One));
    assert_eq!(await_tower(&mut table, &mut tower), Some((331, Purpose::Claim)));
    assert_eq!(table.state().ending, Some(Ending::Aborted));

    let (mut table, tower) = hearing(&FOUR);
    let mut tower = tower.pooled(None);
    table.opponent_posts(&FOUR[..6]);
    table.wait(301);
    assert_eq!((await_tower(&mut table, &mut tower), tower.is_done()), (None, false));
    table.wait(3_000);
    assert_eq!(await_tower(&mut table, &mut tower), Some((201, Purpose::Claim)));
}
