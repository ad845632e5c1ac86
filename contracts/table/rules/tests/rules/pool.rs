use dots_table_rules::{ABANDONED_SECONDS, Ending, Line, Referee, Refusal, Seat, Signer, Stage, Standing};

use crate::{ALICE, START, after, ranked};

const KEYS: [Signer; 2] = [Signer::Other([1; 33]), Signer::Other([2; 33])];
const STRANGER: Signer = Signer::Other([3; 33]);

pub fn seated() -> Referee {
    let mut referee = Referee::vacant();
    assert_eq!(referee.seat(&KEYS, 60, START), Ok(1));
    referee
}

fn line(moves: u32) -> Line {
    let mut line = Line::new(Seat::Zero);
    (1..=moves).for_each(|count| line.push(after(count)));
    line
}

#[test]
fn a_seating_opens_a_ranked_channel_at_a_higher_revision() {
    let mut referee = seated();
    assert_eq!((referee.stage(), referee.round(), referee.terms().ranked()), (Stage::Open, Some(1), true));
    assert_eq!(referee.seat(&KEYS, 60, START), Err(Refusal::MatchInUse));

    referee.resign_channel(Seat::One, after(0), Some(line(3)), START).unwrap();
    assert_eq!(referee.ending(), Some(Ending::Resignation { winner: Seat::Zero }));
    assert_eq!(referee.seat(&KEYS, 60, START), Ok(5));
    assert_eq!((referee.require_round(5), referee.require_round(1)), (Ok(()), Err(Refusal::WrongRound)));
    assert_eq!(referee.series().wins, [0, 0]);
}

#[test]
fn a_refused_seating_changes_nothing() {
    for (keys, seconds, refusal) in [
        ([KEYS[0]; 2], 60, Refusal::InvalidKey),
        ([KEYS[0], ALICE], 60, Refusal::InvalidKey),
        (KEYS, 29, Refusal::InvalidClock),
    ] {
        let mut referee = Referee::vacant();
        assert_eq!(referee.seat(&keys, seconds, START), Err(refusal));
        assert_eq!(referee, Referee::vacant());
    }
}

#[test]
fn a_match_whose_revision_can_rise_no_more_is_never_seated_again() {
    let mut bytes = Referee::vacant().pack();
    bytes[16..20].fill(0xff);
    assert_eq!(Referee::unpack(&bytes).unwrap().seat(&KEYS, 60, START), Err(Refusal::MatchInUse));
}

#[test]
fn only_a_pooled_match_has_rounds_and_keys_that_speak_for_a_seat() {
    let mut ordinary = ranked();
    for (seat, key) in Seat::BOTH.into_iter().zip(&KEYS) {
        ordinary.open_channel(seat, key, after(0), START).unwrap();
        assert_eq!(
            (seated().speaks_for(key), ordinary.speaks_for(key)),
            (Ok(seat), Err(Refusal::NotAPlayer))
        );
    }
    assert_eq!(seated().speaks_for(&STRANGER), Err(Refusal::NotAPlayer));
    assert_eq!((seated().is_pooled(), ordinary.is_pooled()), (true, false));
    assert_eq!((ordinary.round(), ordinary.abandoned_at()), (None, None));
    assert_eq!(ordinary.require_round(0), Err(Refusal::NotPooled));
    assert_eq!(ordinary.seat(&KEYS, 60, START), Err(Refusal::NotPooled));
    assert_eq!(ordinary.resign_channel(Seat::One, after(0), Some(line(0)), START), Err(Refusal::NotPooled));
}

#[test]
fn a_stranger_starts_the_clock_from_an_hour_after_the_seating() {
    let (mut referee, mut ended) = (seated(), seated());
    assert_eq!((ABANDONED_SECONDS, referee.abandoned_at()), (3_600, Some(START + 3_600)));
    assert_eq!(referee.start_clock(&STRANGER, START + 3_599), Err(Refusal::NotAPlayer));
    assert_eq!(referee.start_clock(&STRANGER, START + 3_600), Ok(()));
    ended.resign(Seat::One).unwrap();
    assert_eq!((referee.abandoned_at(), ended.abandoned_at()), (None, None));
}

#[test]
fn a_resignation_follows_whole_turns() {
    let mut capture = line(3);
    capture.push(Standing { turn: Seat::One, ..after(4) });
    for (posted, refusal) in [(None, Refusal::InvalidLog), (Some(capture), Refusal::IncompleteLog)] {
        assert_eq!(seated().resign_channel(Seat::One, after(0), posted, START), Err(refusal));
    }
    let signed = |moves| Seat::BOTH.map(|seat| line(moves).moves_signed_by(seat));
    assert_eq!([0, 1, 2, 3].map(signed), [[0, 0], [1, 0], [1, 2], [3, 2]]);
}
