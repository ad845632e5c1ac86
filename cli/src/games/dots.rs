//! The Dots board. An edge has the colour of whoever drew it, and the last one is doubled.

use std::collections::HashMap;

use dots_match::games::dots::Ends;
use dots_match::{Board, Game, Labels, Seat, Step};
use dots_rules::{Dot, Position};
use serde_json::{Value, json};

use super::Look;
use crate::style::{FAINT, colour, mark, paint};

/// Wider boards get narrower squares, to fit 80 columns for as long as they can.
const MOST_ROOMY_DOTS: u32 = 19;

/// A step that is no edge is of a variant, which may also have rewound some edges.
pub fn draw(position: &Position, steps: Vec<Step<Option<Ends>>>) -> Vec<String> {
    let stands = |ends: &Ends| ends.on(position.grid()).is_ok_and(|edge| position.is_drawn(edge));
    let drawn = steps
        .iter()
        .filter_map(|step| step.made.filter(stands).map(|Ends(from, to)| ((from, to), step.seat)));
    let gap = if position.grid().width() <= MOST_ROOMY_DOTS { 3 } else { 2 };
    let picture =
        Picture { position, drawn: drawn.collect(), last: steps.last().and_then(|step| step.made), gap };
    let Labels { columns, rows } = position.labels();
    let letters: String = columns.iter().map(|label| format!("{label:<0$}", gap + 1)).collect();
    let mut lines = vec![format!("    {}", paint(FAINT, letters.trim_end()))];
    for (y, label) in (0..).zip(rows) {
        lines.push(format!("{}  {}", paint(FAINT, format_args!("{label:>2}")), picture.row_of_dots(y)));
        if y + 1 < position.grid().height() {
            lines.push(format!("    {}", picture.row_of_squares(y)));
        }
    }
    lines
}

impl Look for Position {
    fn draw(&self, board: &Board) -> Vec<String> {
        draw(self, board.own_steps::<Self>().iter().map(|step| step.with(Some(step.made))).collect())
    }

    fn fields(&self, _: &Board) -> Value {
        let owners = self.grid().squares().map(|square| self.owner(square).map(Seat::number));
        json!({
            "score": Seat::BOTH.map(|seat| self.score(seat)),
            "longest_chain": Seat::BOTH.map(|seat| self.longest_chain(seat)),
            "owners": owners.collect::<Value>(),
        })
    }
}

struct Picture<'a> {
    position: &'a Position,
    drawn: HashMap<(Dot, Dot), Seat>,
    last: Option<Ends>,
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
            Some(&seat) if Some(Ends(from, to)) == self.last => {
                paint(colour(seat).bold(), double.repeat(length))
            }
            Some(&seat) => paint(colour(seat), single.repeat(length)),
        }
    }

    fn square(&self, x: u32, y: u32) -> String {
        match self.position.grid().square(y, x).ok().and_then(|square| self.position.owner(square)) {
            Some(owner) => paint(colour(owner).invert(), format_args!("{:^1$}", mark(owner), self.gap)),
            None => " ".repeat(self.gap),
        }
    }
}
