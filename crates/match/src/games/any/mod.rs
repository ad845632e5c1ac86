//! Turns the list of games into the types that can hold any of them. A new game changes nothing here.

pub mod info;
pub mod rules;
pub mod searches;

use crate::{Game, Move, Position};

/// A game that is in the list.
pub trait Listed: Game<Move: Into<Move>, Picture: Into<Position>> {}

impl<G: Game<Move: Into<Move>, Picture: Into<Position>>> Listed for G {}

/// Defines `GAMES`, `searches`, `Move` and `Position`. Shared code never looks inside the last two: it hands a
/// move to a board, and a position to a client.
macro_rules! games {
    ($($game:ident),+) => {
        /// The first is the default, and what a move log that names no game holds.
        pub static GAMES: &[&$crate::GameInfo] = &[$($crate::GameInfo::of::<$game>()),+];

        /// The bots and the solver of whichever game these rules are.
        pub(crate) fn searches(rules: &dyn any::rules::Rules) -> &dyn any::searches::Searches {
            let rules: &dyn core::any::Any = rules;
            $(if let Some(playing) = rules.downcast_ref::<any::rules::Playing<$game>>() {
                return playing;
            })+
            unreachable!("only a game in the list has rules")
        }

        /// A move of any game. It displays and serialises as the game's [own](Self::own) move does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        pub struct Move(OwnMove);

        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[serde(untagged)]
        enum OwnMove {
            $($game(<$game as $crate::Game>::Move)),+
        }

        impl Move {
            /// The move in its game's own type. Another game's move is refused.
            pub fn own<G: $crate::Game>(self) -> $crate::Result<G::Move> {
                let own: &dyn core::any::Any = match &self.0 {
                    $(OwnMove::$game(own) => own),+
                };
                own.downcast_ref().copied().ok_or_else(|| G::FACTS.misshapen())
            }
        }

        impl core::fmt::Display for Move {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match &self.0 {
                    $(OwnMove::$game(own) => core::fmt::Display::fmt(own, out)),+
                }
            }
        }

        /// A board as clients draw it.
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AnyPosition"))]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Position {
            $($game($crate::prelude::Box<<$game as $crate::Game>::Picture>)),+
        }

        $(
            impl From<<$game as $crate::Game>::Move> for Move {
                fn from(own: <$game as $crate::Game>::Move) -> Self {
                    Self(OwnMove::$game(own))
                }
            }

            impl From<<$game as $crate::Game>::Picture> for Position {
                fn from(own: <$game as $crate::Game>::Picture) -> Self {
                    Self::$game(own.into())
                }
            }
        )+
    };
}

pub(crate) use games;
