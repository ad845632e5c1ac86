/// Declares the trait behind a game's client: the game's own functions, then the table's.
///
/// The table's go into the same trait so that one client has them all, and gives the game's own `Error`. `Address`,
/// `Env`, `Error`, `OfferKind` and `Outcome` must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! game_client {
    ($(#[$attribute:meta])* pub trait $name:ident { $($own:tt)* }) => {
        $(#[$attribute])*
        pub trait $name {
            $($own)*

            /// Loses the match, at any time before its end.
            fn resign(env: Env, player: Address) -> Result<(), Error>;
            /// Ends a match whose deadline has passed. Anyone may call it.
            fn claim_timeout(env: Env) -> Result<(), Error>;
            /// Offers a draw, a takeback or a rematch, in place of any open offer.
            fn offer(env: Env, player: Address, kind: OfferKind) -> Result<(), Error>;
            /// Accepts the opponent's offer of this kind. With a `revision`, the position must still be that one.
            fn accept(env: Env, player: Address, kind: OfferKind, revision: Option<u32>) -> Result<(), Error>;
            /// Turns down the opponent's offer.
            fn decline(env: Env, player: Address) -> Result<(), Error>;
            /// Lets `delegate` move for the player until `expires_at`, in Unix seconds.
            fn set_delegate(env: Env, player: Address, delegate: Address, expires_at: u64) -> Result<(), Error>;
            /// Stops the player's delegate from moving.
            fn revoke_delegate(env: Env, player: Address) -> Result<(), Error>;
            /// The status, the winner and why the match ended. A pooled match refuses.
            fn get_outcome(env: Env) -> Outcome;
        }
    };
}
