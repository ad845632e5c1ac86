//! Little Golem's records of Dots and Boxes: a turn is `;b[hdb]` or `;r[vce]`, with any captures run together.
//!
//! An edge is `h` or `v`, then the row and the column of its left or upper dot, as letters from `a`. Before the
//! turns may stand tags as in PGN (`[Size "5"]`) or properties as in SGF (`SZ[5]`).

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use dots_match::games::dots::Ends;
use dots_match::{Ending, MAX_MOVES, Seat, State};

use super::{USUAL_SIDE, empty_board};
use crate::MAX_NAME_BYTES;
use crate::import::{ImportError, ImportOptions, Result, choose, play};

const TURN: &str = "Little Golem's turns of Dots and Boxes, like ;b[hdb];r[vce]";
const NAME: &str = "a name of at most 256 bytes";
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "*"];

pub fn starts(line: &str) -> bool {
    let line = line.trim_start_matches(is_filler);
    let is_tag = line.strip_prefix('[').and_then(tag).is_some();
    is_tag || property(line.trim_start_matches(|sign| sign == '(' || is_filler(sign))).is_some()
}

pub fn read(text: &str, options: ImportOptions) -> Result<State> {
    let count = scan(text, |_, _| Ok(()))?;
    let (wanted, mut record) = (choose(count, options)?, Record::default());
    scan(text, |index, field| if index == wanted { record.add(field) } else { Ok(()) })?;
    record.into_state(options)
}

/// A tag or a property.
struct Field<'a> {
    line: usize,
    name: &'a str,
    value: &'a str,
}

impl Field<'_> {
    fn seat(&self) -> Option<Seat> {
        match self.name {
            "b" | "B" => Some(Seat::Zero),
            "r" | "R" | "w" | "W" => Some(Seat::One),
            _ => None,
        }
    }

    fn is_resignation(&self) -> bool {
        self.value.eq_ignore_ascii_case("resign")
    }

    /// A turn's edges, with None for what is not one.
    fn edges(&self) -> impl Iterator<Item = Option<Ends>> {
        // Mail may have broken a long turn across lines.
        let mut letters = self.value.chars().filter(|letter| !letter.is_whitespace());
        core::iter::from_fn(move || {
            let way = letters.next()?;
            let mut place = || letters.next()?.to_digit(36)?.checked_sub(10);
            Some(place().zip(place()).and_then(|(y, x)| match way {
                'h' | 'H' => Some(Ends((x, y), (x + 1, y))),
                'v' | 'V' => Some(Ends((x, y), (x, y + 1))),
                _ => None,
            }))
        })
    }
}

/// A game's turns so far. With no tags or brackets between two games, only these show where the first ends.
#[derive(Default)]
struct Turns {
    drawn: BTreeSet<((u32, u32), (u32, u32))>,
    /// Since the last blank line.
    in_paragraph: usize,
    /// Since the last turn.
    line_ends: usize,
    has_resignation: bool,
    has_result: bool,
}

impl Turns {
    /// Whether this turn opens another game. A record may be wrapped, or have a turn to each paragraph.
    fn end_before(&self, turn: &Field) -> bool {
        let is_redrawn = || turn.edges().flatten().any(|Ends(from, to)| self.drawn.contains(&(from, to)));
        let follows_paragraph = self.line_ends > 1 && self.in_paragraph > 1;
        let could_open = self.line_ends > 0 && turn.seat() == Some(Seat::Zero);
        self.has_result || could_open && (self.has_resignation || follows_paragraph || is_redrawn())
    }

    fn add(&mut self, turn: &Field) {
        self.in_paragraph = if self.line_ends > 1 { 1 } else { self.in_paragraph + 1 };
        self.line_ends = 0;
        self.has_resignation |= turn.is_resignation();
        self.drawn.extend(turn.edges().flatten().map(|Ends(from, to)| (from, to)));
    }
}

/// Hands each field to `take` with the index of its game, and gives the number of games.
fn scan<'a>(text: &'a str, mut take: impl FnMut(usize, Field<'a>) -> Result<()>) -> Result<usize> {
    let (mut rest, mut line, mut games) = (text, 1, 0_usize);
    // Whether the next tag is of the same game, and whether an SGF bracket is open.
    let (mut is_in_tags, mut is_open) = (false, false);
    let mut turns = Turns::default();
    while let Some(sign) = rest.chars().next() {
        let after_sign = &rest[sign.len_utf8()..];
        let after = if let Some((name, value, after)) = rest.strip_prefix('[').and_then(tag) {
            games += usize::from(!is_in_tags || name == "Event");
            (is_in_tags, turns) = (true, Turns::default());
            take(games - 1, Field { line, name, value })?;
            after
        } else if let Some((name, value, after)) = property(rest) {
            (games, is_in_tags) = (games.max(1), false);
            let field = Field { line, name, value };
            if !is_open && field.seat().is_some() {
                if turns.end_before(&field) {
                    (games, turns) = (games + 1, Turns::default());
                }
                turns.add(&field);
            }
            take(games - 1, field)?;
            after
        } else if sign == if is_open { ')' } else { '(' } {
            turns = Turns { has_result: is_open, ..Turns::default() };
            is_open = !is_open;
            games += usize::from(is_open && !is_in_tags);
            after_sign
        } else if sign == '#' {
            // A comment's line is not a blank one.
            turns.line_ends = turns.line_ends.saturating_sub(1);
            rest.trim_start_matches(|sign| sign != '\n' && sign != '\r')
        } else if is_filler(sign) {
            turns.line_ends += usize::from(sign == '\n' || sign == '\r' && !after_sign.starts_with('\n'));
            after_sign
        } else {
            turns.has_result |= turns.in_paragraph > 0;
            let after_result = RESULTS.iter().find_map(|result| rest.strip_prefix(result));
            after_result.ok_or(ImportError::BadLine { line, expected: TURN })?
        };
        line += rest[..rest.len() - after.len()].matches('\n').count();
        rest = after;
    }
    Ok(games)
}

fn is_filler(sign: char) -> bool {
    sign.is_whitespace() || ";'\"".contains(sign)
}

/// Splits off the word that `text` starts with, if any.
fn word(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|letter: char| !letter.is_ascii_alphabetic())?;
    (end > 0).then(|| text.split_at(end))
}

/// `Name "value"]`, and what follows.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = word(text)?;
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    Some((name, value, rest))
}

/// `Name[value]`, and what follows. A backslash keeps a bracket from ending the value.
fn property(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = word(text)?;
    let (rest, mut is_escaped) = (rest.strip_prefix('[')?, false);
    let end = rest.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((name, &rest[..end], &rest[end + 1..]))
}

#[derive(Default)]
struct Record<'a> {
    side: Option<u32>,
    players: [Option<&'a str>; 2],
    /// Each with its line. One more than any board has is enough to refuse.
    edges: Vec<(Seat, Ends, usize)>,
    /// The farthest row or column that they reach.
    reach: u32,
    resigned: Option<Seat>,
}

impl<'a> Record<'a> {
    fn add(&mut self, field: Field<'a>) -> Result<()> {
        let bad = |expected| ImportError::BadLine { line: field.line, expected };
        if let Some(seat) = field.seat() {
            return self.add_turn(seat, &field).ok_or(bad(TURN));
        }
        let index = match field.name {
            "Size" | "SZ" => {
                self.side = Some(field.value.trim().parse().or(Err(ImportError::BadSize))?);
                return Ok(());
            }
            "PB" | "Yellow" | "Blue" => 0,
            "PW" | "PR" | "Red" => 1,
            _ => return Ok(()),
        };
        let name = Some(field.value).filter(|name| name.len() <= MAX_NAME_BYTES);
        self.players[index] = Some(name.ok_or(bad(NAME))?);
        Ok(())
    }

    fn add_turn(&mut self, seat: Seat, field: &Field) -> Option<()> {
        if self.resigned.is_some() {
            return None;
        }
        if field.is_resignation() {
            self.resigned = Some(seat);
            return Some(());
        }
        for edge in field.edges() {
            let Ends(from, to) = edge?;
            self.reach = self.reach.max(to.0).max(to.1);
            if self.edges.len() <= MAX_MOVES {
                self.edges.push((seat, Ends(from, to), field.line));
            }
        }
        Some(())
    }

    /// The record's own word, or the caller's, or the board that it fills, or else the usual one.
    fn squares(&self, options: ImportOptions) -> Result<(u32, u32)> {
        let fills_board = self.reach > 2 && self.edges.len() as u32 == 2 * self.reach * (self.reach + 1);
        match (self.side, options.grid) {
            (Some(side), _) => Ok((side, side)),
            (None, Some(grid)) => Ok((grid.width() - 1, grid.height() - 1)),
            _ if fills_board => Ok((self.reach, self.reach)),
            _ if self.reach <= USUAL_SIDE => Ok((USUAL_SIDE, USUAL_SIDE)),
            _ => Err(ImportError::SizeNeeded),
        }
    }

    fn into_state(self, options: ImportOptions) -> Result<State> {
        let first_seat = self.edges.first().map_or(Seat::Zero, |(seat, ..)| *seat);
        let mut board = empty_board(self.squares(options)?, first_seat, options)?;
        for (seat, edge, line) in self.edges {
            play(&mut board, seat, edge, line)?;
        }
        let mut state = State::of(board);
        state.players = self.players[0].zip(self.players[1]).map(|(one, two)| [one.into(), two.into()]);
        state.ending =
            state.ending.or(self.resigned.map(|seat| Ending::Resignation { winner: seat.other() }));
        Ok(state)
    }
}
