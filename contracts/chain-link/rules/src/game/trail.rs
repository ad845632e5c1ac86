//! Which paths are links, and what each is worth.

use arrayvec::ArrayVec;

use crate::{Cell, Game, MAX_CELLS, Merge, Mode, Refusal, Status};

/// The longest link: every cell, and one step more to close a loop.
pub const MAX_PATH: usize = MAX_CELLS + 1;

/// The cells of a link, in order. A loop ends on a cell that it has already passed.
pub type Path = ArrayVec<Cell, MAX_PATH>;

/// What a link would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preview {
    /// The colour that it clears, or the number that it makes.
    pub piece: u32,
    /// How many pieces it clears or merges.
    pub count: u32,
    /// Whether it closes a loop.
    pub is_loop: bool,
    /// What it adds to the score: `count` for colours, `count` times `piece` for numbers.
    pub points: u64,
}

/// A path that is legal so far. `check` and the hint's search both grow one, a cell at a time.
pub(crate) struct Trail<'a> {
    game: &'a Game,
    pub path: Path,
    visited: [bool; MAX_CELLS],
    closed: bool,
}

impl<'a> Trail<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, path: Path::new(), visited: [false; MAX_CELLS], closed: false }
    }

    /// Follows a whole path, and stops at its first fault: within `MAX_PATH + 1` cells.
    pub fn follow(game: &'a Game, path: &[Cell]) -> Result<Self, Refusal> {
        if game.status != Status::Playing {
            return Err(Refusal::GameOver);
        }
        if path.len() < 2 {
            return Err(Refusal::TooShort);
        }
        let mut trail = Self::new(game);
        path.iter().try_for_each(|&cell| trail.extend(cell))?;
        Ok(trail)
    }

    pub fn extend(&mut self, cell: Cell) -> Result<(), Refusal> {
        let board = &self.game.board;
        if self.closed {
            return Err(Refusal::AfterLoop);
        }
        if !board.contains(cell) {
            return Err(Refusal::OffBoard);
        }
        if let Some(&last) = self.path.last() {
            if !board.are_adjacent(last, cell) {
                return Err(Refusal::NotAdjacent);
            }
            if self.visited[board.index(cell)] {
                if !self.closes_loop(cell) {
                    return Err(Refusal::Revisit);
                }
                self.closed = true;
            } else if !self.may_follow(board.rank(last), board.rank(cell)) {
                return Err(Refusal::NoMatch);
            }
        }
        self.visited[board.index(cell)] = true;
        self.path.push(cell);
        Ok(())
    }

    /// Undoes the last `extend`.
    pub fn retreat(&mut self) {
        if let Some(cell) = self.path.pop() {
            self.visited[self.game.board.index(cell)] = self.closed;
            self.closed = false;
        }
    }

    fn closes_loop(&self, revisited: Cell) -> bool {
        let steps_straight_back = matches!(self.path[..], [.., before, _] if before == revisited);
        !steps_straight_back && matches!(&self.game.config.mode, Mode::Colours(colours) if colours.loops)
    }

    fn may_follow(&self, last: u8, next: u8) -> bool {
        let may_double = self.path.len() >= 2 && matches!(self.game.config.mode, Mode::Numbers(_));
        next == last || (may_double && next == last + 1)
    }

    /// The rank that the link clears or makes.
    pub fn rank(&self) -> u8 {
        let board = &self.game.board;
        match &self.game.config.mode {
            Mode::Colours(_) => board.rank(self.path[0]),
            Mode::Numbers(numbers) => merged(numbers.merge, self.path.iter().map(|&cell| board.rank(cell))),
        }
    }

    pub fn preview(&self) -> Preview {
        let rank = self.rank();
        let piece = self.game.piece(rank);
        let count = if self.closed {
            self.game.board.ranks().iter().filter(|&&other| other == rank).count()
        } else {
            self.path.len()
        };
        let points_each = if matches!(self.game.config.mode, Mode::Numbers(_)) { piece } else { 1 };
        Preview {
            piece,
            count: count as u32,
            is_loop: self.closed,
            points: count as u64 * u64::from(points_each),
        }
    }
}

/// The sum is kept in units of the latest number, so it stays small however far the path climbs.
fn merged(rule: Merge, ranks: impl Iterator<Item = u8>) -> u8 {
    let (mut biggest, mut units, mut has_fraction) = (0, 0u8, false);
    for rank in ranks {
        if rank > biggest {
            has_fraction |= units % 2 == 1;
            units /= 2;
            biggest = rank;
        }
        units += 1;
    }
    let rounded_down = biggest + units.ilog2() as u8;
    match rule {
        Merge::RoundUp => rounded_down + u8::from(has_fraction || !units.is_power_of_two()),
        Merge::RoundDown => rounded_down,
        Merge::DoubleBiggest => biggest + 1,
    }
}
