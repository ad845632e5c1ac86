//! The expert's openings on 5x5 dots, above the solver's reach.
//!
//! The book holds every graph with [`FEWEST_LINKS`] or more links at junctions that an opponent can lead the
//! expert to, from the empty board. The `training` module writes it. An entry takes six bytes, and they are sorted:
//!
//! ```text
//! | 32 bits of the graph's key | 16 bits of the key of what a best link leaves |
//! ```

use super::graph::Graph;
use super::key::Colouring;
use super::link::Link;

/// The width and height of the book's board.
pub const DOTS: u32 = 5;
pub const FEWEST_LINKS: usize = 33;

pub type Entry = [u8; 6];

static BOOK: &[u8] = include_bytes!("../../books/dots-5x5.bin");

pub fn entry(colouring: &mut Colouring, graph: &Graph, link: Link) -> Entry {
    let [a, b, c, d, ..] = colouring.key(graph).to_be_bytes();
    let [e, f, ..] = colouring.key(&graph.after(link, 0).0).to_be_bytes();
    [a, b, c, d, e, f]
}

/// Whether the book gives this link as a best one.
pub fn recommends(colouring: &mut Colouring, graph: &Graph, link: Link) -> bool {
    graph.tangled_links() >= FEWEST_LINKS
        && BOOK.as_chunks().0.binary_search(&entry(colouring, graph, link)).is_ok()
}
