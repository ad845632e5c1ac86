//! What each level below the expert can count, and where it slips.
//!
//! None gives a square away while it has a safe edge, unless it has counted that this pays.

use super::bot::Level;

#[derive(Clone, Copy)]
pub struct Skill {
    /// When it must open a chain, it may take each for up to this many squares longer than it is.
    pub miscount: u16,
    /// In percent of its games: how often it remembers the double-deal.
    pub double_deals: u8,
    /// It counts the chains to come once this few safe edges are left.
    pub safe_edges_ahead: usize,
    /// It counts exactly, sacrifices included, once fewer links than this touch a junction.
    pub links_ahead: usize,
}

impl Skill {
    pub fn of(level: Level) -> Self {
        let chain = Self { miscount: 0, double_deals: 100, safe_edges_ahead: 6, links_ahead: 0 };
        match level {
            Level::Novice => Self { miscount: 8, double_deals: 20, safe_edges_ahead: 0, ..chain },
            Level::Amateur => Self { miscount: 2, double_deals: 75, safe_edges_ahead: 2, ..chain },
            Level::Club => Self { links_ahead: 14, ..chain },
            Level::Skilled => Self { links_ahead: 21, ..chain },
            _ => chain,
        }
    }
}
