use core::ops::Deref;

use crate::{Answerable, Decision, Edge, Position, Seat};

/// A position as one seat, or a spectator, may know it: other hands lie face down, and it has no journal.
/// It reads as any position does, but nothing can be played on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    position: Position,
    last_turn: Option<LastTurn>,
}

/// The edges of a turn that is open to a Veto.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastTurn {
    /// The edge that began it.
    pub first: Edge,
    edges: u128,
}

impl LastTurn {
    /// Whether this edge was part of it.
    pub fn drew(self, edge: Edge) -> bool {
        self.edges.checked_shr(edge.index() as u32).is_some_and(|bits| bits & 1 == 1)
    }
}

impl Position {
    /// None is a spectator.
    pub fn view(&self, seat: Option<Seat>) -> View {
        let mut position = Self { journal: None, ..self.clone() };
        for other in Seat::BOTH.into_iter().filter(|each| Some(*each) != seat) {
            if let Some(hand) = &mut position.hands[other.index()] {
                hand.hide();
            }
        }
        View { position, last_turn: self.last_turn() }
    }

    fn last_turn(&self) -> Option<LastTurn> {
        let before =
            self.journal.as_ref().filter(|_| self.decision == Some(Decision::Answer(Answerable::Turn)))?;
        let drawn = before.board.free_edges().filter(|edge| self.board().is_drawn(*edge));
        Some(LastTurn {
            first: before.vetoed?,
            edges: drawn.fold(0, |edges, edge| edges | 1 << edge.index()),
        })
    }
}

impl View {
    /// None unless a turn waits for an answer.
    pub fn last_turn(&self) -> Option<LastTurn> {
        self.last_turn
    }
}

impl Deref for View {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}
