//! Dots in words. Each edge is read as an `idea`, from which come its `sentence` and a mistake's name.

mod exercise;
mod idea;
mod lessons;
mod puzzles;
mod sentence;

use dots_bots::dots as bots;
use dots_match::games::dots::Ends;
use dots_match::{Budget, Move, Result};
use dots_rules::{Edge, Position};

use crate::prelude::*;
use crate::tutor::{Guess, Outlook, Tutor, Verdict};
pub use exercise::Exercise;
use idea::{Idea, Kind};
pub use lessons::lessons;
pub use puzzles::{PUZZLES, puzzle};

fn edge_of(position: &Position, next: Move) -> Result<Edge> {
    Ok(next.own::<Position>()?.on(position.grid())?)
}

impl Tutor for Position {
    fn verdicts(&self, moves: &[Move], budget: Budget, used: &mut dyn FnMut(u64)) -> Result<Vec<Verdict>> {
        let edges: Vec<Edge> = moves.iter().map(|next| edge_of(self, *next)).collect::<Result<_>>()?;
        let verdict = |found: bots::Verdict| Verdict {
            best: found.best,
            played: found.played,
            better: found.better.map(|edge| Ends::of(self.grid(), edge).into()),
        };
        Ok(bots::verdicts_with(self, &edges, budget, used)?.into_iter().map(verdict).collect())
    }

    fn guess(&self, budget: Budget) -> Option<Guess> {
        let bots::Estimate { chance, edge, .. } = bots::estimate(self, budget)?;
        Some(Guess {
            chance: ((100.0 * chance + 0.5) as u8).clamp(1, 99),
            best: edge.map(|edge| Ends::of(self.grid(), edge).into()),
        })
    }

    fn why(&self, next: Move, known: Outlook) -> Result<String> {
        let edge = edge_of(self, next)?;
        Ok(format!("{} {}.", Ends::of(self.grid(), edge), sentence::of(self, edge, known)))
    }

    fn fault(&self, played: Move, better: Move) -> Result<&'static str> {
        let (played, better) =
            (Idea::of(self, edge_of(self, played)?), Idea::of(self, edge_of(self, better)?));
        Ok(match (played.kind, better.kind) {
            (_, Kind::DoubleDeal) => "A double-deal missed",
            (Kind::DoubleDeal, _) => "A needless double-deal",
            (Kind::Neglect, _) => "Squares left for the opponent",
            (Kind::Capture, _) => "Squares taken in the wrong order",
            (Kind::Sacrifice, Kind::Safe) if played.squares.len() > 1 => "A chain opened too early",
            (Kind::Sacrifice, Kind::Safe) => "A square given away too early",
            (Kind::Sacrifice, _) if played.squares == better.squares => "A chain opened at the wrong edge",
            (Kind::Sacrifice, _) => "The wrong chain opened",
            (Kind::Safe, Kind::Sacrifice) => "A sacrifice missed",
            (Kind::Safe, _) => "The wrong safe edge",
        })
    }
}
