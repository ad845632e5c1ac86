//! A game's bots and solver, in shared types.
//!
//! They are no part of [`Rules`](super::rules::Rules), since a program holds every method of a trait object. This
//! way, a Wasm that never searches holds no search, no network and no opening book.

use dots_bots::Progress;

use super::Listed;
use super::rules::{Playing, own_steps, shared};
use crate::{Bot, Budget, LosingMove, Move, Result, Review, Seat, Solution, Solved, Step};

/// The methods of [`Game`](crate::Game) by these names have the documentation.
pub trait Searches {
    fn choose(&self, bot: Bot) -> Option<Move>;
    fn solve(&self, budget: Budget, report: &mut dyn FnMut(Progress)) -> Result<Solved<Move>>;
    fn review(&self, steps: &[Step<Move>], loser: Seat, budget: Budget) -> Result<Review<Move>>;
}

impl<G: Listed> Searches for Playing<G> {
    fn choose(&self, bot: Bot) -> Option<Move> {
        self.position.choose(bot).map(Into::into)
    }

    fn solve(&self, budget: Budget, report: &mut dyn FnMut(Progress)) -> Result<Solved<Move>> {
        let solved = self.position.solve(budget, report)?;
        Ok(solved.map(|Solution { value, best }| Solution { value, best: shared(best) }))
    }

    fn review(&self, steps: &[Step<Move>], loser: Seat, budget: Budget) -> Result<Review<Move>> {
        Ok(match self.position.review(&own_steps::<G>(steps), loser, budget)? {
            Review::Blames { mistake: LosingMove { index, seat, better } } => {
                Review::Blames { mistake: LosingMove { index, seat, better: better.into() } }
            }
            Review::NoMistake => Review::NoMistake,
            Review::GaveUp => Review::GaveUp,
        })
    }
}
