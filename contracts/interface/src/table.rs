//! What both 1v1 games share.

use dots_table_rules as rules;
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contractclient, contractevent, contracttype};

/// The result of a match of either game.
#[contractclient(name = "OutcomeClient")]
pub trait HasOutcome {
    fn get_outcome(env: Env) -> Outcome;
}

/// Instant play, in a match of either game. A refusal is one of the game's own `Error`s.
#[contractclient(name = "ChannelClient")]
pub trait HasChannel {
    fn open_channel(env: Env, player: Address, key: BytesN<32>);
    fn finish_channel(env: Env, log: Bytes, signature_one: BytesN<64>, signature_two: BytesN<64>);
    fn post_turns(env: Env, submitter: Address, log: Bytes, last: BytesN<64>, previous: BytesN<64>);
    fn start_clock(env: Env, submitter: Address);
    fn get_channel(env: Env) -> Channel;
    fn get_answer_seconds(env: Env) -> u32;
}

#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    NotStarted = 1,
    InProgress = 2,
    Won = 3,
    Drawn = 4,
    Aborted = 5,
}

impl Status {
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
    NotOver,
    Played,
    Resigned,
    Timeout,
    Agreed,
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

#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    pub winner: Option<Address>,
    pub reason: Reason,
}

#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKind {
    Draw,
    Takeback,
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

#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub seat: u32,
    pub kind: OfferKind,
}

/// One side of the table. `wins` counts the whole series.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatState {
    pub player: Address,
    pub delegate: Option<Address>,
    pub delegate_expires_at: Option<u64>,
    pub wins: u32,
}

/// The match around the board. `offers` holds the open offer, if any.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableState {
    pub seats: Vec<SeatState>,
    pub first_seat: u32,
    pub move_seconds: Option<u32>,
    pub ranked: bool,
    pub offers: Vec<Offer>,
    pub draws: u32,
    pub outcome: Outcome,
}

#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Closed,
    Waiting,
    Open,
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
    pub stage: Stage,
    pub domain: Option<BytesN<32>>,
    pub turns: u32,
    pub revision: u32,
    pub key_one: Option<BytesN<32>>,
    pub key_two: Option<BytesN<32>>,
}

// Events name seats rather than addresses, and carry their data as a list: each byte costs 5 stroops.

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ended {
    pub status: Status,
    pub winner_seat: Option<u32>,
    pub reason: Reason,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    pub seat: u32,
    pub kind: OfferKind,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accepted {
    pub seat: u32,
    pub kind: OfferKind,
    pub revision: u32,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declined {
    pub seat: u32,
    pub kind: OfferKind,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DelegateSet {
    pub seat: u32,
    pub delegate: Address,
    pub expires_at: u64,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DelegateRevoked {
    pub seat: u32,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelOpened {
    pub seat: u32,
    pub key: BytesN<32>,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnsPosted {
    pub turns: u32,
    pub revision: u32,
}

#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockStarted {
    pub revision: u32,
}
