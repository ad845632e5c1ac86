//! Random playable configurations of Chain Link. It needs no SDK, so the rules' own tests stay quick to build.

use chain_link_rules::*;
use fastrand::Rng;

pub fn random_config(random: &mut Rng) -> Config {
    // Small boards get stuck often; a few big ones reach the limits.
    let longest = if random.u8(..10) == 0 { MAX_SIDE } else { 4 };
    let config = Config {
        width: random.u32(MIN_SIDE..=longest),
        height: random.u32(MIN_SIDE..=longest),
        adjacency: if random.bool() { Adjacency::Four } else { Adjacency::Eight },
        mode: if random.bool() { colours(random) } else { numbers(random) },
        move_limit: random.bool().then(|| random.u32(1..20)),
        on_stuck: if random.bool() { OnStuck::Shuffle } else { OnStuck::End },
    };
    if config.validate().is_ok() { config } else { random_config(random) }
}

fn colours(random: &mut Rng) -> Mode {
    let count = random.u32(2..=MAX_COLOURS as u32);
    Mode::Colours(Colours {
        count,
        loops: random.bool(),
        loop_refill: if random.bool() { LoopRefill::SkipColour } else { LoopRefill::AnyColour },
        goals: std::array::from_fn(|colour| {
            if colour < count as usize && random.bool() { random.u32(..9) } else { 0 }
        }),
    })
}

fn numbers(random: &mut Rng) -> Mode {
    let lowest = random.u32(1..4);
    let highest = lowest + random.u32(1..6);
    Mode::Numbers(Numbers {
        merge: [Merge::RoundUp, Merge::RoundDown, Merge::DoubleBiggest][random.usize(..3)],
        lowest,
        highest,
        rises_at: highest + random.u32(1..5),
    })
}
