//! Finding the best link.

use core::cmp::Reverse;

use crate::game::trail::Trail;
use crate::{Cell, Game, Mode, Path, Status};

/// How many paths the hint tries from each cell. The longest path is a hard problem in general, so
/// a big patch of one colour gets a good link rather than a proven best one.
pub const HINT_STEPS_PER_CELL: u32 = 2_000;

/// Compared in order: pieces toward a goal (or the number made), pieces taken, a loop, a short path.
type Worth = (u32, u32, bool, Reverse<usize>);

struct Search<'a> {
    game: &'a Game,
    trail: Trail<'a>,
    steps_left: u32,
    best: Option<(Worth, Path)>,
}

impl Game {
    /// The best link found by a bounded search, or `None` once the game is over.
    ///
    /// For colours, the best link clears the most pieces that a goal still needs; for numbers, it
    /// makes the biggest number. Among equals, it takes the most pieces.
    pub fn hint(&self) -> Option<Path> {
        if self.status != Status::Playing {
            return None;
        }
        let mut search = Search { game: self, trail: Trail::new(self), steps_left: 0, best: None };
        for index in 0..self.board.len() {
            search.steps_left = HINT_STEPS_PER_CELL;
            search.visit(self.board.cell(index));
        }
        search.best.map(|(_, path)| path)
    }
}

impl Search<'_> {
    fn visit(&mut self, cell: Cell) {
        if self.steps_left == 0 || self.trail.extend(cell).is_err() {
            return;
        }
        self.steps_left -= 1;
        if self.trail.path.len() >= 2 {
            let worth = self.worth();
            if self.best.as_ref().is_none_or(|(best, _)| worth > *best) {
                self.best = Some((worth, self.trail.path.clone()));
            }
        }
        for next in self.game.board.neighbours(cell) {
            self.visit(next);
        }
        self.trail.retreat();
    }

    fn worth(&self) -> Worth {
        let link = self.trail.preview();
        let progress = match self.game.config.mode {
            Mode::Colours(_) => link.count.min(self.game.goals_left[link.piece as usize]),
            Mode::Numbers(_) => link.piece,
        };
        (progress, link.count, link.is_loop, Reverse(self.trail.path.len()))
    }
}
