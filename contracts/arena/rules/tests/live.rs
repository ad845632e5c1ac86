use arena_rules::{
    DAY_LEDGERS, LiveAccount, LiveRefusal, LiveSeat, LiveTerms, MAX_KEY_SECONDS, REST_SECONDS,
    key_lifetime_ledgers, live_game_ledgers,
};
use dots_rules::Grid;

const NOW: u64 = 1_000;

fn seat(number: u8, starts: u32) -> LiveSeat {
    LiveSeat { player: [number; 33], key: [number + 10; 32], starts: starts.into() }
}

fn terms(stake: i128, move_seconds: u32, game_seconds: u32, increment_seconds: u32) -> LiveTerms {
    LiveTerms {
        seats: [seat(1, 7), seat(2, 8)],
        board: 6,
        stake: stake.into(),
        move_seconds: move_seconds.into(),
        game_seconds: game_seconds.into(),
        increment_seconds: increment_seconds.into(),
        expires_at: NOW.into(),
    }
}

fn account(budget: i128) -> LiveAccount {
    let mut account = LiveAccount::EMPTY;
    assert_eq!(account.set_key([11; 32], NOW, budget), 0);
    account
}

#[test]
fn the_signed_bytes_are_fixed() {
    let fields: [&[u8]; 13] = [
        b"dots-live-terms-v1\0",
        &[3; 32],
        &[4; 32],
        &[1; 33],
        &[11; 32],
        &[7, 0, 0, 0],
        &[2; 33],
        &[12; 32],
        &[8, 0, 0, 0],
        &[6],
        &5_i128.to_le_bytes(),
        &[30, 0, 0, 0, 180, 0, 0, 0, 2, 0, 0, 0],
        &NOW.to_le_bytes(),
    ];
    assert_eq!(terms(5, 30, 180, 2).parts(&[3; 32], &[4; 32]).concat(), fields.concat());
}

#[test]
fn terms_are_checked_at_each_bound() {
    for sound in [terms(1, 30, 0, 0), terms(0, 300, 180, 0), terms(0, 30, 180, 2)] {
        assert_eq!((sound.check(NOW), sound.check(NOW + 1)), (Ok(()), Err(LiveRefusal::TermsExpired)));
    }
    for (unsound, refusal) in [
        (LiveTerms { seats: [seat(1, 0); 2], ..terms(0, 30, 0, 0) }, LiveRefusal::SamePlayer),
        (terms(0, 29, 0, 0), LiveRefusal::InvalidClock),
        (terms(0, 301, 0, 0), LiveRefusal::InvalidClock),
        (terms(1, 30, 180, 0), LiveRefusal::InvalidGameClock),
        (terms(0, 30, 0, 2), LiveRefusal::InvalidGameClock),
    ] {
        assert_eq!(unsound.check(NOW), Err(refusal));
    }
}

#[test]
fn a_refused_start_changes_nothing() {
    let mut full = account(10);
    for game in 0..4 {
        full.start(&seat(1, game), 1, [game as u8 + 1; 32], NOW).unwrap();
    }
    assert_eq!(full.games().map(|id| id[0]).collect::<Vec<u8>>(), [1, 2, 3, 4]);
    for (seat, stake, now, refusal) in [
        (seat(2, 4), 6, NOW, LiveRefusal::UnknownKey),
        (seat(1, 4), 6, NOW + 1, LiveRefusal::UnknownKey),
        (seat(1, 3), 6, NOW, LiveRefusal::StaleTerms),
        (seat(1, 4), 7, NOW, LiveRefusal::BudgetTooLow),
        (seat(1, 4), 6, NOW, LiveRefusal::TooManyGames),
    ] {
        let mut account = full.clone();
        assert_eq!(account.start(&seat, stake, [9; 32], now), Err(refusal));
        assert_eq!(account, full);
    }
}

#[test]
fn a_payout_refills_the_budget_that_staked_it_up_to_its_limit() {
    let mut account = account(10);
    for game in 0..3 {
        account.start(&seat(1, game), 3, [game as u8 + 1; 32], NOW).unwrap();
    }
    assert_eq!((account.finish(&seat(1, 0), &[1; 32], 6), account.budget.get()), (0, 7));
    assert_eq!((account.finish(&seat(1, 2), &[3; 32], 6), account.budget.get()), (3, 10));
    assert!(account.games().eq([&[2; 32]]));

    assert_eq!(account.set_key([11; 32], NOW, 5), 10);
    account.start(&seat(1, 3), 4, [4; 32], NOW).unwrap();
    assert_eq!((account.finish(&seat(1, 1), &[2; 32], 6), account.budget.get()), (6, 1));
    assert_eq!((account.revoke_key(), account.key()), (1, None));
    assert_eq!((account.finish(&seat(1, 3), &[4; 32], 8), account.games().count()), (8, 0));
}

#[test]
fn lifetimes_cover_the_longest_game_and_a_week() {
    // 100 and 44 allowances of 300 seconds.
    assert_eq!(live_game_ledgers(Grid::new(6, 6).ok()), 7 * DAY_LEDGERS + 6_000);
    assert_eq!(live_game_ledgers(None), 7 * DAY_LEDGERS + 2_640);
    assert_eq!(key_lifetime_ledgers(MAX_KEY_SECONDS).div_ceil(DAY_LEDGERS), 90 + 19);
    assert_eq!(REST_SECONDS, 600);
}
