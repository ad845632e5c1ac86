//! What every 1v1 game shares: its outcome, offers, delegates, channel and pool.
//!
//! A `///` comment on a type or an event ships in the Wasm and pays rent; one in `rustdoc!` does not.
#![no_std]

mod game_client;
mod game_error;
mod rustdoc;

use dots_table_rules as rules;
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contractclient, contractevent, contracttype};

/// The result of a match of any game.
#[contractclient(name = "OutcomeClient")]
pub trait HasOutcome {
    /// The status, the winner and why the match ended. A pooled match refuses.
    fn get_outcome(env: Env) -> Outcome;
}

/// Instant play, in a match of a game that has it. A refusal is one of the game's own `Error`s.
#[contractclient(name = "ChannelClient")]
pub trait HasChannel {
    /// Names the ed25519 key that signs the player's turns. Once both have, the clock stops.
    fn open_channel(env: Env, player: Address, key: BytesN<32>);
    /// Ends the match with a finished log that both keys signed. Anyone may call it.
    fn finish_channel(env: Env, log: Bytes, signature_one: BytesN<64>, signature_two: BytesN<64>);
    /// Replaces the stored log with one of more turns. `last` is the last mover's signature of it, and `previous` the
    /// other's of the log without its last turn.
    fn post_turns(env: Env, submitter: Address, log: Bytes, last: BytesN<64>, previous: BytesN<64>);
    /// Starts the clock that the channel stopped.
    fn start_clock(env: Env, submitter: Address);
    /// The channel's stage and keys, and what they sign.
    fn get_channel(env: Env) -> Channel;
    /// The least time to answer when the clock starts. Earlier releases lack this function.
    fn get_answer_seconds(env: Env) -> u32;
}

/// A match whose host seats new players once its game is over. A refusal is one of the game's own `Error`s.
#[contractclient(name = "PoolClient")]
pub trait HasPool {
    /// Seats two players with their keys' channel open, and gives the round. Only the host may.
    fn seat(
        env: Env,
        player_one: Address,
        player_two: Address,
        key_one: BytesN<32>,
        key_two: BytesN<32>,
        move_seconds: u32,
    ) -> u32;
    /// Ends the round as a loss for `seat`, whose signature is of a resignation after `log`. The winner's is of the log
    /// up to the end of their last turn. Anyone may call it.
    fn resign_channel(env: Env, log: Bytes, signature_one: BytesN<64>, signature_two: BytesN<64>, seat: u32);
    /// None unless the match is pooled. Earlier releases lack this function.
    fn get_seating(env: Env) -> Option<Seating>;
    /// The outcome of this round, until the next seating. It is only as honest as the host.
    fn get_result(env: Env, round: u32) -> Outcome;
}

#[doc = rustdoc!("How far a match has come.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    #[doc = rustdoc!("Nobody has moved.")]
    NotStarted = 1,
    #[doc = rustdoc!("It has begun and not ended.")]
    InProgress = 2,
    #[doc = rustdoc!("It ended with a winner.")]
    Won = 3,
    #[doc = rustdoc!("It ended level, on the board or by agreement.")]
    Drawn = 4,
    #[doc = rustdoc!("Time ran out before both players had moved.")]
    Aborted = 5,
}

impl Status {
    /// Whether it is won, drawn or aborted.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::NotStarted | Self::InProgress)
    }
}

impl From<rules::Status> for Status {
    fn from(status: rules::Status) -> Self {
        match status {
            rules::Status::NotStarted => Self::NotStarted,
            rules::Status::InProgress => Self::InProgress,
            rules::Status::Won => Self::Won,
            rules::Status::Drawn => Self::Drawn,
            rules::Status::Aborted => Self::Aborted,
        }
    }
}

/// Why a match ended.
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    #[doc = rustdoc!("It has not.")]
    NotOver,
    #[doc = rustdoc!("The board decided it.")]
    Played,
    #[doc = rustdoc!("The loser gave up.")]
    Resigned,
    #[doc = rustdoc!("The loser missed a deadline.")]
    Timeout,
    #[doc = rustdoc!("An offer of a draw was accepted.")]
    Agreed,
    #[doc = rustdoc!("Time ran out before both players had moved.")]
    NoShow,
}

impl From<Option<rules::Ending>> for Reason {
    fn from(ending: Option<rules::Ending>) -> Self {
        match ending {
            None => Self::NotOver,
            Some(rules::Ending::Played(_)) => Self::Played,
            Some(rules::Ending::Resignation { .. }) => Self::Resigned,
            Some(rules::Ending::Timeout { .. }) => Self::Timeout,
            Some(rules::Ending::AgreedDraw) => Self::Agreed,
            Some(rules::Ending::Aborted) => Self::NoShow,
        }
    }
}

#[doc = rustdoc!("A match's result so far. Only a ranked match's stays as it is once it is over.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
    #[doc = rustdoc!("None unless the match is won.")]
    pub winner: Option<Address>,
    #[doc = rustdoc!("Why it ended.")]
    pub reason: Reason,
}

#[doc = rustdoc!("What one player can propose to the other.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKind {
    #[doc = rustdoc!("To end the match with no winner.")]
    Draw,
    #[doc = rustdoc!("To rewind to before the asker's last move.")]
    Takeback,
    #[doc = rustdoc!("To play again after the end, with the other seat starting.")]
    Rematch,
}

impl From<OfferKind> for rules::OfferKind {
    fn from(kind: OfferKind) -> Self {
        match kind {
            OfferKind::Draw => Self::Draw,
            OfferKind::Takeback => Self::Takeback,
            OfferKind::Rematch => Self::Rematch,
        }
    }
}

impl From<rules::OfferKind> for OfferKind {
    fn from(kind: rules::OfferKind) -> Self {
        match kind {
            rules::OfferKind::Draw => Self::Draw,
            rules::OfferKind::Takeback => Self::Takeback,
            rules::OfferKind::Rematch => Self::Rematch,
        }
    }
}

#[doc = rustdoc!("A proposal that waits for its answer.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("What was proposed.")]
    pub kind: OfferKind,
}

/// One side of the table. `wins` counts the whole series.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatState {
    #[doc = rustdoc!("Who sits here.")]
    pub player: Address,
    #[doc = rustdoc!("Another address that may move for them.")]
    pub delegate: Option<Address>,
    #[doc = rustdoc!("The last Unix second at which it may.")]
    pub delegate_expires_at: Option<u64>,
    #[doc = rustdoc!("Games won, over rematches.")]
    pub wins: u32,
}

/// The match around the board. `offers` holds the open offer, if any.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableState {
    #[doc = rustdoc!("Player one's, then player two's.")]
    pub seats: Vec<SeatState>,
    #[doc = rustdoc!("The seat that started this game.")]
    pub first_seat: u32,
    #[doc = rustdoc!("The time for each move; none without a clock.")]
    pub move_seconds: Option<u32>,
    #[doc = rustdoc!("Whether the result is final: no takeback, rematch or reset.")]
    pub ranked: bool,
    #[doc = rustdoc!("One offer, or none.")]
    pub offers: Vec<Offer>,
    #[doc = rustdoc!("Games drawn, over rematches.")]
    pub draws: u32,
    #[doc = rustdoc!("This game's result so far.")]
    pub outcome: Outcome,
}

#[doc = rustdoc!("How far a round's channel has come.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    #[doc = rustdoc!("The match is played on chain.")]
    Closed,
    #[doc = rustdoc!("One seat has given its key.")]
    Waiting,
    #[doc = rustdoc!("Both have, and the clock is stopped.")]
    Open,
    #[doc = rustdoc!("The clock runs again, and a signed log can still replace the stored one.")]
    OnChain,
}

impl From<rules::Stage> for Stage {
    fn from(stage: rules::Stage) -> Self {
        match stage {
            rules::Stage::Waiting => Self::Waiting,
            rules::Stage::Open => Self::Open,
            rules::Stage::OnChain => Self::OnChain,
            _ => Self::Closed,
        }
    }
}

/// A key signs `domain`, then a log. `turns` counts the stored log's.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    #[doc = rustdoc!("How far it has come.")]
    pub stage: Stage,
    #[doc = rustdoc!("None until both seats have opened it.")]
    pub domain: Option<BytesN<32>>,
    #[doc = rustdoc!("The completed turns of the stored log.")]
    pub turns: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
    #[doc = rustdoc!("Player one's ed25519 public key.")]
    pub key_one: Option<BytesN<32>>,
    #[doc = rustdoc!("Player two's.")]
    pub key_two: Option<BytesN<32>>,
}

#[doc = rustdoc!("What only a pooled match has.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    #[doc = rustdoc!("Who seats its players.")]
    pub host: Address,
    #[doc = rustdoc!("The revision at the last seating; none while the match is vacant.")]
    pub round: Option<u32>,
    #[doc = rustdoc!("The Unix second from which anyone may start the clock; none unless it is stopped.")]
    pub abandoned_at: Option<u64>,
}

// Events name seats rather than addresses, and carry their data as a list: each byte costs 5 stroops.

#[doc = rustdoc!("The event of a match's end.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ended {
    #[doc = rustdoc!("Won, drawn or aborted.")]
    pub status: Status,
    #[doc = rustdoc!("None unless it was won.")]
    pub winner_seat: Option<u32>,
    #[doc = rustdoc!("Why it ended.")]
    pub reason: Reason,
}

#[doc = rustdoc!("The event of `offer`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("What was proposed.")]
    pub kind: OfferKind,
}

#[doc = rustdoc!("The event of `accept`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accepted {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("What was proposed.")]
    pub kind: OfferKind,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}

#[doc = rustdoc!("The event of `decline`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declined {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("What was proposed.")]
    pub kind: OfferKind,
}

#[doc = rustdoc!("The event of `set_delegate`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DelegateSet {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("The address that may now move for the seat.")]
    pub delegate: Address,
    #[doc = rustdoc!("The last Unix second at which it may.")]
    pub expires_at: u64,
}

#[doc = rustdoc!("The event of `revoke_delegate`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DelegateRevoked {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
}

#[doc = rustdoc!("The event of each seat's `open_channel`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelOpened {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    #[doc = rustdoc!("Its ed25519 public key.")]
    pub key: BytesN<32>,
}

#[doc = rustdoc!("The event of `post_turns`, `finish_channel` and `resign_channel`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnsPosted {
    #[doc = rustdoc!("The completed turns of the new log.")]
    pub turns: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}

#[doc = rustdoc!("The event of `start_clock`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockStarted {
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}

#[doc = rustdoc!("The event of `seat`.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seated {
    #[doc = rustdoc!("The round that it began.")]
    pub round: u32,
}
