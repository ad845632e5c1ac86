/// Declares a game's `Error`: the table's refusals, identical in every game, then the game's own.
///
/// Variants under `rules` mirror the refusals of the game's rules crate; those under `contract`
/// arise only on chain. Tests hold the names, numbers and messages to the rules crates'.
#[doc(hidden)]
#[macro_export]
macro_rules! game_error {
    (
        rules $rules:ident { $($(#[doc = $rule_doc:tt])* $rule:ident = $rule_code:tt,)* }
        contract { $($(#[doc = $own_doc:tt])* $own:ident = $own_code:tt,)* }
    ) => {
        $crate::game_error! {
            table {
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
            rules $rules { $($(#[doc = $rule_doc])* $rule = $rule_code,)* }
            contract { $($(#[doc = $own_doc])* $own = $own_code,)* }
        }
    };
    (
        table { $($(#[doc = $table_doc:tt])* $table:ident = $table_code:tt,)* }
        rules $rules:ident { $($(#[doc = $rule_doc:tt])* $rule:ident = $rule_code:tt,)* }
        contract { $($(#[doc = $own_doc:tt])* $own:ident = $own_code:tt,)* }
    ) => {
        #[doc = $crate::rustdoc!("Why a match refuses a call. The 100s are the same in every game.")]
        #[soroban_sdk::contracterror]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u32)]
        pub enum Error {
            $($(#[doc = $table_doc])* $table = $table_code,)*
            $($(#[doc = $rule_doc])* $rule = $rule_code,)*
            $($(#[doc = $own_doc])* $own = $own_code,)*
        }

        impl From<dots_table_rules::Refusal> for Error {
            fn from(refusal: dots_table_rules::Refusal) -> Self {
                match refusal {
                    $(dots_table_rules::Refusal::$table => Self::$table,)*
                }
            }
        }

        impl From<$rules::Refusal> for Error {
            fn from(refusal: $rules::Refusal) -> Self {
                match refusal {
                    $rules::Refusal::GameOver => Self::GameOver,
                    $rules::Refusal::NotYourTurn => Self::NotYourTurn,
                    $($rules::Refusal::$rule => Self::$rule,)*
                }
            }
        }
    };
}
