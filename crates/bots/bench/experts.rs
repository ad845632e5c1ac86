use dots_bots::Budget;
use dots_bots::dots::{Level, choose_with};
use testkit_bots::games::empty;

use crate::meter::{peak_mib, timed, verdict};

const GAMES: u64 = 20;

pub fn self_play() -> bool {
    println!("The expert against itself on 5x5 boxes, {GAMES} games at the default budget");
    let mut exact_from = Vec::new();
    let mut move_seconds = Vec::new();
    for seed in 0..GAMES {
        let mut position = empty(6, 6);
        let mut free_after_last_guess = position.free_edges().count();
        while let (Some(choice), seconds) =
            timed(|| choose_with(&position, Level::Expert, seed, Budget::DEFAULT))
        {
            move_seconds.push(seconds);
            position.play_edge(choice.edge).expect("a legal move");
            if !choice.exact {
                free_after_last_guess = position.free_edges().count();
            }
        }
        exact_from.push(free_after_last_guess);
    }
    exact_from.sort_unstable();
    println!("  free edges from which every move was proved best: {exact_from:?}");

    let nine_in_ten = exact_from[exact_from.len() / 10];
    let slowest = move_seconds.iter().copied().fold(0.0, f64::max);
    let mean = move_seconds.iter().sum::<f64>() / move_seconds.len() as f64;
    let memory = peak_mib();
    verdict(&format!("nine games in ten from {nine_in_ten} free edges"), "32", nine_in_ten >= 32)
        & verdict(&format!("slowest move {slowest:.2} s, mean {mean:.3} s"), "about 2 s", slowest <= 2.5)
        & verdict(&format!("peak memory {memory:.0} MiB"), "256 MiB", memory <= 256.0)
}
