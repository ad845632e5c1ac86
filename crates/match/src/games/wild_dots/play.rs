//! The moves of Wild Dots. All but an edge are text everywhere: `pick judge`, `seal pass veto mine B2`,
//! `mine B2`, `veto`, `allow`. A square is named by the dot at its top left.

use core::fmt::{self, Display, Formatter};

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wild_dots_rules::{Action, Card, Character, Grid, HAND, Refusal};

use crate::Dot;
use crate::games::dots::Ends;
use crate::names;
use crate::prelude::*;
use crate::scanner::Scanner;

/// A move of Wild Dots, on no board in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// Draws an edge.
    Edge(Ends),
    /// Chooses a character.
    Pick(Character),
    /// None for a hand that lies face down, which is how it stands in a file and in the opponent's view.
    Seal(Option<[Face; HAND]>),
    /// Plays a sealed card.
    Card(Face),
    /// Lets the opponent's action stand.
    Allow,
}

/// A card, on no board in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Face {
    /// Takes the opponent's square that has this dot at its top left, and those of theirs beside it.
    Mine(Dot),
    /// Ends a turn with no edge.
    Pass,
    /// Undoes a Mine.
    Shield,
    /// Undoes a turn, a Pass, a Shield or a Veto.
    Veto,
}

const WORDS: [(&str, Face); 3] = [("pass", Face::Pass), ("shield", Face::Shield), ("veto", Face::Veto)];

impl Play {
    /// The rules' action, if all that the move names is on this grid.
    pub fn on(self, grid: Grid) -> Result<Action, Refusal> {
        let hand = |[one, two, three]: [Face; HAND]| {
            Ok([Some(one.on(grid)?), Some(two.on(grid)?), Some(three.on(grid)?)])
        };
        match self {
            Self::Edge(ends) => Ok(Action::Edge(ends.on(grid)?)),
            Self::Pick(character) => Ok(Action::Pick(character)),
            Self::Seal(faces) => faces.map_or(Ok([None; HAND]), hand).map(Action::Seal),
            Self::Card(face) => face.on(grid).map(Action::Card),
            Self::Allow => Ok(Action::Allow),
        }
    }

    /// A hand is listed in one order, however it was given.
    pub fn of(grid: Grid, action: Action) -> Self {
        match action {
            Action::Edge(edge) => Self::Edge(Ends::of(grid, edge)),
            Action::Pick(character) => Self::Pick(character),
            Action::Seal([Some(one), Some(two), Some(three)]) => {
                let mut cards = [one, two, three];
                // The library's sort would add kilobytes to the Wasm, for three items.
                for (first, second) in [(0, 1), (1, 2), (0, 1)] {
                    if cards[first].code() > cards[second].code() {
                        cards.swap(first, second);
                    }
                }
                Self::Seal(Some(cards.map(|card| Face::of(grid, card))))
            }
            Action::Seal(_) => Self::Seal(None),
            Action::Card(card) => Self::Card(Face::of(grid, card)),
            Action::Allow => Self::Allow,
        }
    }

    /// The edge that it draws, if it is one.
    pub fn edge(self) -> Option<Ends> {
        if let Self::Edge(ends) = self { Some(ends) } else { None }
    }

    /// The whole of `text`, as one move.
    fn read(text: &str) -> Option<Self> {
        let mut scanner = Scanner::new(text);
        Self::scan(&mut scanner).filter(|_| scanner.next_item().is_none())
    }

    /// Any move but an edge.
    pub(super) fn scan(text: &mut Scanner) -> Option<Self> {
        text.attempt(|text| {
            if text.word("seal") {
                let card = |text: &mut Scanner| {
                    text.sign(&[",", ":", "+"]);
                    text.word("and");
                    Face::scan(text)
                };
                return Some(Self::Seal(text.attempt(|text| Some([card(text)?, card(text)?, card(text)?]))));
            }
            if text.word("allow") {
                return Some(Self::Allow);
            }
            let is_pick = text.word("pick");
            let character = Character::ALL.into_iter().find(|character| text.word(character.name()));
            character.map(Self::Pick).or_else(|| Face::scan(text).filter(|_| !is_pick).map(Self::Card))
        })
    }
}

impl Face {
    fn scan(text: &mut Scanner) -> Option<Self> {
        if text.word("mine") {
            return text.dot().map(Self::Mine);
        }
        WORDS.into_iter().find(|(word, _)| text.word(word)).map(|(_, face)| face)
    }

    /// Whether a card comes next.
    pub(super) fn follows(mut text: Scanner) -> bool {
        text.next_item().and_then(|_| Self::scan(&mut text)).is_some()
    }

    pub(super) fn on(self, grid: Grid) -> Result<Card, Refusal> {
        Ok(match self {
            Self::Mine((x, y)) => Card::Mine(grid.square(y, x)?),
            Self::Pass => Card::Pass,
            Self::Shield => Card::Shield,
            Self::Veto => Card::Veto,
        })
    }

    /// The face of a card on this grid.
    pub fn of(grid: Grid, card: Card) -> Self {
        match card {
            Card::Mine(square) => {
                let (y, x) = grid.row_and_column(square);
                Self::Mine((x, y))
            }
            _ => WORDS[usize::from(card.code())].1,
        }
    }
}

impl Display for Play {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge(ends) => ends.fmt(out),
            Self::Pick(character) => write!(out, "pick {}", character.name()),
            Self::Seal(Some([one, two, three])) => write!(out, "seal {one} {two} {three}"),
            Self::Seal(None) => out.write_str("seal"),
            Self::Card(face) => face.fmt(out),
            Self::Allow => out.write_str("allow"),
        }
    }
}

impl Display for Face {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mine(dot) => write!(out, "mine {}", names::dot(dot)),
            _ => out.write_str(WORDS.iter().find(|(_, face)| face == self).map_or("", |(word, _)| word)),
        }
    }
}

impl Serialize for Play {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Edge(ends) => ends.serialize(serializer),
            words => serializer.collect_str(words),
        }
    }
}

impl<'de> Deserialize<'de> for Play {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(WordsOrEdge)
    }
}

struct WordsOrEdge;

impl<'de> Visitor<'de> for WordsOrEdge {
    type Value = Play;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("words or an edge")
    }

    fn visit_str<E: Error>(self, words: &str) -> Result<Play, E> {
        Play::read(words).ok_or_else(|| E::custom("no move"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, dots: A) -> Result<Play, A::Error> {
        match Vec::deserialize(SeqAccessDeserializer::new(dots))?[..] {
            [from, to] => Ok(Play::Edge(Ends(from, to))),
            _ => Err(A::Error::custom("no edge")),
        }
    }
}
