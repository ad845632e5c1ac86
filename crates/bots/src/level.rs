//! What the levels of both games share: names to print and to parse.

use core::fmt;

/// No level has that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownLevel(pub(crate) &'static [&'static str]);

impl fmt::Display for UnknownLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "The levels are: {}.", self.0.join(", "))
    }
}

impl core::error::Error for UnknownLevel {}

/// Declares a game's `Level` enum, weakest first.
macro_rules! levels {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// How well a bot plays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Level {
            $($(#[$doc])* $variant,)*
        }

        impl Level {
            /// Weakest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            /// In the order of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($name),*];

            /// Its name, in lower case.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl core::fmt::Display for Level {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl core::str::FromStr for Level {
            type Err = $crate::UnknownLevel;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let level = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
                level.copied().ok_or($crate::UnknownLevel(Self::NAMES))
            }
        }
    };
}

pub(crate) use levels;
