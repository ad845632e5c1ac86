//! Random games, on every board and in both modes, in which cards are played eagerly.

use fastrand::Rng;
use wild_dots_rules::{Action, Answerable, Card, Decision, Grid, Mode, Picks, Position, Seat, log};

const GAMES: u64 = 1_500;

fn hand(grid: Grid, random: &mut Rng) -> Picks {
    let mines = [(); 3].map(|()| Card::Mine(random.choice(grid.squares().collect::<Vec<_>>()).unwrap()));
    Card::hand_of_kind(random.u8(..Card::KINDS_OF_HAND), |slot| mines[slot])
}

/// Each position with the action taken in it, and the last position.
fn game(seed: u64) -> (Vec<(Position, Action)>, Position) {
    let random = &mut Rng::with_seed(seed);
    let largest = if seed.is_multiple_of(4) { 8 } else { 4 };
    let grid = Grid::new(random.u32(2..=largest), random.u32(2..=largest)).unwrap();
    let mut position =
        Position::new(grid, Mode::ALL[random.usize(..2)], Seat::BOTH[random.usize(..2)]).unwrap();
    let mut steps = Vec::new();
    while let Some(decision) = position.decision() {
        let legal: Vec<_> = position.legal_actions().collect();
        let eager = legal.iter().filter(|action| !matches!(action, Action::Edge(_)) && random.u8(..4) == 0);
        let action = match (decision, eager.copied().next()) {
            (Decision::Seal, _) => Action::Seal(hand(grid, random)),
            (_, eager) => eager.or(random.choice(legal)).unwrap_or_else(|| panic!("seed {seed} is stuck")),
        };
        steps.push((position.clone(), action));
        position.act(position.turn(), action).unwrap();
    }
    (steps, position)
}

fn pack(position: &Position) -> Vec<u8> {
    position.pack(&mut [0; Position::MAX_PACKED_LEN]).to_vec()
}

#[test]
fn squares_add_up_and_every_game_ends_within_its_log() {
    for seed in 0..GAMES {
        let (steps, end) = game(seed);
        for position in steps.iter().map(|step| &step.0).chain([&end]) {
            let (board, grid) = (position.board(), position.grid());
            assert!(
                grid.squares()
                    .all(|square| board.owner(square).is_some() == (board.sides_drawn(square) == 4))
            );
            let owned =
                |seat| grid.squares().filter(|square| board.owner(*square) == Some(seat)).count() as u32;
            assert_eq!(Seat::BOTH.map(owned), Seat::BOTH.map(|seat| board.score(seat)), "seed {seed}");
        }
        assert_eq!(end.board().score(Seat::Zero) + end.board().score(Seat::One), end.grid().square_count());
        assert!(end.finish().is_some() && steps.len() <= log::capacity(end.grid()), "seed {seed}");
        assert_eq!(end.standing().move_count as usize, steps.len());
    }
}

#[test]
fn a_contract_that_sees_no_hand_follows_every_game_from_its_log_and_its_packed_state() {
    for seed in 0..GAMES {
        let (steps, end) = game(seed);
        let bytes: Vec<_> = steps.iter().map(|step| log::encode(step.1)).collect();
        let mut stored = pack(&steps[0].0);
        for (action, (known, _)) in log::decode(end.grid(), &bytes).zip(&steps) {
            let mut blind = Position::unpack(&stored).unwrap();
            assert_eq!(blind.view(None), known.view(None), "seed {seed}");
            blind.act(known.turn(), action).unwrap();
            stored = pack(&blind);
            assert_eq!(stored.len(), pack(&end).len());
        }
        assert_eq!(stored, pack(&end), "seed {seed}");
    }
}

#[test]
fn no_view_has_a_journal() {
    let has_journal = |position: &Position| pack(position)[1] & 1 << 4 != 0;
    let positions: Vec<_> = (0..20).flat_map(|seed| game(seed).0).map(|step| step.0).collect();
    assert!(positions.iter().any(has_journal));
    for position in positions {
        assert!(
            ![None, Some(Seat::Zero), Some(Seat::One)].iter().any(|seat| has_journal(&position.view(*seat)))
        );
    }
}

#[test]
fn a_veto_restores_the_board_from_before_the_action_that_it_answers() {
    let mut answered = [0; 4];
    for seed in 0..GAMES {
        let (steps, end) = game(seed);
        for (at, (position, _)) in
            steps.iter().enumerate().filter(|(_, step)| step.1 == Action::Card(Card::Veto))
        {
            let Some(Decision::Answer(answerable)) = position.decision() else { panic!("seed {seed}") };
            let is_in_the_turn = |(before, action): &&(Position, Action)| {
                matches!(action, Action::Edge(_)) && before.turn() != position.turn()
            };
            let undone = if answerable == Answerable::Turn {
                steps[..at].iter().rev().take_while(is_in_the_turn).count()
            } else {
                1
            };
            // A Mine in the middle of a turn stays, so there the board is none of the earlier ones.
            let is_mine = |step: &(Position, Action)| matches!(step.1, Action::Card(Card::Mine(_)));
            if answerable == Answerable::Turn && steps[..at].iter().any(is_mine) {
                continue;
            }
            let after = steps.get(at + 1).map_or(&end, |step| &step.0);
            assert_eq!(after.board(), steps[at - undone].0.board(), "seed {seed}, action {at}");
            answered[match answerable {
                Answerable::Turn => 0,
                Answerable::Pass => 1,
                Answerable::Shield(_) => 2,
                Answerable::Veto(_) | Answerable::Mine(_) => 3,
            }] += 1;
        }
    }
    assert!(answered.iter().all(|count| *count > 0), "{answered:?}");
}

#[test]
fn unpacking_damaged_bytes_never_panics_and_refuses_another_version() {
    let random = &mut Rng::with_seed(1);
    for seed in 0..GAMES {
        let (steps, _) = game(seed);
        let mut bytes = pack(&random.choice(&steps).unwrap().0);
        let at = random.usize(..bytes.len());
        bytes[at] ^= random.u8(1..);
        let unpacked = Position::unpack(&bytes);
        assert!(at != 0 || unpacked.is_none());
        if let Some(mut position) = unpacked {
            let first = position.legal_actions().next();
            assert!(first.is_none_or(|action| position.act(position.turn(), action).is_ok()));
        }
    }
}
