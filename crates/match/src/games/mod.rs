//! The games. A new one adds a file here, and a line to each list below.

pub mod connect_four;
pub mod dots;
pub mod wild_dots;

use serde::Serialize;

use crate::Game;

/// The first is the default, and what a move log that names no game holds.
pub static GAMES: &[&Game] = &[&dots::GAME, &connect_four::GAME, &wild_dots::GAME];

/// The arena's, which is a released list: no new game joins it.
pub static STAKED: &[&Game] = &[&dots::GAME, &connect_four::GAME];

/// Their names, for a message.
pub const NAMES: &str = r#""dots", "connect-four" or "wild-dots""#;

/// A board as clients draw it.
#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AnyPosition"))]
#[non_exhaustive]
pub enum Position {
    /// Of Dots and Boxes.
    Dots(dots::DotsPosition),
    /// Of Connect Four.
    ConnectFour(connect_four::ConnectFourPosition),
    /// Of Wild Dots.
    WildDots(crate::prelude::Box<wild_dots::WildDotsPosition>),
}
