/// Why a live game cannot start. The arena gives each as one of its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveRefusal {
    /// Both seats name one player.
    SamePlayer,
    /// The time for a move is out of range.
    InvalidClock,
    /// A clock for the whole game comes with a stake, or an increment comes without that clock.
    InvalidGameClock,
    /// The terms' expiry has passed.
    TermsExpired,
    /// The key is not the player's, or it has expired.
    UnknownKey,
    /// The player's count of starts is another.
    StaleTerms,
    /// The budget is below the stake.
    BudgetTooLow,
    /// The player has no room for another live game.
    TooManyGames,
}
