use core::ops::Deref;

use serde::Deserialize;
use serde_json::Value;

use super::Listed;
use super::rules::{Playing, Restored, Started};
use crate::json::Reader;
use crate::names::same_word;
use crate::prelude::*;
use crate::{Error, Facts, GAMES, Grid, Move, Refusal, Result, Seat, Secret, json};

/// One entry of [`GAMES`]: a game's [`Facts`], and what follows from its types.
#[derive(Debug)]
pub struct GameInfo {
    facts: Facts,
    /// Whether it has a [`Secret`].
    pub has_secrets: bool,
    pub(crate) start: fn(Option<Grid>, usize, Seat) -> Started,
    pub(crate) restore: fn(&Value, Seat) -> Restored,
    pub(crate) move_from: fn(Reader) -> Option<Move>,
}

impl GameInfo {
    /// This game's entry.
    pub const fn of<G: Listed>() -> &'static Self {
        const {
            &Self {
                facts: G::FACTS,
                has_secrets: G::Secret::EXISTS,
                start: Playing::<G>::start,
                restore: Playing::<G>::restore,
                move_from: |reader| G::Move::deserialize(reader).ok().map(Into::into),
            }
        }
    }

    /// By its name or its title, in any case.
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = GAMES.iter().find(|game| same_word(name, game.name) || same_word(name, game.title));
        found.copied().ok_or_else(|| Error::bad_input(format!("The game is {}.", Self::all_names())))
    }

    /// Every game's name, for a message: `"one", "two" or "three"`.
    pub fn all_names() -> String {
        let mut names: Vec<_> = GAMES.iter().map(|game| format!("\"{}\"", game.name)).collect();
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }

    /// The move of this game that some JSON holds, legal or not.
    pub fn read_move(&self, value: &Value) -> Option<Move> {
        (self.move_from)(Reader { value, count: json::whole })
    }
}

impl Deref for GameInfo {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl PartialEq for GameInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for GameInfo {}

impl Error {
    /// The refusal with this number, if the table or a game has one.
    pub fn from_code(code: u32) -> Option<Self> {
        let table = Refusal::ALL.iter().copied().map(Self::from);
        table.chain(GAMES.iter().flat_map(|game| (game.refusals)())).find(|found| found.code() == Some(code))
    }
}
