//! What a link did, in enough detail to animate it.

use arrayvec::ArrayVec;

use crate::{Cell, MAX_CELLS};

/// The events of one link. A cell has at most two, and one more in a shuffle; the range, a goal and
/// the end have one each.
pub type Events = ArrayVec<Event, { 3 * MAX_CELLS + 3 }>;

/// One change. Applied in order to the old board, a link's events give the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "type", rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LinkEvent"))]
pub enum Event {
    /// The colour at `cell` left the board.
    Cleared {
        /// Where it was.
        cell: Cell,
    },
    /// The number at `cell` left the board, to become part of the number at `into`.
    Absorbed {
        /// Where it was.
        cell: Cell,
        /// The path's last cell.
        into: Cell,
    },
    /// The number at `cell`, where the path ended, became `piece`.
    Merged {
        /// The path's last cell.
        cell: Cell,
        /// The new number, as a power of two.
        piece: u32,
    },
    /// The dealt range rose, and now starts at `lowest`.
    Raised {
        /// A power of two.
        lowest: u32,
    },
    /// The number at `cell` left the board for being below the dealt range.
    Removed {
        /// Where it was.
        cell: Cell,
    },
    /// A piece fell straight down, `from` one cell `to` an empty one.
    Fell {
        /// Where it was.
        from: Cell,
        /// Where it landed.
        to: Cell,
    },
    /// `piece` was dealt at the top and came to rest at `cell`.
    Spawned {
        /// Where it landed.
        cell: Cell,
        /// A colour, or a power of two.
        piece: u32,
    },
    /// The goal for `colour` came closer, and needs `left` more pieces.
    Goal {
        /// From 0.
        colour: u32,
        /// 0 once the goal is met.
        left: u32,
    },
    /// A shuffle took `piece` `from` one cell `to` another. All pieces move at once: there is one
    /// such event for every cell, row by row of `to`.
    Shuffled {
        /// Where it was.
        from: Cell,
        /// Where it is now.
        to: Cell,
        /// A colour, or a power of two.
        piece: u32,
    },
    /// The game ended with `status`.
    Ended {
        /// Why it ended.
        status: Status,
    },
}

/// Whether a game goes on, or why it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RunStatus"))]
pub enum Status {
    /// A link can be played.
    Playing,
    /// Every goal is met.
    Won,
    /// The last allowed move was played. This is how a puzzle without goals is finished.
    OutOfMoves,
    /// No link is left.
    Stuck,
}
