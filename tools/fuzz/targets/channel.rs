//! What instant play takes from strangers: a posted log, a relay's message and what was saved.
#![no_main]

use dots_channel::{Budget, Caps, Player, Record, Spectator, Tower};
use dots_match::{Board, Seat};
use testkit_channel::chain::{PLAYERS, open_channel, start_clock};
use testkit_channel::pen::{Note, Pen, log_text};
use testkit_channel::{Chain, PureChain, SITE, START, Setup};

const SECRETS: [[u8; 32]; 2] = [[1; 32], [2; 32]];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, bytes)) = input.split_first() else { return };
    let setup = Setup::ranked([None, Some((3, 3)), Some((32, 32))][usize::from(choice / 2 % 3)], 0);
    posted(&setup.board, bytes);
    budgeted(bytes);
    played(&setup, Seat::BOTH[usize::from(choice % 2)], bytes);
});

/// The contracts and the clients must agree on what is a log, and on its turns.
fn posted(empty: &Board, log: &[u8]) {
    let by_contract = match empty.size() {
        Some(grid) => dots_rules::log::check(grid, Seat::Zero, log).map(|(_, line)| line),
        None => connect_four_rules::log::check(Seat::Zero, log).map(|(_, line)| line),
    };
    assert_eq!(by_contract, empty.with_log(log).map(|board| board.line()));
}

fn budgeted(bytes: &[u8]) {
    let caps = Caps { matches: 2, per_day: u64::MAX, per_match: u64::MAX };
    let Some(mut budget) = str::from_utf8(bytes).ok().and_then(|text| Budget::open(caps, Some(text)).ok())
    else {
        return;
    };
    budget.watch("A", 1, START).unwrap();
    budget.spend("A", budget.left("A", START), START);
    assert_eq!(budget.left("A", START), 0);
    assert_eq!(Budget::open(caps, Some(&budget.to_text())), Ok(budget));
}

fn played(setup: &Setup, seat: Seat, bytes: &[u8]) {
    let (mut chain, secret) = (PureChain::new(setup, None), &SECRETS[seat.index()]);
    let mut player = Player::begin(seat, secret, chain.read(START), SITE, START).unwrap();
    for seat in Seat::BOTH {
        chain.send(&open_channel(seat, Pen::new(&SECRETS[seat.index()]).key()), START).unwrap();
    }
    let (state, opponent) = (chain.read(START), Pen::new(&SECRETS[seat.other().index()]));
    let (domain, mut spectator) =
        (state.channel().unwrap().domain.unwrap(), Spectator::new(state.clone(), START));
    let mut tower = Tower::new(state.clone(), START);
    player.read(state.clone(), false, START);

    if let Some(record) = str::from_utf8(bytes).ok().and_then(|text| Record::from_text(text).ok()) {
        assert_eq!(Record::from_text(&record.to_text()).as_ref(), Ok(&record));
        if let Ok(mut resumed) = Player::resume(seat, secret, record, state, SITE, START) {
            let _ = (resumed.view(), resumed.message(), resumed.catch_up(), resumed.next(u64::MAX));
        }
    }

    // Each part comes as it is, as the body of the opponent's message, and as moves that they sign after the line.
    for part in bytes.split(|byte| *byte == 0xff).take(12) {
        let view = player.view();
        if view.turn() == Some(seat) {
            player.play(&view.board.legal_moves()[..1], START).unwrap();
        }
        let before = player.view().board;
        let log = [&before.packed_log(), part].concat();
        let last = Some(opponent.sign(&log_text(&domain, &log)));
        let signed =
            before.with_log(&log).map(|board| Note { last, ..Note::new(seat.other(), &board) }.body());
        let bodies = [Some(part.to_vec()), signed].into_iter().flatten();
        for message in bodies.map(|body| opponent.seal(&domain, &body)).chain([part.to_vec()]) {
            let is_genuine = player.hear(&message, None, START);
            assert_eq!([spectator.hear(&message, None, START), tower.hear(&message, START)], [is_genuine; 2]);
        }
        let own =
            |board: &Board| Vec::from_iter(board.steps().iter().copied().filter(|step| step.seat == seat));
        assert_eq!(own(&player.view().board), own(&before));
    }

    // Whatever any of them would send, the contract takes.
    if let Some(message) = player.message() {
        assert!(spectator.hear(&message, None, START) && tower.hear(&message, START));
    }
    chain.send(&start_clock(seat), START).unwrap();
    spectator.read(chain.read(START), START);
    tower.read(chain.read(START), false, START);
    for due in
        [player.catch_up(), spectator.rescue(seat, START), tower.next(START + 299)].into_iter().flatten()
    {
        chain.clone().send(&due.call(PLAYERS[seat.index()]).unwrap(), START).unwrap();
    }
}
