//! The arena's functions, and the reads and steps of a player's agenda.

use std::cell::RefCell;
use std::collections::BTreeMap;

use clap::Args;
use dots_match::arena::{Agenda, MatchAt, Read};
use dots_match::{Argument, Call, GameInfo, Refusal, Token, json};
use serde_json::Value;
use stellar_xdr::Hash;

use super::records::{self, Config, LiveGame};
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

/// The first releases' arenas lack it, and all else that came with live games.
const LIVE_PLAYER: &str = "get_live_player";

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

/// Answers to reads, each by its contract and its call.
pub type Answers = BTreeMap<String, Value>;

pub struct Arena<'a> {
    pub stellar: &'a Stellar,
    pub contract: Contract<'a>,
    /// Whoever puts some here must clear them when they may be out of date.
    pub remembered: RefCell<Option<Answers>>,
}

impl<'a> Arena<'a> {
    pub fn at(stellar: &'a Stellar, address: &str) -> Result<Self> {
        let contract = Contract::new(stellar, address)?.expecting(Kind::Arena);
        Ok(Self { stellar, contract, remembered: RefCell::default() })
    }

    pub fn token(&self) -> Result<Token> {
        let token = self.token_contract()?;
        if token.address.to_string() == self.stellar.lumens_address()? {
            return Ok(Token::lumens());
        }
        let ask = |function| self.ask(&token, &Call::new(function));
        let (symbol, decimals) = json::text(&ask("symbol")?)
            .zip(json::whole(&ask("decimals")?))
            .ok_or(Error::failed("The arena's token does not give its symbol and its decimals."))?;
        Ok(Token::issued(&token.address.to_string(), &symbol, decimals)?)
    }

    fn token_contract(&self) -> Result<Contract<'a>> {
        let config: Config = records::read(&self.read(&Call::new("get_config"))?)?;
        Contract::new(self.stellar, &config.token)
    }

    /// The arena's code holds a stake, and the game's decides who gets it. So a stake needs both to be trusted.
    pub fn vet_for(&self, game: &'static GameInfo, stake: i128) -> Result<()> {
        // An arena that does not host the game refuses the challenge.
        if let Some(hash) = self.game_hash(game)? {
            let what = format!("This arena's code for {}", game.title);
            contract::vet(self.stellar, Kind::Game(game), &what, &hash.to_string())?;
        }
        if stake <= 0 {
            return Ok(());
        }
        let codes = [(Kind::Arena, self.contract.code_hash()?), (Kind::Game(game), self.game_hash(game)?)];
        let doubted = codes.into_iter().filter_map(|(kind, hash)| {
            hash.map(|hash| hash.to_string()).filter(|hash| !kind.is_trusted(self.stellar, hash))
        });
        let options: Vec<_> = doubted.map(|hash| format!("--trust {hash}")).collect();
        if options.is_empty() {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "Code that is no release could keep the stake, so nothing was staked. If you have checked it, add {}.",
            options.join(" ")
        )))
    }

    pub fn game_hash(&self, game: &GameInfo) -> Result<Option<Hash>> {
        let config = self.read(&Call::new("get_config"))?;
        let hash = config[snake_name(game) + "_wasm"].as_str().map(str::parse).transpose();
        hash.or(Err(Error::failed("That contract does not answer as an arena does.")))
    }

    pub fn read(&self, call: &Call) -> Result<Value> {
        self.ask(&self.contract, call)
    }

    fn ask(&self, contract: &Contract, call: &Call) -> Result<Value> {
        let question = format!("{} {}", contract.address, serde_json::json!(call));
        let mut remembered = self.remembered.borrow_mut();
        if let Some(answer) = remembered.as_ref().and_then(|answers| answers.get(&question)) {
            return Ok(answer.clone());
        }
        let answer: Value = match call.function {
            LIVE_PLAYER => contract.read_if_there(call, "JSON")?.unwrap_or_default(),
            _ => contract.read(call, "JSON")?,
        };
        if let Some(answers) = remembered.as_mut() {
            answers.insert(question, answer.clone());
        }
        Ok(answer)
    }

    pub fn challenge(&self, id: &str) -> Result<Value> {
        self.read(&Call::new("get_challenge").with("id", id_argument(id)?))
    }

    /// `lack` ends the sentence that refuses an arena from before live games.
    pub fn require_live_games(&self, lack: &str) -> Result<()> {
        if self.contract.has_function(LIVE_PLAYER)? {
            return Ok(());
        }
        Err(Error::Failed(format!("This arena is of an earlier release, which {lack}.")))
    }

    /// Refuses a game that has been settled. Until ten minutes after that, its match holds no other.
    pub fn require_unsettled(&self, game: &LiveGame) -> Result<()> {
        let call = Call::new("get_live_game")
            .with("match_address", Argument::address(&game.match_address))
            .with("round", Argument::U32(game.round));
        let latest: LiveGame = records::read(&self.read(&call)?)?;
        if latest.settled { Err(Refusal::GameOver.into()) } else { Ok(()) }
    }

    pub fn agenda(&self, player: &str) -> Result<Agenda> {
        self.agenda_knowing(player, self.stellar.rpc.now(), |_, _| None)
    }

    /// `known` may give a match's answer to a call, by its address, in place of the network. A refusal is None.
    pub fn agenda_knowing(
        &self,
        player: &str,
        now: u64,
        known: impl Fn(&str, &Call) -> Option<Option<Value>>,
    ) -> Result<Agenda> {
        let answer = |Read { target, call }| {
            let Some(MatchAt { address, .. }) = target else {
                return self.read(&call).map(|answer| Some(answer).filter(|answer| !answer.is_null()));
            };
            if let Some(answer) = known(&address, &call) {
                return Ok(answer);
            }
            match Contract::new(self.stellar, &address)?.read(&call, "a match's") {
                Err(Error::Refused { .. }) => Ok(None),
                answer => answer.map(Some),
            }
        };
        Agenda::read(player, now, |reads| reads.into_iter().map(answer).collect())
    }

    /// Sends the command's final call, unless a run that was cut short got it through.
    pub fn finish(&self, run: &CommandRun, call: &Call) -> Result<Receipt> {
        run.finish(call.function, || self.send(run, call))
    }

    pub fn send(&self, run: &CommandRun, call: &Call) -> Result<Receipt> {
        run.send(&self.contract.request(call)?).map_err(in_tokens_words)
    }

    /// As [`Self::send`], for a call that takes the signer's tokens.
    pub fn stake(&self, run: &CommandRun, call: &Call) -> Result<Receipt> {
        let mut request = self.contract.request(call)?;
        request.staked_token = Some(self.token_contract()?.address);
        run.send(&request).map_err(in_tokens_words)
    }

    /// Is refused as the call would be, and sends nothing.
    pub fn simulate(&self, call: &Call) -> Result<()> {
        outbox::preview(self.stellar, &self.contract.request(call)?).map(drop).map_err(in_tokens_words)
    }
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
