//! The clock for the whole game: in a local match, and between two devices.

use dots_match::Seat::{One, Zero};
use dots_match::Viewer::Referee;
use dots_match::{
    Action, Board, Clock, Ending, LAG_MS, LocalMatch, OfferKind, Refusal, Result, State, TimeControl,
    notation,
};

use crate::{board, dots, four};

/// A minute each, and two seconds a turn.
fn control() -> TimeControl {
    TimeControl::new(None, Some(60), Some(2)).unwrap().unwrap()
}

fn state(local: &LocalMatch) -> State {
    local.state_at_ms(Referee, 0).unwrap()
}

fn left(local: &LocalMatch) -> [u32; 2] {
    state(local).ruling.unwrap().clock.unwrap().left_ms
}

fn play(local: &mut LocalMatch, turn: &str, now_ms: u64) -> Result<()> {
    let moves = notation::moves(turn, &state(local).board).unwrap();
    local.act_at_ms(local.turn(), &Action::Play(moves), None, now_ms)
}

/// Both have moved, at 0.
fn started(empty: Board, turns: [&str; 2]) -> LocalMatch {
    let mut local = LocalMatch::timed(empty, control(), false, 0).unwrap();
    turns.into_iter().for_each(|turn| play(&mut local, turn, 0).unwrap());
    local
}

#[test]
fn a_control_has_one_kind_of_clock_within_its_limits() {
    let is_allowed = |each, whole, increment| TimeControl::new(each, whole, increment).is_ok();
    assert!(is_allowed(None, Some(15), None) && is_allowed(None, Some(10_800), Some(180)));
    assert_eq!(TimeControl::new(None, None, Some(0)), Ok(None));
    assert_eq!(TimeControl::new(Some(29), None, None), Err(Refusal::InvalidClock.into()));
    for (each, whole, increment) in [
        (None, Some(14), None),
        (None, Some(10_801), None),
        (None, Some(60), Some(181)),
        (Some(30), Some(60), None),
        (Some(30), None, Some(1)),
        (None, None, Some(1)),
    ] {
        assert!(!is_allowed(each, whole, increment), "{each:?} {whole:?} {increment:?}");
    }
}

#[test]
fn first_moves_are_free_and_a_missing_one_calls_the_game_off() {
    let mut local = LocalMatch::timed(four(&[]), control(), false, 0).unwrap();
    play(&mut local, "a", 500_000).unwrap();
    assert_eq!((left(&local), state(&local).deadline()), ([60_000; 2], Some(530)));
    assert_eq!(local.act_at_ms(Zero, &Action::ClaimTimeout, None, 530_000), Err(Refusal::TooEarly.into()));
    local.act_at_ms(Zero, &Action::ClaimTimeout, None, 530_001).unwrap();
    assert_eq!(state(&local).ending, Some(Ending::Aborted));
}

#[test]
fn a_turn_earns_one_increment_however_many_captures_it_has() {
    let mut local = started(dots(&[]), ["A1r", "A1d"]);
    play(&mut local, "A2r", 1500).unwrap();
    play(&mut local, "B1d", 4500).unwrap();
    assert_eq!((left(&local), local.turn()), ([60_500, 57_000], One));
    play(&mut local, "C1r", 5000).unwrap();
    assert_eq!(left(&local), [60_500, 58_500]);
}

#[test]
fn the_flag_falls_after_the_last_millisecond_and_a_rematch_starts_afresh() {
    let mut local = started(four(&[]), ["a", "b"]);
    assert!(play(&mut local.clone(), "a", 60_000).is_ok());
    assert_eq!(play(&mut local, "a", 60_001), Err(Refusal::TooLate.into()));
    let draw = Action::Offer(OfferKind::Draw);
    assert_eq!(local.act_at_ms(Zero, &draw, None, 60_001), Err(Refusal::TooLate.into()));
    local.act_at_ms(One, &Action::ClaimTimeout, None, 60_001).unwrap();
    assert_eq!((state(&local).ending, left(&local)), (Some(Ending::Timeout { winner: One }), [0, 60_000]));

    for seat in [Zero, One] {
        local.act_at_ms(seat, &Action::Offer(OfferKind::Rematch), None, 90_000).unwrap();
    }
    assert_eq!((left(&local), local.turn(), state(&local).deadline()), ([60_000; 2], One, Some(120)));
}

#[test]
fn an_offer_does_not_stop_the_clock_and_a_takeback_returns_no_time() {
    let mut local = started(four(&[]), ["a", "b"]);
    play(&mut local, "c", 10_000).unwrap();
    local.act_at_ms(Zero, &Action::Offer(OfferKind::Takeback), None, 12_000).unwrap();
    local.act_at_ms(One, &Action::Accept(OfferKind::Takeback), None, 15_000).unwrap();
    assert_eq!((left(&local), state(&local).deadline()), ([52_000, 55_000], Some(67)));
}

#[test]
fn in_random_games_every_millisecond_is_charged_once_and_survives_a_save() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut local = started(board("dots", Some("4"), &[]), ["A1r", "A1d"]);
        let (mut now_ms, mut expected) = (0, [60_000; 2]);
        while state(&local).ending.is_none() {
            let (seat, spent) = (local.turn(), random.u32(..9000));
            now_ms += u64::from(spent);
            let next = Action::Play(vec![random.choice(state(&local).board.legal_moves()).unwrap()]);
            if spent > expected[seat.index()] {
                assert_eq!(local.act_at_ms(seat, &next, None, now_ms), Err(Refusal::TooLate.into()));
                break;
            }
            local.act_at_ms(seat, &next, None, now_ms).unwrap();
            expected[seat.index()] = expected[seat.index()] - spent + 2000 * u32::from(local.turn() != seat);
            let reopened = LocalMatch::reopen(state(&local).board, &local.packed_referee()).unwrap();
            local = reopened.with_clock(&local.clock().unwrap().pack()).unwrap();
            assert_eq!(left(&local), expected, "seed {seed}");
        }
    }
}

#[test]
fn a_movers_word_is_taken_within_the_lag_and_the_rest_is_charged() {
    let (before, after) = (four(&["a", "b"]).standing(), four(&["a", "b", "c"]).standing());
    let heard = |said_ms, listened_ms| {
        let (mut theirs, mut own) = (Clock::new(control(), 0), Clock::new(control(), 0));
        theirs.moved(before, after, said_ms);
        own.heard(before, after, &theirs, listened_ms, 20_000);
        own.left_ms()
    };
    assert_eq!(heard(5000, 5000 + LAG_MS), [57_000, 60_000]);
    assert_eq!(heard(0, 20_000), [44_000, 60_000]);
    assert_eq!(heard(5000, 0), [57_000, 60_000]);
}

#[test]
fn a_mover_can_neither_add_to_its_time_nor_charge_more_than_has_gone_unowned() {
    let (before, after) = (four(&["a", "b"]).standing(), four(&["a", "b", "c"]).standing());
    let mut packed = Clock::new(control(), 0).pack();
    packed[12..20].copy_from_slice(&[255, 255, 255, 255, 0, 0, 0, 0]);
    let mut own = Clock::new(control(), 0);
    own.heard(before, after, &Clock::unpack(&packed).unwrap(), 700, 700);
    assert_eq!(own.left_ms(), [62_000, 59_300]);
}

#[test]
fn a_packed_clock_of_the_wrong_length_or_out_of_range_is_refused() {
    let packed = Clock::new(control(), u64::MAX - 7).pack();
    assert_eq!(Clock::unpack(&packed).map(|clock| clock.since_ms()), Some(u64::MAX - 7));
    assert_eq!([&packed[1..], &[0; 32], &[255; 32]].map(Clock::unpack), [None; 3]);
}
