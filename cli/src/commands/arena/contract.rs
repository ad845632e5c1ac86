//! The arena's functions, and the reads and steps of a player's agenda.

use clap::Args;
use dots_match::agenda::{Agenda, CollectStep, OVERTAKEN, Read};
use dots_match::{Argument, Call, Game};
use serde_json::Value;

use super::records::{self, Challenge, Config, Player};
use super::token::Token;
use crate::error::{Error, Result};
use crate::output;
use crate::stellar::{Contract, Identity, Stellar};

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
        let address = self.stellar.contract_address(&self.arena).map_err(|unknown| match self.arena.as_str() {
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

    /// `terms` is a call of `challenge`. Gives the id.
    pub fn post(&self, terms: &Call, signer: &Identity) -> Result<String> {
        text(&self.send(terms, signer)?["bytes"])
    }

    /// Gives the match's address.
    pub fn accept(&self, id: &str, signer: &Identity) -> Result<String> {
        text(&self.send(&about("accept", signer).with("id", id_argument(id)?), signer)?["address"])
    }

    pub fn cancel(&self, id: &str, signer: &Identity) -> Result<()> {
        self.send(&Call::new("cancel").with("id", id_argument(id)?), signer).map(drop)
    }

    pub fn settle(&self, address: &str, signer: &Identity) -> Result<()> {
        self.send(&Call::new("settle").with("match_address", Argument::address(address)), signer).map(drop)
    }

    pub fn withdraw(&self, signer: &Identity) -> Result<i128> {
        text(&self.send(&about("withdraw", signer), signer)?["i128"])?.parse().map_err(Error::failed)
    }

    /// Takes out all that is the signer's, and gives the amount. After a failure it can simply be run again.
    pub fn collect(&self, signer: &Identity) -> Result<i128> {
        for (step, subject) in self.agenda(&signer.address)?.steps {
            let (result, done) = match step {
                CollectStep::ClaimTimeout => {
                    let overdue = Contract::new(self.stellar, &subject)?.confined();
                    (overdue.send(&Call::new("claim_timeout"), signer).map(drop), "Ended on time:")
                }
                CollectStep::Settle => (self.settle(&subject, signer), "Settled"),
                CollectStep::Cancel => (self.cancel(&subject, signer), "Closed"),
                _ => continue,
            };
            match result {
                Ok(()) => output::note(format_args!("{done} {}", output::printable(&subject))),
                Err(error) if error.code().is_some_and(|code| OVERTAKEN.contains(&code)) => {}
                Err(error) => return Err(error),
            }
        }
        let Player { credit } = records::read(&self.read(&about("get_player", signer))?)?;
        if credit == 0 { Ok(0) } else { self.withdraw(signer) }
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

/// The arena's case for a game is its name with capitals in place of dashes.
pub fn game_argument(game: &Game) -> Argument {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    Argument::Case { tag: game.name.split('-').map(capitalised).collect() }
}

fn id_argument(id: &str) -> Result<Argument> {
    hex::decode(id).map(Argument::Bytes).map_err(Error::failed)
}

fn about(function: &'static str, player: &Identity) -> Call {
    Call::new(function).with("player", Argument::address(&player.address))
}

fn text(result: &Value) -> Result<String> {
    let missing = "The call went through, but its result was not reported. See `stellar dots arena status`.";
    result.as_str().map(str::to_owned).ok_or(Error::failed(missing))
}
