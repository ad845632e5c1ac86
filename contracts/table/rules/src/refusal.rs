/// Declares a refusal enum. Each variant's discriminant is the contract's error number, and its
/// one-line doc comment is the message shown to players.
#[macro_export]
macro_rules! refusals {
    ($(#[$meta:meta])* pub enum $name:ident { $(#[doc = $doc:literal] $variant:ident = $code:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = $doc] $variant = $code,)*
        }

        impl $name {
            /// Every refusal.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The contract's error number.
            pub const fn code(self) -> u32 {
                self as u32
            }

            /// The variant's name, as the contract's error has it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                }
            }

            /// The sentence that a player is shown.
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$variant => const { $doc.trim_ascii() },)*
                }
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                formatter.write_str(self.message())
            }
        }

        impl core::error::Error for $name {}
    };
}

refusals! {
    /// Why the table refuses a call. Both games give these the same numbers.
    pub enum Refusal {
        /// The match is over.
        GameOver = 100,
        /// Only a player of this match may do that.
        NotAPlayer = 101,
        /// It is the other player's turn.
        NotYourTurn = 102,
        /// This delegate has expired.
        DelegateExpired = 103,
        /// The deadline has passed.
        TooLate = 104,
        /// The position has changed since that revision.
        StaleRevision = 105,
        /// The two players must differ.
        SamePlayer = 106,
        /// The clock must give 30 seconds to 14 days a move.
        InvalidClock = 107,
        /// A ranked match needs a clock.
        RankedNeedsClock = 108,
        /// This match has no clock.
        NoClock = 109,
        /// The deadline has not passed yet.
        TooEarly = 110,
        /// There is no such offer.
        NoOffer = 111,
        /// Only your opponent can answer your offer.
        OwnOffer = 112,
        /// You have no move to take back.
        NothingToTakeBack = 113,
        /// A ranked match has no takeback, rematch or reset.
        RankedMatch = 114,
        /// A rematch follows a finished match.
        MatchNotOver = 115,
        /// A delegate cannot be one of the players.
        InvalidDelegate = 116,
        /// That expiry is in the past.
        InvalidExpiry = 117,
        /// You have no delegate.
        NoDelegate = 118,
        /// The stored match cannot be read.
        UnreadableWorld = 119,
        /// This needs an open channel.
        ChannelNotOpen = 120,
        /// A channel has no takeback, reset or change of key.
        ChannelInUse = 121,
        /// A channel opens on an empty board.
        BoardNotEmpty = 122,
        /// You have opened the channel already.
        AlreadyOpened = 123,
        /// That key is a player's, or the other seat's.
        InvalidKey = 124,
        /// That log is not a legal game.
        InvalidLog = 125,
        /// A log must be two or more whole turns.
        IncompleteLog = 126,
        /// That log is not a finished game.
        UnfinishedLog = 127,
        /// The stored log has at least as many turns.
        StaleLog = 128,
        /// The clock is running already.
        ClockRunning = 129,
        /// The clock is stopped while the channel is open.
        ClockStopped = 130,
        /// This needs a pooled match.
        NotPooled = 131,
        /// A pooled match does not allow that.
        PooledMatch = 132,
        /// The match does not hold that round.
        WrongRound = 133,
        /// The match cannot be seated now.
        MatchInUse = 134,
    }
}
