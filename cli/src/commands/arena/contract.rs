//! The arena's functions, one to a method.

use clap::Args;
use serde_json::{Value, json};

use super::records::{Challenge, Config, Game, Place, Player};
use super::token::Token;
use crate::error::{Error, Result};
use crate::stellar::{Call, Contract, Identity, Stellar};

/// The most challenges or matches in one answer.
pub const PAGE: u32 = 20;

/// A Stellar asset's refusals, which come through the arena with the asset's own numbers.
const TOKEN_REFUSALS: [(u32, &str); 3] = [
    (10, "The token refused: the sender has too little, or the receiver cannot hold more."),
    (11, "The token's issuer has frozen the account, or the arena's."),
    (13, "The account has no trustline for the token."),
];

/// An arena named on the command line.
#[derive(Args)]
#[command(next_help_heading = None)]
pub struct Venue {
    /// The arena's contract address, or its alias
    #[arg(long, value_name = "ARENA", default_value = "arena")]
    arena: String,
    #[command(flatten)]
    pub stellar: Stellar,
}

impl Venue {
    pub fn open(&self) -> Result<Arena<'_>> {
        let address = self.stellar.address(&self.arena).map_err(|unknown| match self.arena.as_str() {
            "arena" => Error::failed(
                "Say which arena: add --arena ADDRESS, or run `stellar contract alias add arena --id ADDRESS`.",
            ),
            _ => unknown,
        })?;
        Ok(Arena { stellar: &self.stellar, contract: Contract::new(&self.stellar, &address)? })
    }
}

pub struct Arena<'a> {
    pub stellar: &'a Stellar,
    contract: Contract,
}

impl Arena<'_> {
    pub fn token(&self) -> Result<Token> {
        let config: Config = self.contract.read(&Call::new("get_config"), "an arena's settings")?;
        Token::read(&Contract::new(self.stellar, &config.token)?)
    }

    pub fn lobby(&self) -> Result<Vec<Challenge>> {
        self.contract.read(&Call::new("get_lobby"), "a lobby")
    }

    pub fn challenge(&self, id: &str) -> Result<Challenge> {
        self.contract.read(&Call::new("get_challenge").with("id", id), "a challenge")
    }

    pub fn player(&self, player: &str) -> Result<Player> {
        self.contract.read(&Call::new("get_player").with("player", player), "a player")
    }

    pub fn challenges(&self, creator: &str, start: u32, limit: u32) -> Result<Vec<Challenge>> {
        let call =
            Call::new("get_challenges").with("creator", creator).with("start", start).with("limit", limit);
        self.contract.read(&call, "a list of challenges")
    }

    pub fn matches(&self, player: &str, before: Option<&str>) -> Result<Vec<Challenge>> {
        let call = Call::new("get_matches").with("player", player);
        self.contract
            .read(&call.with_optional("before", before.map(|address| json!(address))), "a list of matches")
    }

    pub fn top_ratings(&self, game: Game) -> Result<Vec<Place>> {
        self.contract.read(&Call::new("get_top_ratings").with("game", json!(game)), "a top list")
    }

    pub fn top_chains(&self, grid_size: u32) -> Result<Vec<Place>> {
        self.contract.read(&Call::new("get_top_chains").with("grid_size", grid_size), "a top list")
    }

    /// `terms` is a call of `challenge`. Gives the id.
    pub fn post(&self, terms: Call, signer: &Identity) -> Result<String> {
        text(&self.send(&terms.with("creator", &signer.address), signer)?["bytes"])
    }

    /// Gives the match's address.
    pub fn accept(&self, id: &str, signer: &Identity) -> Result<String> {
        text(
            &self.send(&Call::new("accept").with("player", &signer.address).with("id", id), signer)?["address"],
        )
    }

    pub fn cancel(&self, id: &str, signer: &Identity) -> Result<()> {
        self.send(&Call::new("cancel").with("id", id), signer).map(drop)
    }

    pub fn settle(&self, match_address: &str, signer: &Identity) -> Result<()> {
        self.send(&Call::new("settle").with("match_address", match_address), signer).map(drop)
    }

    pub fn withdraw(&self, signer: &Identity) -> Result<i128> {
        let paid = self.send(&Call::new("withdraw").with("player", &signer.address), signer)?;
        text(&paid["i128"])?.parse().map_err(Error::failed)
    }

    fn send(&self, call: &Call, signer: &Identity) -> Result<Value> {
        self.contract.send(call, signer).map_err(|error| {
            match TOKEN_REFUSALS.into_iter().find(|(code, _)| error.code() == Some(*code)) {
                Some((code, message)) => Error::Refused { code, message: message.to_owned() },
                None => error,
            }
        })
    }
}

fn text(result: &Value) -> Result<String> {
    let missing = "The call went through, but its result was not reported. See `stellar dots arena status`.";
    result.as_str().map(str::to_owned).ok_or(Error::failed(missing))
}
