//! What is played: a game, its size and its clock.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use dots_match::{Board, Error, GameInfo, Grid, Result, Seat, TimeControl};
use serde::{Deserialize, Serialize};

use super::bytes::Reader;

/// A preset's first byte. Whoever reads a kind that it does not know passes over that preset.
const CASUAL: u8 = 0;

/// A game, its size and its clock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Preset {
    /// A game that hides nothing.
    pub game: String,
    /// Dots each way, in a game that has sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dots: Option<(u32, u32)>,
    /// 30 seconds to 14 days for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_seconds: Option<u32>,
    /// Or 15 seconds to 3 hours for each player's whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_seconds: Option<u32>,
    /// With `gameSeconds`: up to 180 seconds that a player gains with each turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub increment_seconds: Option<u32>,
}

impl Preset {
    /// In its one spelling, so that equal presets compare equal.
    ///
    /// # Errors
    /// If the rules refuse the size or the clock, or the game has secrets, which only a contract can hold a player to.
    pub fn checked(&self) -> Result<Self> {
        let board = self.board(Seat::Zero)?;
        self.control()?;
        Ok(Self {
            game: board.game().name.into(),
            dots: board.size().map(|grid| (grid.width(), grid.height())),
            increment_seconds: self.increment_seconds.filter(|seconds| *seconds > 0),
            ..*self
        })
    }

    pub(super) fn board(&self, first_seat: Seat) -> Result<Board> {
        let game = GameInfo::named(&self.game)?;
        if game.has_secrets {
            return Err(Error::bad_input(format!("{} cannot be played live.", game.title)));
        }
        let size = game.default_size.and(self.dots).map(|(width, height)| Grid::new(width, height));
        Board::new(game, size.transpose()?, first_seat)
    }

    pub(super) fn control(&self) -> Result<Option<TimeControl>> {
        TimeControl::new(self.move_seconds, self.game_seconds, self.increment_seconds)
    }

    /// The kind; the width, the height and the three times, as 32 bits each and 0 for none; then the game's name.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (width, height) = self.dots.unzip();
        let numbers = [width, height, self.move_seconds, self.game_seconds, self.increment_seconds];
        let mut bytes = vec![CASUAL];
        bytes.extend(numbers.into_iter().flat_map(|number| number.unwrap_or(0).to_le_bytes()));
        bytes.extend(self.game.bytes());
        bytes
    }

    /// None unless it is a [checked](Self::checked) preset.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes.strip_prefix(&[CASUAL])?);
        let mut number = || reader.u32().map(|number| (number > 0).then_some(number));
        let dots = number()?.zip(number()?);
        let (move_seconds, game_seconds, increment_seconds) = (number()?, number()?, number()?);
        let game = str::from_utf8(reader.0).ok()?.into();
        let preset = Self { game, dots, move_seconds, game_seconds, increment_seconds }.checked().ok()?;
        (preset.to_bytes() == bytes).then_some(preset)
    }
}
