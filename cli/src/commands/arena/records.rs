//! The arena's answers, as the CLI prints them. `--json` prints them in the same form.

use serde::{Deserialize, Serialize};

use crate::game::Kind;

/// In the token's smallest unit. JSON has it as text, since it takes 128 bits.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Amount(pub i128);

impl TryFrom<String> for Amount {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<Amount> for String {
    fn from(amount: Amount) -> Self {
        amount.0.to_string()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum Game {
    Dots,
    ConnectFour,
}

impl From<Kind> for Game {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Dots => Self::Dots,
            Kind::ConnectFour => Self::ConnectFour,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
pub enum Stage {
    Open,
    Expired,
    Cancelled,
    Accepted,
    Settled,
}

#[derive(Deserialize, Serialize)]
pub struct Challenge {
    pub id: String,
    pub stage: Stage,
    pub creator: String,
    pub creator_elo: u32,
    pub opponent: Option<String>,
    pub game: Game,
    pub grid_size: Option<u32>,
    pub stake: Amount,
    pub move_seconds: u32,
    pub expires_at: u64,
    pub creator_starts: bool,
    pub match_address: Option<String>,
    pub rated: bool,
    pub winner: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Rating {
    pub elo: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Deserialize, Serialize)]
pub struct Player {
    pub credit: Amount,
    pub challenges: u32,
    pub open_challenges: usize,
    pub matches: u32,
    pub unsettled_matches: usize,
    pub dots: Rating,
    pub connect_four: Rating,
}

#[derive(Deserialize, Serialize)]
pub struct Place {
    pub player: String,
    pub score: u32,
}

#[derive(Deserialize)]
pub struct Config {
    pub token: String,
}
