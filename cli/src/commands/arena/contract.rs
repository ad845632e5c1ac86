//! The arena's functions, and the reads and steps of a player's agenda.

use clap::Args;
use dots_match::arena::{Agenda, Read};
use dots_match::{Argument, Call, GameInfo, Token};
use serde_json::Value;
use sha2::{Digest, Sha256};
use stellar_xdr::{
    Asset, ContractIdPreimage, Hash, HashIdPreimage, HashIdPreimageContractId, Limits, ScAddress, WriteXdr,
};

use super::records::{self, Challenge, Config};
use crate::commands::options::snake_name;
use crate::contract::{self, Contract, Kind};
use crate::error::{Error, Result};
use crate::outbox::{self, CommandRun, Receipt};
use crate::stellar::{Identity, Stellar, StellarOptions};

/// A Stellar asset's refusals, which come through the arena with the asset's own numbers.
const TOKEN_REFUSALS: [(u32, &str); 3] = [
    (10, "The token refused: the sender has too little, or the receiver cannot hold more."),
    (11, "The token's issuer has frozen the account, or the arena's."),
    (13, "The account has no trustline for the token."),
];

/// An arena named on the command line.
#[derive(Args)]
#[command(next_help_heading = None)]
pub struct ArenaOption {
    /// The arena's contract address, or its alias
    #[arg(long, value_name = "ARENA", default_value = "arena")]
    arena: String,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl ArenaOption {
    pub fn open(&self, work: impl FnOnce(&Arena) -> Result<()>) -> Result<()> {
        let stellar = &self.stellar.open()?;
        let address = stellar.contract_address(&self.arena).map_err(|unknown| match self.arena.as_str() {
            "arena" => Error::failed(
                "Say which arena: add --arena ADDRESS, or run `stellar contract alias add arena --id ADDRESS`.",
            ),
            _ => unknown,
        })?;
        work(&Arena::at(stellar, &address)?)
    }
}

pub struct Arena<'a> {
    pub stellar: &'a Stellar,
    pub contract: Contract<'a>,
}

impl<'a> Arena<'a> {
    pub fn at(stellar: &'a Stellar, address: &str) -> Result<Self> {
        Ok(Self { stellar, contract: Contract::new(stellar, address)?.expecting(Kind::Arena) })
    }

    pub fn token(&self) -> Result<Token> {
        let config: Config = self.contract.read(&Call::new("get_config"), "an arena's settings")?;
        let token = Contract::new(self.stellar, &config.token)?;
        if token.address == lumens_address(self.stellar)? {
            return Ok(Token::lumens());
        }
        let symbol: String = token.read(&Call::new("symbol"), "a token's symbol")?;
        let decimals = token.read(&Call::new("decimals"), "a token's decimals")?;
        Ok(Token::issued(&token.address.to_string(), &symbol, decimals)?)
    }

    /// A stake follows the verdict of a match, whose code the arena's deployer chose.
    pub fn vet_game(&self, game: &GameInfo) -> Result<()> {
        // An arena that does not host the game refuses the challenge.
        let Some(hash) = self.game_hash(game)? else { return Ok(()) };
        contract::vet(
            self.stellar,
            Kind::Match,
            &format!("This arena's code for {}", game.title),
            &hash.to_string(),
        )
    }

    pub fn game_hash(&self, game: &GameInfo) -> Result<Option<Hash>> {
        let config = self.read(&Call::new("get_config"))?;
        let hash = config[snake_name(game) + "_wasm"].as_str().map(str::parse).transpose();
        hash.or(Err(Error::failed("That contract does not answer as an arena does.")))
    }

    pub fn read(&self, call: &Call) -> Result<Value> {
        self.contract.read(call, "an arena's")
    }

    pub fn challenge(&self, id: &str) -> Result<Value> {
        self.read(&Call::new("get_challenge").with("id", id_argument(id)?))
    }

    pub fn agenda(&self, player: &str) -> Result<Agenda> {
        let answer = |Read { challenge, call }| {
            let Some(challenge) = challenge else { return self.read(&call).map(Some) };
            let address = records::read::<Challenge>(&challenge)?.match_address.unwrap_or_default();
            match Contract::new(self.stellar, &address)?.read(&call, "a match's") {
                Err(Error::Refused { .. }) => Ok(None),
                answer => answer.map(Some),
            }
        };
        Agenda::read(player, |reads| reads.into_iter().map(answer).collect())
    }

    /// Sends the command's final call, unless a run that was cut short got it through.
    pub fn finish(&self, run: &CommandRun, call: &Call) -> Result<Receipt> {
        run.finish(call.function, || self.send(run, call))
    }

    pub fn send(&self, run: &CommandRun, call: &Call) -> Result<Receipt> {
        run.send(&self.contract.request(call)?).map_err(in_tokens_words)
    }

    /// Is refused as the call would be, and sends nothing.
    pub fn simulate(&self, call: &Call) -> Result<()> {
        outbox::preview(self.stellar, &self.contract.request(call)?).map(drop).map_err(in_tokens_words)
    }
}

/// The contract of the network's own asset.
fn lumens_address(stellar: &Stellar) -> Result<ScAddress> {
    let preimage = HashIdPreimage::ContractId(HashIdPreimageContractId {
        network_id: Hash(stellar.network.id()),
        contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
    });
    Ok(ScAddress::Contract(Hash(Sha256::digest(preimage.to_xdr(Limits::none())?).into()).into()))
}

fn in_tokens_words(error: Error) -> Error {
    match TOKEN_REFUSALS.into_iter().find(|(code, _)| error.code() == Some(*code)) {
        Some((code, message)) => Error::Refused { code, message: message.to_owned() },
        None => error,
    }
}

/// The arena's case for a game is its name with capitals in place of dashes.
pub fn game_argument(game: &GameInfo) -> Argument {
    Argument::named_case(game.name)
}

pub fn cancel(id: &str) -> Result<Call> {
    Ok(Call::new("cancel").with("id", id_argument(id)?))
}

pub fn settle(address: &str) -> Call {
    Call::new("settle").with("match_address", Argument::address(address))
}

pub fn id_argument(id: &str) -> Result<Argument> {
    hex::decode(id).map(Argument::Bytes).map_err(Error::failed)
}

pub fn about(function: &'static str, player: &Identity) -> Call {
    Call::new(function).with("player", Argument::address(&player.address))
}
