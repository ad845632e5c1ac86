use dots_table_rules::OfferKind::{Draw, Rematch, Takeback};
use dots_table_rules::{Finish, Referee, Seat, Signer, Standing};

use crate::{DEADLINE, START, after, clocked, ranked, unclocked};

/// Each ending, offer, reset and delegate, by each seat.
fn states() -> Vec<Referee> {
    let mut states = vec![unclocked(), ranked(), Referee::vacant(), crate::pool::seated()];
    let mut reach = |steps: &dyn Fn(&mut Referee)| {
        let mut referee = clocked();
        steps(&mut referee);
        states.push(referee);
    };
    for seat in Seat::BOTH {
        for finish in [Finish::Won(seat), Finish::Drawn] {
            reach(&|referee| referee.moved(Standing { finish: Some(finish), ..after(9) }, u64::MAX));
        }
        for moves in [0, 2] {
            reach(&|referee| referee.claim_timeout(after(moves + seat.number()), DEADLINE + 1).unwrap());
        }
        for kind in [Draw, Takeback] {
            reach(&|referee| referee.offer(seat, kind, after(2), START).unwrap());
        }
        reach(&|referee| {
            referee.resign(seat).unwrap();
            referee.offer(seat, Rematch, after(2), START).unwrap();
        });
        reach(&|referee| {
            referee.offer(seat, Draw, after(2), START).unwrap();
            let _ = referee.accept(seat.other(), Draw, after(2), None, START).unwrap();
        });
        for now in [START, DEADLINE + 1] {
            reach(&|referee| assert_eq!(referee.ask_reset(seat, now), Ok(false)));
        }
        reach(&|referee| referee.set_delegate(seat, &Signer::Other([0; 33]), u64::MAX, START).unwrap());
    }
    states
}

#[test]
fn every_state_unpacks_whole() {
    for referee in states() {
        assert_eq!(Referee::unpack(&referee.pack()), Some(referee));
    }
}

#[test]
fn the_layout_is_fixed() {
    let mut referee = clocked();
    referee.moved(after(1), 0x0102);
    referee.set_delegate(Seat::Zero, &Signer::Other([7; 33]), 0x0304, 0).unwrap();
    referee.set_delegate(Seat::One, &Signer::Other([8; 33]), 0x0506, 0).unwrap();
    referee.resign(Seat::Zero).unwrap();
    referee.offer(Seat::Zero, Rematch, after(1), 0).unwrap();
    referee.ask_reset(Seat::One, 0).unwrap();
    let fields: [&[u8]; 8] = [
        &[1, 0, 4, 5, 2, 3],
        &[0, 0, 1, 0, 0, 0],
        &[60, 0, 0, 0, 1, 0, 0, 0],
        &[2, 1, 0, 0, 0, 0, 0, 0],
        &[7; 33],
        &[4, 3, 0, 0, 0, 0, 0, 0],
        &[8; 33],
        &[6, 5, 0, 0, 0, 0, 0, 0],
    ];
    assert_eq!(referee.pack(), fields.concat()[..]);
    assert_eq!(Referee::unpack(&referee.pack()), Some(referee));
}

#[test]
fn damaged_bytes_do_not_unpack() {
    for (at, value) in
        [(0, 0), (0, 2), (0, 4), (0, 5), (1, 2), (2, 10), (3, 7), (4, 5), (5, 4), (12, 29), (15, 1)]
    {
        let mut bytes = clocked().pack();
        bytes[at] = value;
        assert_eq!(Referee::unpack(&bytes), None, "byte {at} as {value}");
    }
}
