//! Games of the network against itself, which end in the solver and leave a lesson for each turn.

use alloc::vec::Vec;

use dots_rules::{Grid, Position, Seat};
use fastrand::Rng;

use super::Lesson;
use crate::chance::shuffle;
use crate::dots::coins::Coins;
use crate::dots::graph::Graph;
use crate::dots::link::Link;
use crate::dots::net::Net;
use crate::dots::net::vector::chance;
use crate::dots::search::Search;

/// In dots. The commonest boards come up most.
const BOARDS: [(u32, u32); 10] =
    [(5, 5), (5, 7), (6, 6), (6, 6), (6, 6), (7, 7), (7, 7), (7, 7), (7, 7), (8, 8)];
/// A graph with this few links at junctions is solved.
const SOLVED_LINKS: usize = 12;
/// A game ends with this few.
const FEWEST_LINKS: usize = 7;
/// Each turn looks one move ahead along the links that the network likes best, and a few others.
const FAVOURITES: usize = 5;
const OTHERS: usize = 3;
const STRAY_SHARE: f32 = 0.15;
/// How much of a lesson's chance comes from the rest of the game, and not from the look ahead.
const HINDSIGHT: f32 = 0.6;
/// Beyond this chance a game teaches little, so its target may move.
const DECIDED: f32 = 0.95;

/// A board on which all but `untried` random edges were drawn, each if it was safe at the time.
pub fn opening(rng: &mut Rng, untried: u32) -> Graph {
    let (width, height) = BOARDS[rng.u32(..BOARDS.len() as u32) as usize];
    let position = Position::new(Grid::new(width, height).expect("a legal size"), Seat::Zero);
    let mut coins = Coins::new(&position);
    let mut strings: Vec<_> = coins.strings().collect();
    shuffle(&mut strings, rng.u64(..), 0);
    for string in strings.into_iter().skip(untried as usize) {
        if !coins.sacrifices(string) {
            coins.cut(string);
        }
    }
    coins.settle().1
}

pub fn play(net: &mut Net, solver: &mut Search, rng: &mut Rng, untried: u32) -> Vec<Lesson> {
    let mut graph = opening(rng, untried);
    let mut target = graph.with_parity(if rng.bool() { rng.i32(0..=1) } else { rng.i32(-3..=3) });
    // With each lesson, whether the game went on by its best link.
    let mut turns = Vec::new();
    while graph.tangled_links() > FEWEST_LINKS {
        let links = look_ahead(net, solver, rng, &graph, target);
        let Some(&(best, chance)) = links.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let strays = rng.f32() < STRAY_SHARE;
        let link = if strays { links[rng.u32(..links.len() as u32) as usize].0 } else { best };
        let is_eased = chance.max(1.0 - chance) > DECIDED && rng.bool();
        let eased = target + i32::from(is_eased) * if chance > 0.5 { 2 } else { -2 };
        let (next, next_target) = graph.after(link, eased);
        turns.push((Lesson { graph, target, chance, links }, link == best && !is_eased));
        (graph, target) = (next, next_target);
    }
    let mut later = None;
    for (lesson, is_followed) in turns.iter_mut().rev() {
        if let Some(later) = later.filter(|_| *is_followed) {
            lesson.chance += HINDSIGHT * (1.0 - later - lesson.chance);
        }
        later = Some(lesson.chance);
    }
    turns.into_iter().map(|(lesson, _)| lesson).collect()
}

/// Some links, each with the chance of reaching `target` by it.
fn look_ahead(
    net: &mut Net,
    solver: &mut Search,
    rng: &mut Rng,
    graph: &Graph,
    target: i32,
) -> Vec<(Link, f32)> {
    net.guess(graph, target);
    net.weigh_links(graph);
    let mut links: Vec<_> = graph.short_links().into_iter().map(|link| (link, net.gain(link))).collect();
    links.sort_by(|a, b| b.1.total_cmp(&a.1));
    if let Some(others) = links.get_mut(FAVOURITES..) {
        shuffle(others, rng.u64(..), 0);
    }
    links.truncate(FAVOURITES + OTHERS);
    for (link, value) in &mut links {
        let (rest, target) = graph.after(*link, target);
        *value = if rest.tangled_links() <= SOLVED_LINKS {
            f32::from(solver.bound(&rest, target).is_ok_and(|bound| bound < target))
        } else {
            1.0 - chance(net.guess(&rest, target))
        };
    }
    links
}
