//! How text looks. Marks and line styles carry everything that colour does.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use dots_match::Seat;

pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

pub fn mark(seat: Seat) -> char {
    ['X', 'O'][seat.index()]
}

/// Cyan and yellow stay apart under the common kinds of colour blindness.
pub fn colour(seat: Seat) -> Style {
    [AnsiColor::Cyan, AnsiColor::Yellow][seat.index()].on_default()
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
