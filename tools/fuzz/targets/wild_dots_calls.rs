//! The Wild Dots contract, which sees only seals, takes just the actions that the rules take with both hands face up.
//!
//! The input is the width, the height and the mode, and then two bytes for each action.
#![no_main]

use dots_testkit::{
    Account, assert_signed, instance_entry, instance_entry_bytes, mainnet_env, use_as_source,
};
use soroban_sdk::{Bytes, BytesN, Env, vec};
use wild_dots_interface::{Action as Call, Mode, WildDotsClient};
use wild_dots_rules::seal::{ADDRESS_LEN, Place};
use wild_dots_rules::{
    self as rules, Action, Card, Character, Decision, FACE_DOWN, Grid, Picks, Position, Seat, log,
};

const SALT: [u8; 32] = [7; 32];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [width, height, mode, steps @ ..] = input else { return };
    let [width, height] = [width, height].map(|side| 2 + u32::from(side % 7));
    let (grid, mode) = (Grid::new(width, height).unwrap(), usize::from(mode % 2));
    let mut position = Position::new(grid, rules::Mode::ALL[mode], Seat::Zero).unwrap();

    let env = mainnet_env();
    env.mock_all_auths();
    let players = [0, 1].map(|number| Account::create(&env, number).address);
    let mode = [Mode::Cards, Mode::Characters][mode];
    let terms = (width, &players[0], &players[1], Some(height), mode, None::<u32>, None::<bool>);
    let game = WildDotsClient::new(&env, &env.register(wild_dots::WildDots, terms));
    let mut place =
        Place { address: [0; ADDRESS_LEN], round: game.get_state().round, seat: Seat::Zero, slot: 0 };
    game.address.to_string().copy_into_slice(&mut place.address);
    let (mut unplayed, entry_bytes) = ([FACE_DOWN; 2], instance_entry_bytes(&env, &game.address));

    for [kind, choice] in steps.as_chunks().0.iter().copied().take(log::MAX_LEN) {
        let Some(action) = choose(&position, kind, choice) else { continue };
        place.seat = if kind % 16 == 15 { position.turn().other() } else { position.turn() };
        let (player, mut hand) = (&players[place.seat.index()], unplayed[place.seat.index()]);
        let calls = vec![&env, call(&env, grid, place, &mut hand, action)];
        let before = instance_entry(&env, &game.address);
        use_as_source(&env, player);
        let answer = game.try_act(player, &calls, &None).map_err(|error| error.expect("a named error"));
        assert_eq!(answer.is_ok(), position.act(place.seat, action).is_ok(), "{action:?}: {answer:?}");
        if answer.is_err() {
            assert_eq!(instance_entry(&env, &game.address), before);
            continue;
        }
        assert_signed(player, &game.address, "act", (player, calls, None::<u32>));
        unplayed[place.seat.index()] = hand;

        let state = game.get_state();
        assert_eq!(state.actions.last(), Some(log::encode(action)));
        assert_eq!(
            state.score,
            soroban_sdk::Vec::from_array(&env, Seat::BOTH.map(|seat| position.board().score(seat)))
        );
        assert_eq!(state.turn, players[position.turn().index()]);
        assert_eq!(state.status, position.standing().status().into());
        assert_eq!(instance_entry_bytes(&env, &game.address), entry_bytes);
    }
});

/// One kind in four is whatever its byte means in the log. The others are legal, and one of them prefers a card.
fn choose(position: &Position, kind: u8, choice: u8) -> Option<Action> {
    let grid = position.grid();
    if kind % 4 == 3 {
        let is_face_down = |action: &Action| matches!(action, Action::Seal(_));
        return log::decode(grid, &[choice]).next().filter(|action| !is_face_down(action));
    }
    if position.decision() == Some(Decision::Seal) {
        let square =
            |slot| grid.square_with_id((u32::from(kind) + slot as u32 / 2) % grid.square_count()).unwrap();
        return Some(Action::Seal(Card::hand_of_kind(choice % Card::KINDS_OF_HAND, |slot| {
            Card::Mine(square(slot))
        })));
    }
    let legal: Vec<_> = position.legal_actions().collect();
    let card = legal.iter().find(|action| kind % 4 == 2 && matches!(action, Action::Card(_)));
    card.or(legal.get(usize::from(choice) % legal.len().max(1))).copied()
}

/// Keeps `hand` to the cards that are still sealed. A card that it lacks is claimed to be in slot 0.
fn call(env: &Env, grid: Grid, mut place: Place, hand: &mut Picks, action: Action) -> Call {
    match action {
        Action::Pick(Character::Drifter) => Call::Drifter,
        Action::Pick(Character::Judge) => Call::Judge,
        Action::Pick(Character::Sapper) => Call::Sapper,
        Action::Allow => Call::Allow,
        Action::Edge(edge) => {
            let ((x, y), (to_x, to_y)) = grid.ends(edge);
            Call::Edge(x, y, to_x, to_y)
        }
        Action::Seal(cards) => {
            *hand = cards;
            let [one, two, three] = [0, 1, 2].map(|slot| {
                place.slot = slot;
                let preimage = place.preimage(cards[usize::from(slot)].unwrap(), &SALT);
                env.crypto().sha256(&Bytes::from_slice(env, &preimage)).into()
            });
            Call::Seal(one, two, three)
        }
        Action::Card(card) => {
            let slot = hand.iter().position(|held| *held == Some(card)).unwrap_or(0);
            hand[slot] = None;
            let (slot, salt) = (slot as u32, BytesN::from_array(env, &SALT));
            match card {
                Card::Pass => Call::Pass(slot, salt),
                Card::Shield => Call::Shield(slot, salt),
                Card::Veto => Call::Veto(slot, salt),
                Card::Mine(square) => Call::Mine(slot, salt, square.id()),
            }
        }
    }
}
