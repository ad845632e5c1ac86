//! One seeded match of Wild Dots, with a clock, in which each card is played as soon as it can be.

use dots_testkit::Cost;
use dots_testkit::fastrand::Rng;
use soroban_sdk::{Bytes, BytesN, vec};
use wild_dots_interface::{Action as Call, Mode};
use wild_dots_rules::seal::{ADDRESS_LEN, FIRST_ROUND, Place};
use wild_dots_rules::{self as rules, Action, Card, Decision, Grid, Position, Seat};

use crate::games::{Contender, MOVE_SECONDS, Meter, Run, SEED, dots};
use crate::report::{grouped, print_table};

pub const KINDS: [&str; 4] = ["seal", "edge", "card", "allow"];
const SALT: [u8; 32] = [7; 32];

/// Also gives the kind of each of its moves.
pub fn run(size: u32) -> (Run, Vec<&'static str>) {
    let mut meter = Meter::deploy("wild_dots", |_, [one, two]| {
        (size, one, two, None::<u32>, Mode::Cards, Some(MOVE_SECONDS), None::<bool>)
    });
    let (env, mut address) = (meter.env.clone(), [0; ADDRESS_LEN]);
    meter.contract.to_string().copy_into_slice(&mut address);
    let grid = Grid::new(size, size).expect("a size from 2 to 8");
    let hand = [Card::Veto, Card::Pass, Card::Mine(grid.square(0, 0).expect("every grid has it"))];
    let mut position = Position::new(grid, rules::Mode::Cards, Seat::Zero).expect("a size from 2 to 8");
    let (mut random, mut kinds, salt) = (Rng::with_seed(SEED), Vec::new(), BytesN::from_array(&env, &SALT));
    while let Some(decision) = position.decision() {
        let (seat, legal) = (position.turn(), position.legal_actions().collect::<Vec<_>>());
        let card = legal.iter().copied().find(|action| matches!(action, Action::Card(_)));
        let seal = (decision == Decision::Seal).then_some(Action::Seal(hand.map(Some)));
        let action = seal.or(card).or(random.choice(legal)).expect("a decision has an answer");
        let hash = |slot: u8| {
            let preimage =
                Place { address, round: FIRST_ROUND, seat, slot }.preimage(hand[usize::from(slot)], &SALT);
            env.crypto().sha256(&Bytes::from_slice(&env, &preimage)).into()
        };
        let (kind, call) = match action {
            Action::Seal(_) => ("seal", Call::Seal(hash(0), hash(1), hash(2))),
            Action::Edge(edge) => {
                let ((x, y), (to_x, to_y)) = grid.ends(edge);
                ("edge", Call::Edge(x, y, to_x, to_y))
            }
            Action::Card(Card::Veto) => ("card", Call::Veto(0, salt.clone())),
            Action::Card(Card::Pass) => ("card", Call::Pass(1, salt.clone())),
            Action::Card(_) => ("card", Call::Mine(2, salt.clone(), 0)),
            Action::Allow | Action::Pick(_) => ("allow", Call::Allow),
        };
        meter.call(seat, "act", (vec![&env, call], Some(position.standing().move_count)));
        position.act(seat, action).expect("it is legal");
        kinds.push(kind);
    }
    (meter.run, kinds)
}

pub fn print() {
    let (floor, mut rows) = (Cost::mean(&dots(Contender::Floor, 6).moves).fee, Vec::new());
    for size in [5, 8] {
        let (run, kinds) = run(size);
        for kind in KINDS {
            let costs: Vec<_> =
                run.moves.iter().zip(&kinds).filter(|(_, it)| **it == kind).map(|(cost, _)| *cost).collect();
            let (mean, highest) = (Cost::mean(&costs), costs.iter().map(|cost| cost.fee).max().unwrap_or(0));
            rows.push(std::vec![
                format!("{size}x{size} {kind}"),
                grouped(mean.fee),
                format!("{:.2}", highest as f64 / floor as f64),
                grouped(mean.instructions),
                grouped(run.entry_bytes[0]),
                grouped(run.wasm_bytes),
            ]);
        }
    }
    let header = ["Action", "Mean fee", "Highest, in floors", "Instructions", "Entry bytes", "Wasm bytes"];
    print_table("Wild Dots", &header, &rows);
}
