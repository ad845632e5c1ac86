//! Solves the openings that the `book` holds.

use alloc::vec::Vec;

use dots_rules::{Grid, Position, Seat};

use crate::budget::{Budget, Spent};
use crate::dots::agenda::Agenda;
use crate::dots::book::{self, DOTS};
use crate::dots::coins::Coins;
use crate::dots::graph::Graph;
use crate::dots::key::Colouring;
use crate::dots::link::{LONG, Link};
use crate::dots::search::{Scope, Search};

/// Below this value, it would pay to hand two squares back and have the opponent move in the graph.
const WORTH_TAKING_ON: i32 = -2;

/// The book's bytes. `report` gets the number of its entries so far.
pub fn write_book(table_bytes: usize, mut report: impl FnMut(usize)) -> Vec<u8> {
    let coins = Coins::new(&Position::new(Grid::new(DOTS, DOTS).expect("a legal size"), Seat::Zero));
    let mut silent = |_| {};
    let mut solver = Search::new(&coins, Scope::Exact, Budget { nodes: u64::MAX, table_bytes }, &mut silent);
    let (mut colouring, mut entries) = (Colouring::new(), Vec::new());
    book::walk(coins.settle().1, |graph| {
        let link = best_link(&mut solver, graph).ok().flatten().expect("a short link is best in an opening");
        entries.push(book::entry(&mut colouring, graph, link));
        report(entries.len());
        link
    });
    entries.sort_unstable();
    entries.into_flattened()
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
    assert!(value >= WORTH_TAKING_ON, "the book cannot say when to double-deal: {graph:?}");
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
