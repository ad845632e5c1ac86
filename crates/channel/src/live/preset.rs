//! What is played: a game, its size and its clock.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use arena_rules::MAX_LIVE_MOVE_SECONDS;
use dots_match::{Board, Error, GameInfo, Grid, Result, Seat, TimeControl};
use dots_table_rules::MIN_MOVE_SECONDS;
use serde::{Deserialize, Serialize};

use super::bytes::{Reader, decimal};

/// A preset's first byte. Whoever reads a kind that it does not know passes over that preset.
const CASUAL: u8 = 0;
pub(super) const RATED: u8 = 1;

/// Where a rated game is played, and for what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rated {
    /// The 32 bytes of the arena's address, in hex.
    #[serde(with = "hex")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub arena: [u8; 32],
    /// From each player, in the token's smallest unit.
    #[serde(with = "decimal")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub stake: i128,
}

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
    /// A rated game always has a clock for each move, of 300 seconds at most. With no stake, it may have both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<Rated>,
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
            move_seconds: self
                .rated
                .map_or(Ok(self.move_seconds), |it| self.rated_move_seconds(it, &board).map(Some))?,
            game: board.game().name.into(),
            dots: board.size().map(|grid| (grid.width(), grid.height())),
            increment_seconds: self.increment_seconds.filter(|seconds| *seconds > 0),
            ..*self
        })
    }

    /// Checks what only a rated game asks, and gives its time for a move.
    fn rated_move_seconds(&self, Rated { stake, .. }: Rated, board: &Board) -> Result<u32> {
        let allowed = MIN_MOVE_SECONDS..=MAX_LIVE_MOVE_SECONDS;
        let fitted = self.game_seconds.map(|seconds| seconds.clamp(*allowed.start(), *allowed.end()));
        Err(Error::bad_input(match self.move_seconds.or(fitted) {
            _ if stake < 0 => "A stake is 0 or more.",
            _ if stake > 0 && self.game_seconds.is_some() => {
                "A stake cannot have a clock for the whole game."
            }
            _ if board.size().is_some_and(|grid| grid.width() != grid.height()) => {
                "A rated game's board is square."
            }
            Some(seconds) if allowed.contains(&seconds) => return Ok(seconds),
            _ => "A rated game gives 30 to 300 seconds a move.",
        }))
    }

    pub(super) fn board(&self, first_seat: Seat) -> Result<Board> {
        let game = GameInfo::named(&self.game)?;
        if game.has_secrets {
            return Err(Error::bad_input(format!("{} cannot be played live.", game.title)));
        }
        let size = game.default_size.and(self.dots).map(|(width, height)| Grid::new(width, height));
        Board::new(game, size.transpose()?, first_seat)
    }

    /// The clock that the clients keep. A rated game's clock for each move is its contract's.
    pub(super) fn control(&self) -> Result<Option<TimeControl>> {
        TimeControl::new(
            self.move_seconds.filter(|_| self.rated.is_none()),
            self.game_seconds,
            self.increment_seconds,
        )
    }

    /// The kind; if rated, the arena and the stake; the width, the height and the three times, as 32 bits each and 0 for none; then the game's name.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (width, height) = self.dots.unzip();
        let numbers = [width, height, self.move_seconds, self.game_seconds, self.increment_seconds];
        let mut bytes =
            self.rated.map_or(vec![CASUAL], |it| [&[RATED][..], &it.arena, &it.stake.to_le_bytes()].concat());
        bytes.extend(numbers.into_iter().flat_map(|number| number.unwrap_or(0).to_le_bytes()));
        bytes.extend(self.game.bytes());
        bytes
    }

    /// None unless it is a [checked](Self::checked) preset.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let rated = match reader.byte()? {
            CASUAL => None,
            RATED => Some(Rated { arena: reader.array()?, stake: i128::from_le_bytes(reader.array()?) }),
            _ => return None,
        };
        let mut number = || reader.u32().map(|number| (number > 0).then_some(number));
        let dots = number()?.zip(number()?);
        let (move_seconds, game_seconds, increment_seconds) = (number()?, number()?, number()?);
        let game = str::from_utf8(reader.0).ok()?.into();
        let preset =
            Self { game, dots, move_seconds, game_seconds, increment_seconds, rated }.checked().ok()?;
        (preset.to_bytes() == bytes).then_some(preset)
    }
}
