//! The mode, and the characters' powers. The reducer puts questions to a [`Ruleset`], and knows no character.

use crate::Seat;

/// Which rules a match has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Sealed cards alone.
    Cards,
    /// Before sealing, each seat openly picks a [`Character`].
    Characters,
}

impl Mode {
    /// Every mode, in the contract's order.
    pub const ALL: [Self; 2] = [Self::Cards, Self::Characters];
    /// Their names, in that order.
    pub const NAMES: &[&str] = &["cards", "characters"];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A power that a seat holds for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    /// May Pass after closing squares.
    Drifter,
    /// Wins a tie.
    Judge,
    /// Lays Mines that no Shield stops.
    Sapper,
}

/// What the reducer may ask about one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    MayPassAfterSquares,
    MineMayBeShielded,
    WinsTie,
}

/// A power: it overrules the usual answer to a question, or gives None.
type Hook = fn(Question) -> Option<bool>;

impl Character {
    /// Every character, in the log's order.
    pub const ALL: [Self; 3] = [Self::Drifter, Self::Judge, Self::Sapper];

    /// Its name, its power in words, and that power.
    const fn sheet(self) -> (&'static str, &'static str, Hook) {
        match self {
            Self::Drifter => ("drifter", "May Pass after closing squares", |asked| {
                (asked == Question::MayPassAfterSquares).then_some(true)
            }),
            Self::Judge => ("judge", "Wins a tie", |asked| (asked == Question::WinsTie).then_some(true)),
            Self::Sapper => ("sapper", "Lays Mines that no Shield stops", |asked| {
                (asked == Question::MineMayBeShielded).then_some(false)
            }),
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.sheet().0
    }

    /// Its power, in words for a player.
    pub fn power(self) -> &'static str {
        self.sheet().1
    }
}

/// A game's mode, and its seats' characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruleset {
    mode: Mode,
    /// Whose hook each seat has registered.
    characters: [Option<Character>; 2],
}

impl Ruleset {
    pub(crate) const fn new(mode: Mode) -> Self {
        Self { mode, characters: [None; 2] }
    }

    /// Whether the game has characters.
    pub fn mode(self) -> Mode {
        self.mode
    }

    /// None until the seat has picked, or in a game without characters.
    pub fn character(self, seat: Seat) -> Option<Character> {
        self.characters[seat.index()]
    }

    pub(crate) fn awaits_character(self, seat: Seat) -> bool {
        self.mode == Mode::Characters && self.character(seat).is_none()
    }

    pub(crate) fn register(&mut self, seat: Seat, character: Character) {
        self.characters[seat.index()] = Some(character);
    }

    pub(crate) fn ask(self, seat: Seat, question: Question) -> bool {
        let usual = question == Question::MineMayBeShielded;
        self.character(seat).and_then(|character| (character.sheet().2)(question)).unwrap_or(usual)
    }
}
