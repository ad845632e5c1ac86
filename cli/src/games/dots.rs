//! The Dots board. An edge has the colour of whoever drew it, and the last one is doubled.

use std::collections::HashMap;

use dots_rules::{Dot, Position};

use super::{FAINT, colour, mark, paint};
use crate::game::{Move, Step};

/// Wider boards get narrower squares, to fit 80 columns for as long as they can.
const MOST_ROOMY_DOTS: u32 = 19;

pub fn draw(position: &Position, steps: &[Step]) -> Vec<String> {
    let grid = position.grid();
    let drawn = steps.iter().filter_map(|step| match step.made {
        Move::Edge(from, to) => Some(((from, to), step)),
        Move::Column(_) => None,
    });
    let picture = Picture {
        position,
        drawn: drawn.collect(),
        last: steps.last(),
        gap: if grid.width() <= MOST_ROOMY_DOTS { 3 } else { 2 },
    };
    let numbers: String = (0..grid.width()).map(|x| format!("{x:<0$}", picture.gap + 1)).collect();
    let mut lines = vec![format!("    {}", paint(FAINT, numbers.trim_end()))];
    for y in 0..grid.height() {
        lines.push(format!("{}  {}", paint(FAINT, format_args!("{y:>2}")), picture.row_of_dots(y)));
        if y + 1 < grid.height() {
            lines.push(format!("    {}", picture.row_of_squares(y)));
        }
    }
    lines
}

struct Picture<'a> {
    position: &'a Position,
    drawn: HashMap<(Dot, Dot), &'a Step>,
    last: Option<&'a Step>,
    /// Characters between two dots.
    gap: usize,
}

impl Picture<'_> {
    fn row_of_dots(&self, y: u32) -> String {
        let across = |x: u32| self.edge((x, y), (x + 1, y), ["─", "═"], self.gap);
        (0..self.position.grid().width()).map(|x| format!("•{}", across(x))).collect()
    }

    fn row_of_squares(&self, y: u32) -> String {
        let down = |x: u32| self.edge((x, y), (x, y + 1), ["│", "║"], 1);
        (0..self.position.grid().width()).map(|x| down(x) + &self.square(x, y)).collect()
    }

    fn edge(&self, from: Dot, to: Dot, [single, double]: [&str; 2], length: usize) -> String {
        match self.drawn.get(&(from, to)) {
            None => " ".repeat(length),
            Some(&step) if Some(step) == self.last => paint(colour(step.seat).bold(), double.repeat(length)),
            Some(step) => paint(colour(step.seat), single.repeat(length)),
        }
    }

    fn square(&self, x: u32, y: u32) -> String {
        match self.position.grid().square(y, x).ok().and_then(|square| self.position.owner(square)) {
            Some(owner) => paint(colour(owner).invert(), format_args!("{:^1$}", mark(owner), self.gap)),
            None => " ".repeat(self.gap),
        }
    }
}
