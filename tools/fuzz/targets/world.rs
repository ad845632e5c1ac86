//! Whatever bytes unpack as a part of a stored world pack again whole, and can be played on.
#![no_main]

use dots_table_rules::{Referee, Seat, Signer, Standing};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, bytes)) = input.split_first() else { return };
    dots(bytes, *choice);
    connect_four(bytes, *choice);
    wild_dots(bytes, *choice);
    referee(bytes, *choice);
    chain_link(bytes);
});

fn dots(bytes: &[u8], choice: u8) {
    use dots_rules::Position;
    let Some(mut position) = Position::unpack(bytes) else { return };
    assert_eq!(position.pack(&mut [0; Position::MAX_PACKED_LEN]), bytes);
    for edge in position.grid().edges().skip(choice.into()) {
        let before = position.move_count();
        let played = position.play_edge(edge).is_ok();
        assert_eq!(position.move_count(), before + u32::from(played));
    }
}

fn connect_four(bytes: &[u8], choice: u8) {
    use connect_four_rules::Position;
    let Some(mut position) = bytes.try_into().ok().and_then(Position::unpack) else { return };
    assert_eq!(position.pack(), bytes);
    let _ = position.play(position.turn(), choice.into());
    assert_eq!(Position::unpack(&position.pack()), Some(position));
}

fn wild_dots(bytes: &[u8], choice: u8) {
    use wild_dots_rules::{Position, log};
    let Some(mut position) = Position::unpack(bytes) else { return };
    let packed = position.pack(&mut [0; Position::MAX_PACKED_LEN]).to_vec();
    assert_eq!((packed.len(), Position::unpack(&packed).as_ref()), (bytes.len(), Some(&position)));
    for action in log::decode(position.grid(), &[choice]) {
        let before = position.clone();
        assert!(position.act(position.turn(), action).is_ok() || position == before);
    }
}

fn referee(bytes: &[u8], choice: u8) {
    let Some(mut referee) = bytes.try_into().ok().and_then(Referee::unpack) else { return };
    let (standing, now) = (Standing { move_count: 2, ..Standing::opening(Seat::Zero) }, 1 << (choice % 64));
    if referee.admit(&Signer::Other([choice; 33]), standing, None, now).is_ok() {
        referee.moved_with_captures(standing, choice.into(), now);
    }
    let _ = referee.claim_timeout(standing, now);
    assert_eq!(Referee::unpack(&referee.pack()).as_ref(), Some(&referee));
    let before = referee.revision();
    if let Ok(round) = referee.seat(&[Signer::Other([choice; 33]), Signer::Other([1; 33])], 60, now) {
        assert!(round > before);
        assert_eq!(Referee::unpack(&referee.pack()), Some(referee));
    }
}

fn chain_link(bytes: &[u8]) {
    use chain_link_rules::Game;
    let Some(mut game) = Game::unpack(bytes) else { return };
    if let Some(hint) = game.hint() {
        game.link(&hint).expect("a hint is legal");
    }
    assert_eq!(Game::unpack(&game.pack()), Some(game));
}
