//! A whole game of Dots and Boxes as people list it: `1. b1-c1 2. b1-b2`, or `d1c2`.

use super::Ends;
use crate::scanner::Scanner;

/// How a list names its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListStyle {
    /// As a move is typed, with lettered dots: `b1-c1` or `b1r`.
    Dots,
    /// As on Little Golem's forum. Dots and the gaps between them are both counted, so `d1` is `B1-C1`.
    HalfSteps,
}

/// One item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    /// It may not be legal.
    Edge(Ends),
    /// The word `resign`.
    Resignation,
    /// Anything else. Nothing is read after it.
    Unreadable,
}

impl ListStyle {
    /// The style of a list that starts with this line. None if the line starts with no edge.
    ///
    /// The styles cannot be confused: of two dots side by side, only one has a name that is also an edge's.
    pub fn of(line: &str) -> Option<Self> {
        let edges_among = |style: Self, count| {
            let mut items = style.read(line).take(count).peekable();
            matches!(items.peek(), Some(Listed::Edge(_))) && items.all(|item| item != Listed::Unreadable)
        };
        [(Self::HalfSteps, 2), (Self::Dots, 1)]
            .into_iter()
            .find_map(|(style, count)| edges_among(style, count).then_some(style))
    }

    /// The items of one line. Bare numbers count the moves, and are passed over.
    pub fn read(self, line: &str) -> impl Iterator<Item = Listed> {
        let mut text = Scanner::new(line);
        core::iter::from_fn(move || {
            while text.next_item().and_then(|_| text.attempt(Scanner::number)).is_some() {
                text.sign(&["...", "…", ".", ":"]);
            }
            text.next_item()?;
            if text.word("resign") || text.word("resigns") {
                return Some(Listed::Resignation);
            }
            let edge = self.edge(&mut text);
            if edge.is_none() {
                text = Scanner::new("");
            }
            Some(edge.map_or(Listed::Unreadable, Listed::Edge))
        })
    }

    fn edge(self, text: &mut Scanner) -> Option<Ends> {
        match self {
            Self::Dots => Ends::scan(text),
            Self::HalfSteps => {
                let (x, y) = text.lettered_dot().filter(|(x, y)| (x ^ y) % 2 == 1)?;
                Some(Ends((x / 2, y / 2), (x.div_ceil(2), y.div_ceil(2))))
            }
        }
    }
}
