//! Hashing and seeded choices. Nothing here draws a `usize`, whose width would make the browser's bots
//! play differently.

use fastrand::Rng;

/// Scrambles bits, one to one.
pub fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    bits ^ (bits >> 29)
}

/// One seed serves a whole game, so each move draws from a stream of its own.
pub fn stream(seed: u64, move_count: u32) -> Rng {
    Rng::with_seed(mix(mix(seed) ^ u64::from(move_count)))
}

pub fn shuffle<T>(items: &mut [T], seed: u64, move_count: u32) {
    let mut rng = stream(seed, move_count);
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
}
