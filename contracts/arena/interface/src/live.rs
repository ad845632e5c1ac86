//! The types and events of live games, which two keys start in a pooled match.

use dots_table_interface::rustdoc;
use soroban_sdk::{Address, BytesN, Vec, contractevent, contracttype};

use crate::Game;

#[doc = rustdoc!("One side of a live game's terms.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveSeat {
    #[doc = rustdoc!("Who plays.")]
    pub player: Address,
    #[doc = rustdoc!("The ed25519 public key that they have given the arena.")]
    pub key: BytesN<32>,
    #[doc = rustdoc!("How many live games they have started before this one.")]
    pub starts: u32,
}

#[doc = rustdoc!("What both keys sign. `arena_rules::LiveTerms` gives the bytes.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveTerms {
    #[doc = rustdoc!("Player one, who moves first.")]
    pub one: LiveSeat,
    #[doc = rustdoc!("Player two.")]
    pub two: LiveSeat,
    #[doc = rustdoc!("What is played.")]
    pub game: Game,
    #[doc = rustdoc!("Dots each way, 6 by default; none in Connect Four.")]
    pub grid_size: Option<u32>,
    #[doc = rustdoc!("From each player's budget.")]
    pub stake: i128,
    #[doc = rustdoc!("The time for each move: 30 to 300.")]
    pub move_seconds: u32,
    #[doc = rustdoc!("Each player's time for the whole game, or 0. Only the clients enforce it.")]
    pub game_seconds: u32,
    #[doc = rustdoc!("What each turn adds to that.")]
    pub increment_seconds: u32,
    #[doc = rustdoc!("The last Unix second at which the game may start.")]
    pub expires_at: u64,
}

#[doc = rustdoc!("One round of a pooled match.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    #[doc = rustdoc!("Where it is played.")]
    pub match_address: Address,
    #[doc = rustdoc!("Which of that match's games it is.")]
    pub round: u32,
    #[doc = rustdoc!("What the keys signed.")]
    pub terms: LiveTerms,
    #[doc = rustdoc!("Whether it counts for ratings.")]
    pub rated: bool,
    #[doc = rustdoc!("Whether its stakes have been paid out.")]
    pub settled: bool,
    #[doc = rustdoc!("Set on settlement; none for a draw or an aborted game.")]
    pub winner: Option<Address>,
}

#[doc = rustdoc!("A player's key, budget and live games.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LivePlayer {
    #[doc = rustdoc!("None if never given, or revoked.")]
    pub key: Option<BytesN<32>>,
    #[doc = rustdoc!("The last Unix second at which the key starts a game; 0 without a key.")]
    pub expires_at: u64,
    #[doc = rustdoc!("What the key can stake now.")]
    pub budget: i128,
    #[doc = rustdoc!("What the player put behind the key. Payouts refill the budget up to this.")]
    pub limit: i128,
    #[doc = rustdoc!("The live games that they have started. Their next terms must name this count.")]
    pub starts: u32,
    #[doc = rustdoc!("Those that are not settled.")]
    pub games: Vec<LiveGame>,
}

#[doc = rustdoc!("One match of a pool.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PooledMatch {
    #[doc = rustdoc!("Its address.")]
    pub match_address: Address,
    #[doc = rustdoc!("Its latest round; none before the first.")]
    pub round: Option<u32>,
    #[doc = rustdoc!("The Unix second from which it can be seated; none until its game is settled.")]
    pub free_at: Option<u64>,
    #[doc = rustdoc!("The ledger up to which the arena has renewed it.")]
    pub live_until: u32,
    #[doc = rustdoc!("Whether that is too soon for `start`.")]
    pub needs_renewal: bool,
}

#[doc = rustdoc!("A page of the pool for one game and size.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    #[doc = rustdoc!("The matches in the whole pool.")]
    pub size: u32,
    #[doc = rustdoc!("Those of this page, by number.")]
    pub matches: Vec<PooledMatch>,
}

#[doc = rustdoc!("The event of `set_key`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeySet {
    #[doc = rustdoc!("Whose it is.")]
    #[topic]
    pub player: Address,
    #[doc = rustdoc!("The ed25519 public key.")]
    pub key: BytesN<32>,
    #[doc = rustdoc!("The last Unix second at which it starts a game.")]
    pub expires_at: u64,
    #[doc = rustdoc!("The most that it can lose.")]
    pub budget: i128,
}

#[doc = rustdoc!("The event of `revoke_key`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyRevoked {
    #[doc = rustdoc!("Whose it was.")]
    #[topic]
    pub player: Address,
}

#[doc = rustdoc!("The event of `add_match`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchAdded {
    #[doc = rustdoc!("The new match.")]
    pub match_address: Address,
    #[doc = rustdoc!("What is played in it.")]
    pub game: Game,
    #[doc = rustdoc!("Dots each way; none in Connect Four.")]
    pub grid_size: Option<u32>,
}

#[doc = rustdoc!("The event of `start`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveStarted {
    #[doc = rustdoc!("Who moves first.")]
    #[topic]
    pub player_one: Address,
    #[doc = rustdoc!("Their opponent.")]
    #[topic]
    pub player_two: Address,
    #[doc = rustdoc!("Where the game is played.")]
    pub match_address: Address,
    #[doc = rustdoc!("Which of that match's games it is.")]
    pub round: u32,
    #[doc = rustdoc!("Whether it counts for ratings.")]
    pub rated: bool,
}

#[doc = rustdoc!("The event of a live game's settlement, by `conclude` or `settle`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concluded {
    #[doc = rustdoc!("Where the game was played.")]
    #[topic]
    pub match_address: Address,
    #[doc = rustdoc!("Which of that match's games it was.")]
    pub round: u32,
    #[doc = rustdoc!("None for a draw or an aborted game.")]
    pub winner: Option<Address>,
    #[doc = rustdoc!("Whether it counts for ratings.")]
    pub rated: bool,
    #[doc = rustdoc!("Player one's rating now.")]
    pub elo_one: u32,
    #[doc = rustdoc!("Player two's.")]
    pub elo_two: u32,
}
