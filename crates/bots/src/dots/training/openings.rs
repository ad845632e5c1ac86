//! Solves the openings that the `book` holds.

use alloc::{collections::BTreeMap, vec::Vec};

use dots_rules::{Grid, Position, Seat};

use crate::budget::{Budget, Spent};
use crate::dots::agenda::Agenda;
use crate::dots::book::{self, DOTS, FEWEST_LINKS};
use crate::dots::coins::Coins;
use crate::dots::graph::Graph;
use crate::dots::key::Colouring;
use crate::dots::link::{LONG, Link};
use crate::dots::search::{Scope, Search};

/// By links at junctions, then by key.
type Waiting = BTreeMap<(usize, u64), Graph>;

/// Solves the most tangled graphs first. After each number of links, `report` gets it and the book so far.
pub fn write_book(table_bytes: usize, mut report: impl FnMut(usize, &[u8])) {
    let coins = Coins::new(&Position::new(Grid::new(DOTS, DOTS).expect("a legal size"), Seat::Zero));
    let mut silent = |_| {};
    let mut solver = Search::new(&coins, Scope::Exact, Budget { nodes: u64::MAX, table_bytes }, &mut silent);
    let (mut colouring, mut entries) = (Colouring::new(), Vec::new());
    let empty = coins.settle().1;
    let mut waiting = replies(&mut colouring, &empty);
    waiting.insert((empty.tangled_links(), colouring.key(&empty)), empty);
    while let Some(((links, _), graph)) = waiting.pop_last() {
        let link = best_link(&mut solver, &graph).ok().flatten().expect("a short link is best in an opening");
        let entry = book::entry(&mut colouring, &graph, link);
        let rest = graph.after(link, 0).0;
        for other in graph.short_links() {
            let is_alike = other.squares == link.squares
                && colouring.key(&graph.after(other, 0).0) == colouring.key(&rest);
            assert!(
                is_alike || book::entry(&mut colouring, &graph, other) != entry,
                "two links share an entry"
            );
        }
        entries.push(entry);
        waiting.extend(replies(&mut colouring, &rest));
        if waiting.last_key_value().is_none_or(|(next, _)| next.0 < links) {
            entries.sort_unstable();
            report(links, entries.as_flattened());
        }
    }
}

/// What each move of the opponent leaves, if that belongs in the book.
fn replies(colouring: &mut Colouring, graph: &Graph) -> Waiting {
    let rests = graph.short_links().into_iter().map(|link| graph.after(link, 0).0);
    let tangled = rests.filter(|rest| rest.tangled_links() >= FEWEST_LINKS);
    tangled.map(|rest| ((rest.tangled_links(), colouring.key(&rest)), rest)).collect()
}

/// The first best link in the solver's own order, which leaves the smallest game and so the smallest book.
fn best_link(solver: &mut Search, graph: &Graph) -> Result<Option<Link>, Spent> {
    let mut value = graph.with_parity(0);
    while solver.bound(graph, value)? < value {
        value -= 2;
    }
    while solver.bound(graph, value + 2)? >= value + 2 {
        value += 2;
    }
    let mut agenda = Agenda::default();
    let mut page = agenda.open_page(graph, LONG - 1);
    while let Some(link) = agenda.take(&mut page) {
        let (rest, target) = graph.after(link, value);
        if solver.bound(&rest, target)? < target {
            return Ok(Some(link));
        }
    }
    Ok(None)
}
