//! Seeded damage to sound transactions.

use std::collections::BTreeMap;

use fastrand::Rng;
use testkit_devnet::trial::{Edit, Trial};

const ROUNDS: usize = 800;
/// Values at which arithmetic breaks.
const EDGE_WORDS: [u32; 6] = [0, 1, 2, 0x7fff_ffff, 0x8000_0000, u32::MAX];

#[test]
fn a_damaged_transaction_is_refused_for_free_or_fails_for_its_fee_or_succeeds() {
    let trial = Trial::start();
    let mut rng = Rng::with_seed(1);
    let mut seen = BTreeMap::<String, usize>::new();
    for _ in 0..ROUNDS {
        let count = rng.usize(1..=2);
        let edits: Vec<Edit> = (0..count).map(|_| (rng.usize(..), rng.choice(EDGE_WORDS).unwrap())).collect();
        if let Some(status) = trial.send(rng.usize(..), &edits) {
            *seen.entry(status).or_default() += 1;
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count >= 10), "{seen:?}");
}
