//! Connect Four in words. A threat is an empty cell that would complete four in a row.

use connect_four_rules::{COLUMNS, Cell, Finish, Position, ROWS, Seat};
use dots_bots::connect_four::{self as bots, Solver};
use dots_match::games::connect_four::Column;
use dots_match::{Budget, Move, Result, book};

use crate::prelude::*;
use crate::tutor::{EXPLAINING, Outlook, Tutor, Verdict, counted};

/// A move, with the position on each side of it.
struct Drop {
    before: Position,
    after: Position,
    cell: Cell,
    seat: Seat,
}

fn column_of(next: Move) -> Result<u32> {
    Ok(next.own::<Position>()?.0)
}

impl Drop {
    fn new(before: &Position, column: u32) -> Result<Self> {
        let (mut after, seat) = (*before, before.turn());
        let cell = after.play(seat, column)?.cell;
        Ok(Self { before: *before, after, cell, seat })
    }

    fn all(before: &Position) -> impl Iterator<Item = Self> {
        (0..COLUMNS).filter_map(|column| Self::new(before, column).ok())
    }

    fn wins(&self) -> bool {
        self.after.finish() == Some(Finish::Won(self.seat))
    }

    fn blocks(&self) -> bool {
        is_threat(&self.before, self.seat.other(), self.cell)
    }

    fn loses_at_once(&self) -> bool {
        Self::all(&self.after).any(|answer| answer.wins())
    }

    /// Whether the mover wins with their next piece, whatever the answer.
    fn is_unanswerable(&self) -> bool {
        self.after.finish().is_none() && Self::all(&self.after).all(|answer| answer.loses_at_once())
    }

    fn allows_two_threats(&self) -> bool {
        Self::all(&self.after).any(|answer| answer.is_unanswerable())
    }

    /// The lowest threat that it makes.
    fn new_threat(&self) -> Option<Cell> {
        let is_new = |&cell: &Cell| {
            is_threat(&self.after, self.seat, cell) && !is_threat(&self.before, self.seat, cell)
        };
        Cell::all().filter(is_new).last()
    }

    fn spoils_own_threat(&self) -> bool {
        let above = self.cell.row.checked_sub(1).map(|row| Cell { row, ..self.cell });
        above.is_some_and(|above| is_threat(&self.before, self.seat, above))
    }

    fn purpose(&self) -> String {
        let others = || Self::all(&self.before).filter(|other| other.cell != self.cell);
        if self.blocks() {
            return "blocks the opponent's four in a row".into();
        }
        if self.is_unanswerable() {
            return "makes two threats, and only one can be stopped".into();
        }
        if self.loses_at_once() {
            return "lets the opponent complete four in a row".into();
        }
        if others().count() > 0 && others().all(|other| other.loses_at_once()) {
            return "is the only one that is not right under a threat of the opponent's".into();
        }
        if let Some(Cell { row, column }) = self.new_threat() {
            let name = Column(column);
            let is_playable = row + 1 == ROWS || self.after.owner(Cell { row: row + 1, column }).is_some();
            return if is_playable {
                format!("threatens four in a row, and so forces an answer in column {name}")
            } else {
                format!(
                    "lays a threat in column {name}, {} up, that the opponent must not play under",
                    ROWS - row
                )
            };
        }
        if !self.allows_two_threats() && others().filter(Self::allows_two_threats).count() > 1 {
            return "keeps the opponent from making two threats at once".into();
        }
        let is_free_of = |seat: Seat| {
            let is_free = |line: &[Cell; 4]| line.iter().all(|cell| self.before.owner(*cell) != Some(seat));
            lines_through(self.cell).filter(is_free).count()
        };
        match (is_free_of(self.seat.other()), is_free_of(self.seat)) {
            (0, 0) => "is a waiting move, which adds to no line of four".into(),
            (0, theirs) => format!("cuts {} of the opponent's", counted(theirs, "possible four")),
            (own, theirs) => {
                format!("builds on {} and cuts {theirs} of the opponent's", counted(own, "possible four"))
            }
        }
    }

    fn outlook(&self, known: Outlook) -> String {
        let mut solver = Solver::new(book::current(), EXPLAINING);
        let searched = known.allows_search().then(|| solver.value(&self.after)).flatten();
        let Some(value) = searched else { return known.words(false) };
        let mut is_only = || solver.solve(&self.before).is_some_and(|found| found.best == [self.cell.column]);
        match -value {
            1 if is_only() => "with best play no other column wins".into(),
            0 if is_only() => "with best play it draws, and every other column loses".into(),
            value => Outlook::Value(value).words(false),
        }
    }
}

fn lines_through(cell: Cell) -> impl Iterator<Item = [Cell; 4]> {
    let line = move |(down, across): (i32, i32), first: i32| {
        [0, 1, 2, 3].map(|step| Cell {
            row: cell.row.wrapping_add_signed((first + step) * down),
            column: cell.column.wrapping_add_signed((first + step) * across),
        })
    };
    [(0, 1), (1, 0), (1, 1), (1, -1)]
        .into_iter()
        .flat_map(move |direction| (-3..=0).map(move |first| line(direction, first)))
        .filter(|line| line.iter().all(|cell| cell.row < ROWS && cell.column < COLUMNS))
}

fn is_threat(position: &Position, seat: Seat, cell: Cell) -> bool {
    let has_three =
        |line: [Cell; 4]| line.iter().filter(|at| position.owner(**at) == Some(seat)).count() == 3;
    position.owner(cell).is_none() && lines_through(cell).any(has_three)
}

impl Tutor for Position {
    fn verdicts(&self, moves: &[Move], budget: Budget, _: &mut dyn FnMut(u64)) -> Result<Vec<Verdict>> {
        let columns: Vec<u8> = moves.iter().map(|next| Ok(column_of(*next)? as u8)).collect::<Result<_>>()?;
        let verdict = |found: bots::Verdict| Verdict {
            best: found.best,
            played: found.played,
            better: found.better.map(|column| Column(column).into()),
        };
        Ok(bots::verdicts(self, &columns, book::current(), budget)?.into_iter().map(verdict).collect())
    }

    fn why(&self, next: Move, known: Outlook) -> Result<String> {
        let drop = Drop::new(self, column_of(next)?)?;
        Ok(if drop.wins() {
            format!("Column {next} completes four in a row.")
        } else {
            format!("Column {next} {}; {}.", drop.purpose(), drop.outlook(known))
        })
    }

    fn phrase(&self, next: Move) -> String {
        format!("column {next}")
    }

    fn fault(&self, played: Move, better: Move) -> Result<&'static str> {
        let (played, better) = (Drop::new(self, column_of(played)?)?, Drop::new(self, column_of(better)?)?);
        let faults = [
            (better.wins(), "Four in a row missed"),
            (better.blocks(), "A threat ignored"),
            (played.loses_at_once(), "A piece under the opponent's threat"),
            (better.is_unanswerable(), "A double threat missed"),
            (played.allows_two_threats(), "A double threat allowed"),
            (played.spoils_own_threat(), "A threat given up"),
            (better.new_threat().is_some() && played.new_threat().is_none(), "A threat not made"),
        ];
        Ok(faults.into_iter().find(|(applies, _)| *applies).map_or("The wrong column", |(_, name)| name))
    }
}
