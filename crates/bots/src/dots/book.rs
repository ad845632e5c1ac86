//! The expert's openings on 5x5 dots, above the solver's reach.
//!
//! The book holds every graph with [`FEWEST_LINKS`] or more links at junctions that an opponent can lead the
//! expert to, from the empty board. An entry is five bytes of a hash of the graph and of what a best link leaves
//! of it. The entries are sorted. The `training` module writes them.

use super::coins::Coins;
use super::graph::Graph;
use super::key::Colouring;
use super::link::Link;
use crate::chance::mix;

/// The width and height of the book's board.
pub const DOTS: u32 = 5;
pub const FEWEST_LINKS: usize = 30;

pub type Entry = [u8; 5];

static BOOK: &[u8] = include_bytes!("../../books/dots-5x5.bin");

pub fn entry(colouring: &mut Colouring, graph: &Graph, link: Link) -> Entry {
    let both = mix(colouring.key(graph)) ^ colouring.key(&graph.after(link, 0).0);
    let [entry @ .., _, _, _] = mix(both).to_be_bytes();
    entry
}

fn recommends(colouring: &mut Colouring, graph: &Graph, link: Link) -> bool {
    BOOK.as_chunks().0.binary_search(&entry(colouring, graph, link)).is_ok()
}

/// The first of the sensible `moves` that is a best one, if the book holds the `graph` that `coins` settle to.
///
/// No graph in the book is so bad to move in that a double-deal pays, so all that is on offer is taken.
pub fn best_move(coins: &Coins, graph: &Graph, moves: &[u16]) -> Option<u16> {
    let mut colouring = Colouring::new();
    let mut is_best = |link| recommends(&mut colouring, graph, link);
    let first = *moves.first()?;
    if coins.captures(first) {
        return graph.short_links().into_iter().any(is_best).then_some(first);
    }
    let mut best = coins.openings();
    best.retain(|&(link, _)| is_best(link));
    moves.iter().copied().find(|&string| best.iter().any(|opening| opening.1 == string))
}

/// Goes through the book's graphs from the most tangled, with `choose` for the expert's link in each.
#[cfg(any(test, feature = "training"))]
pub fn walk(empty: Graph, mut choose: impl FnMut(&Graph) -> Link) {
    let mut colouring = Colouring::new();
    let mut waiting = alloc::collections::BTreeMap::new();
    // The expert may be the first to move, or the second.
    let (mut reached, mut left) = (alloc::vec![empty.clone()], empty);
    loop {
        left.for_each_link(|link| reached.push(left.after(link, 0).0));
        for graph in reached.drain(..).filter(|graph| graph.tangled_links() >= FEWEST_LINKS) {
            waiting.insert((graph.tangled_links(), colouring.key(&graph)), graph);
        }
        let Some((_, graph)) = waiting.pop_last() else { return };
        left = graph.after(choose(&graph), 0).0;
    }
}

#[cfg(test)]
mod tests {
    use dots_rules::{Grid, Position, Seat};

    use super::*;

    #[test]
    fn it_has_one_answer_to_whatever_an_opponent_does_and_nothing_else() {
        let coins = Coins::new(&Position::new(Grid::new(DOTS, DOTS).unwrap(), Seat::Zero));
        let (mut colouring, mut count) = (Colouring::new(), 0);
        walk(coins.settle().1, |graph| {
            let mut links = graph.short_links();
            links.retain(|&link| recommends(&mut colouring, graph, link));
            let mut effect = |link: Link| (link.squares, colouring.key(&graph.after(link, 0).0));
            assert!(links.iter().all(|&link| effect(link) == effect(links[0])), "{graph:?}");
            count += 1;
            links[0]
        });
        assert_eq!(count * size_of::<Entry>(), BOOK.len());
    }
}
