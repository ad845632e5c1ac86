//! The arena: challenges, live games, stakes and ratings.
//!
//! Its constructor takes `token: Address, dots_wasm: BytesN<32>, connect_four_wasm: BytesN<32>`.
//! A challenge's id is the 32 bytes of the address at which its match will be deployed.
#![expect(clippy::too_many_arguments, reason = "a challenge takes each of its terms by name")]
#![no_std]

mod live;

use arena_rules::LiveRefusal;
pub use arena_rules::{
    MAX_KEY_SECONDS, MAX_LIVE_GAMES, MAX_LIVE_MOVE_SECONDS, PAGE, RATED_INTERVAL_SECONDS, REST_SECONDS,
};
pub use live::*;
use soroban_sdk::{
    Address, Bytes, BytesN, Env, Vec, contractclient, contracterror, contractevent, contracttype,
};

use dots_table_interface::rustdoc;

/// The dots each way of a challenge that names none.
pub const DEFAULT_GRID_SIZE: u32 = 6;
/// A billion tokens of 18 decimals. A player can take part in 2^32 matches and challenges at most,
/// so no sum of such stakes overflows a credit.
pub const MAX_STAKE: i128 = 10_i128.pow(27);
/// The longest that the clock may let a staked match run.
pub const MAX_STAKED_SECONDS: u64 = 90 * 24 * 60 * 60;

/// The arena's functions, which [`ArenaClient`] calls. Amounts are in the token's smallest unit.
#[contractclient(name = "ArenaClient")]
pub trait Arena {
    /// Takes the creator's stake and gives the challenge's id. `expires_at` is in Unix seconds. By default the board
    /// has 6 dots each way, anyone may accept, and the creator starts.
    fn challenge(
        env: Env,
        creator: Address,
        game: Game,
        stake: i128,
        move_seconds: u32,
        expires_at: u64,
        grid_size: Option<u32>,
        opponent: Option<Address>,
        creator_starts: Option<bool>,
    ) -> Result<BytesN<32>, Error>;
    /// Credits the stake back to the creator, who must sign until the challenge expires.
    fn cancel(env: Env, id: BytesN<32>) -> Result<(), Error>;
    /// Takes the player's stake, starts the match and its clock, and gives its address.
    fn accept(env: Env, player: Address, id: BytesN<32>) -> Result<Address, Error>;
    /// Pays out the stakes of an ended match or live game, and rates it. Anyone may call it.
    fn settle(env: Env, match_address: Address) -> Result<(), Error>;
    /// Pays out all of the player's credit, and gives the amount.
    fn withdraw(env: Env, player: Address) -> Result<i128, Error>;
    /// As `challenge`, with `from_credit` of the stake taken from the creator's credit.
    fn challenge_with_credit(
        env: Env,
        creator: Address,
        game: Game,
        stake: i128,
        move_seconds: u32,
        expires_at: u64,
        grid_size: Option<u32>,
        opponent: Option<Address>,
        creator_starts: Option<bool>,
        from_credit: i128,
    ) -> Result<BytesN<32>, Error>;
    /// As `accept`, with `from_credit` of the stake taken from the player's credit.
    fn accept_with_credit(
        env: Env,
        player: Address,
        id: BytesN<32>,
        from_credit: i128,
    ) -> Result<Address, Error>;

    /// Names the ed25519 key that plays the player's live games, with a budget of the two amounts together. An earlier
    /// key's budget becomes credit first.
    fn set_key(
        env: Env,
        player: Address,
        key: BytesN<32>,
        expires_at: u64,
        from_credit: i128,
        from_wallet: i128,
    ) -> Result<(), Error>;
    /// As `set_key`, and sends the key's account `for_fees` stroops from the player's wallet.
    fn set_funded_key(
        env: Env,
        player: Address,
        key: BytesN<32>,
        expires_at: u64,
        from_credit: i128,
        from_wallet: i128,
        for_fees: i128,
    ) -> Result<(), Error>;
    /// Stops the key from starting games, and moves its budget to credit. Games under way go on.
    fn revoke_key(env: Env, player: Address) -> Result<(), Error>;
    /// Takes both stakes from the budgets, seats a free pooled match, and gives the round. Anyone may call it.
    fn start(
        env: Env,
        terms: LiveTerms,
        match_address: Address,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
    ) -> Result<u32, Error>;
    /// Ends a live game, unless it has ended, and settles it. The signatures are those of the match's
    /// `finish_channel`, or of its `resign_channel` if a seat has `resigned`. Anyone may call it.
    fn conclude(
        env: Env,
        match_address: Address,
        round: u32,
        log: Bytes,
        signature_one: BytesN<64>,
        signature_two: BytesN<64>,
        resigned: Option<u32>,
    ) -> Result<(), Error>;
    /// Deploys a pooled match, and gives its address. `number` is the pool's size so far. Anyone may call it.
    fn add_match(env: Env, game: Game, grid_size: Option<u32>, number: u32) -> Result<Address, Error>;
    /// Renews a pooled match, and the arena's entries for it, to 100 days. Anyone may call it.
    fn renew_match(env: Env, match_address: Address) -> Result<(), Error>;

    /// A player's key, budget, count of starts and unsettled live games.
    fn get_live_player(env: Env, player: Address) -> Result<LivePlayer, Error>;
    /// A live game, until its match is seated again.
    fn get_live_game(env: Env, match_address: Address, round: u32) -> Result<LiveGame, Error>;
    /// The pool's size, and up to [`PAGE`] of its matches, numbered from 0.
    fn get_pool(
        env: Env,
        game: Game,
        grid_size: Option<u32>,
        start: Option<u32>,
        limit: Option<u32>,
    ) -> Result<Pool, Error>;
    /// The token and the games' code.
    fn get_config(env: Env) -> Config;
    /// What a player can withdraw.
    fn get_balance(env: Env, player: Address) -> i128;
    /// A player's Elo, from 1500.
    fn get_rating(env: Env, player: Address, game: Game) -> u32;
    /// A player's credit, counts and ratings.
    fn get_player(env: Env, player: Address) -> Player;
    /// Any challenge, in the lobby or not.
    fn get_challenge(env: Env, id: BytesN<32>) -> Result<Challenge, Error>;
    /// The challenge that a match came from.
    fn get_match(env: Env, match_address: Address) -> Result<Challenge, Error>;
    /// Those of the last 32 public challenges that are still open, newest first.
    fn get_lobby(env: Env) -> Vec<Challenge>;
    /// Up to [`PAGE`] of a creator's challenges, oldest first, numbered from 0.
    fn get_challenges(
        env: Env,
        creator: Address,
        start: Option<u32>,
        limit: Option<u32>,
    ) -> Result<Vec<Challenge>, Error>;
    /// Up to [`PAGE`] of a player's matches, newest first. For more, pass the last one's address as `before`.
    fn get_matches(
        env: Env,
        player: Address,
        before: Option<Address>,
        limit: Option<u32>,
    ) -> Result<Vec<Challenge>, Error>;
    /// The top ten by Elo.
    fn get_top_ratings(env: Env, game: Game) -> Vec<Place>;
    /// The top ten by squares closed in one turn, on this board.
    fn get_top_chains(env: Env, grid_size: u32) -> Result<Vec<Place>, Error>;
}

#[doc = rustdoc!("Why the arena refuses a call.")]
#[contracterror]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum Error {
    /// A stake cannot be negative.
    NegativeStake = 400,
    /// A stake is at most 10^27 of the token's smallest unit.
    StakeTooLarge = 401,
    /// The clock must give 30 seconds to 14 days a move.
    InvalidClock = 402,
    /// A board has 2 to 32 dots each way.
    InvalidGridSize = 403,
    /// Connect Four takes no grid size.
    GridNotAllowed = 404,
    /// With a stake, the clock must end the match within 90 days.
    MatchTooLong = 405,
    /// The expiry must be in the future.
    InvalidExpiry = 406,
    /// You cannot challenge yourself.
    SelfChallenge = 407,
    /// There is no such challenge.
    UnknownChallenge = 408,
    /// You cannot accept your own challenge.
    OwnChallenge = 409,
    /// This challenge is for someone else.
    NotInvited = 410,
    /// This challenge has expired.
    ChallengeExpired = 411,
    /// This challenge has already been accepted.
    ChallengeTaken = 412,
    /// This challenge was cancelled.
    ChallengeCancelled = 413,
    /// This arena did not start that match.
    ForeignMatch = 414,
    /// That match is not over yet.
    MatchUnfinished = 415,
    /// That match is already settled.
    AlreadySettled = 416,
    /// There is nothing to withdraw.
    NoCredit = 417,
    /// That player is not in that match.
    NotInMatch = 418,
    /// Only an account or a contract can play.
    UnsupportedAddress = 419,
    /// The token must be a contract.
    InvalidToken = 420,
    /// A stored entry cannot be read.
    UnreadableEntry = 421,
    /// That amount is negative or too large.
    InvalidAmount = 422,
    /// Your credit is below that amount.
    CreditTooLow = 423,
    /// A key cannot be the player's own account.
    InvalidKey = 424,
    /// A key must expire within the next 90 days.
    InvalidKeyExpiry = 425,
    /// The player has no such key, or it has expired.
    UnknownKey = 426,
    /// A live game gives 30 to 300 seconds a move.
    InvalidLiveClock = 427,
    /// A stake cannot have a clock for the whole game, and an increment needs one.
    InvalidGameClock = 428,
    /// These terms have expired.
    TermsExpired = 429,
    /// A player's count of starts has changed.
    StaleTerms = 430,
    /// A player's budget is below the stake.
    BudgetTooLow = 431,
    /// A player has four live games already.
    TooManyGames = 432,
    /// That match is for another game or size.
    WrongBoard = 433,
    /// That match is not free yet.
    MatchBusy = 434,
    /// That match must be renewed first.
    MatchMayLapse = 435,
    /// That match does not hold that round.
    WrongRound = 436,
    /// That number is not the pool's size.
    StalePoolSize = 437,
}

impl From<LiveRefusal> for Error {
    fn from(refusal: LiveRefusal) -> Self {
        match refusal {
            LiveRefusal::SamePlayer => Self::SelfChallenge,
            LiveRefusal::InvalidClock => Self::InvalidLiveClock,
            LiveRefusal::InvalidGameClock => Self::InvalidGameClock,
            LiveRefusal::TermsExpired => Self::TermsExpired,
            LiveRefusal::UnknownKey => Self::UnknownKey,
            LiveRefusal::StaleTerms => Self::StaleTerms,
            LiveRefusal::BudgetTooLow => Self::BudgetTooLow,
            LiveRefusal::TooManyGames => Self::TooManyGames,
        }
    }
}

#[doc = rustdoc!("What an arena can start.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    #[doc = rustdoc!("Dots and Boxes, on a square board.")]
    Dots,
    #[doc = rustdoc!("Connect Four.")]
    ConnectFour,
}

#[doc = rustdoc!("What the constructor fixed.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    #[doc = rustdoc!("The token of every stake.")]
    pub token: Address,
    #[doc = rustdoc!("The hash of the code of its Dots matches.")]
    pub dots_wasm: BytesN<32>,
    #[doc = rustdoc!("The hash of the code of its Connect Four matches.")]
    pub connect_four_wasm: BytesN<32>,
}

#[doc = rustdoc!("How far a challenge has come.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    #[doc = rustdoc!("It can be accepted.")]
    Open,
    #[doc = rustdoc!("Nobody accepted in time. Anyone may cancel it.")]
    Expired,
    #[doc = rustdoc!("Its stake has been credited back.")]
    Cancelled,
    #[doc = rustdoc!("Its match has started, and is not settled.")]
    Accepted,
    #[doc = rustdoc!("Its stakes have been credited.")]
    Settled,
}

#[doc = rustdoc!("An offer of a match, and what came of it.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    #[doc = rustdoc!("The challenge's id.")]
    pub id: BytesN<32>,
    #[doc = rustdoc!("How far it has come.")]
    pub stage: Stage,
    #[doc = rustdoc!("Who made the challenge.")]
    pub creator: Address,
    /// When the challenge was made.
    pub creator_elo: u32,
    /// Who is invited, or who accepted.
    pub opponent: Option<Address>,
    #[doc = rustdoc!("What is played.")]
    pub game: Game,
    #[doc = rustdoc!("Dots each way; none in Connect Four.")]
    pub grid_size: Option<u32>,
    /// From each player.
    pub stake: i128,
    #[doc = rustdoc!("The time for each move.")]
    pub move_seconds: u32,
    #[doc = rustdoc!("When it can no longer be accepted, in Unix seconds.")]
    pub expires_at: u64,
    #[doc = rustdoc!("Whether the creator is player one.")]
    pub creator_starts: bool,
    #[doc = rustdoc!("None until it is accepted.")]
    pub match_address: Option<Address>,
    #[doc = rustdoc!("Whether the match counts for ratings.")]
    pub rated: bool,
    /// Set on settlement.
    pub winner: Option<Address>,
}

/// Counts rated matches only.
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    #[doc = rustdoc!("The rating, from 1500.")]
    pub elo: u32,
    #[doc = rustdoc!("Matches won.")]
    pub wins: u32,
    #[doc = rustdoc!("Matches drawn.")]
    pub draws: u32,
    #[doc = rustdoc!("Matches lost.")]
    pub losses: u32,
}

#[doc = rustdoc!("A player's account with the arena.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    #[doc = rustdoc!("What they can withdraw.")]
    pub credit: i128,
    #[doc = rustdoc!("The challenges that they have made.")]
    pub challenges: u32,
    /// Neither accepted nor cancelled.
    pub open_challenges: u32,
    #[doc = rustdoc!("The matches that they have started.")]
    pub matches: u32,
    #[doc = rustdoc!("Those of them that are not settled.")]
    pub unsettled_matches: u32,
    #[doc = rustdoc!("Their record in Dots and Boxes.")]
    pub dots: Rating,
    #[doc = rustdoc!("Their record in Connect Four.")]
    pub connect_four: Rating,
}

#[doc = rustdoc!("One row of a top ten.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    #[doc = rustdoc!("Whose it is.")]
    pub player: Address,
    #[doc = rustdoc!("An Elo, or the squares of a chain.")]
    pub score: u32,
}

#[doc = rustdoc!("The event of `challenge`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenged {
    #[doc = rustdoc!("Who made the challenge.")]
    #[topic]
    pub creator: Address,
    #[doc = rustdoc!("None if anyone may accept.")]
    #[topic]
    pub opponent: Option<Address>,
    #[doc = rustdoc!("The challenge's id.")]
    pub id: BytesN<32>,
    #[doc = rustdoc!("What is played.")]
    pub game: Game,
    #[doc = rustdoc!("From each player.")]
    pub stake: i128,
}

#[doc = rustdoc!("The event of `cancel`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cancelled {
    #[doc = rustdoc!("Who made the challenge.")]
    #[topic]
    pub creator: Address,
    #[doc = rustdoc!("The challenge's id.")]
    pub id: BytesN<32>,
}

#[doc = rustdoc!("The event of `accept`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Started {
    #[doc = rustdoc!("Who made the challenge.")]
    #[topic]
    pub creator: Address,
    #[doc = rustdoc!("Who accepted.")]
    #[topic]
    pub opponent: Address,
    #[doc = rustdoc!("The challenge's id.")]
    pub id: BytesN<32>,
    #[doc = rustdoc!("The new match.")]
    pub match_address: Address,
    #[doc = rustdoc!("Whether the match counts for ratings.")]
    pub rated: bool,
}

#[doc = rustdoc!("The event of `settle`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    #[doc = rustdoc!("The match that was settled.")]
    #[topic]
    pub match_address: Address,
    #[doc = rustdoc!("None for a draw or an aborted match.")]
    pub winner: Option<Address>,
    #[doc = rustdoc!("Whether the match counts for ratings.")]
    pub rated: bool,
    #[doc = rustdoc!("The creator's rating now.")]
    pub creator_elo: u32,
    #[doc = rustdoc!("The opponent's rating now.")]
    pub opponent_elo: u32,
}

#[doc = rustdoc!("The event of `withdraw`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawn {
    #[doc = rustdoc!("Whose it is.")]
    #[topic]
    pub player: Address,
    #[doc = rustdoc!("In the token's smallest unit.")]
    pub amount: i128,
}
