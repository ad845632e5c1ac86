//! The subcommands that sign.

use clap::Args;
use dots_match::{Argument, Call};
use serde_json::{Value, json};

use super::contract::{Arena, Venue, game_argument};
use super::records::{self, Challenge, Stage};
use crate::commands::options::{Format, GameOption};
use crate::error::{Error, Result};
use crate::stellar::{Clock, Identity, Source};
use crate::{output, values};

#[derive(Args)]
pub struct Signed {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    venue: Venue,
}

impl Signed {
    fn open(&self) -> Result<(Arena<'_>, Identity)> {
        Ok((self.venue.open()?, self.source.identity(&self.venue.stellar)?))
    }

    fn print(&self, json: &Value, line: &str) -> Result<()> {
        if self.format.json { output::json(json) } else { output::line(line) }
    }

    pub fn withdraw(self) -> Result<()> {
        self.pay_out(|arena, signer| arena.withdraw(signer))
    }

    pub fn collect(self) -> Result<()> {
        self.pay_out(|arena, signer| arena.collect(signer))
    }

    fn pay_out(&self, take: impl Fn(&Arena, &Identity) -> Result<i128>) -> Result<()> {
        let (arena, signer) = self.open()?;
        let token = arena.token()?;
        let paid = take(&arena, &signer)?;
        let line = match paid {
            0 => "There is nothing to withdraw.".to_owned(),
            _ => format!("Paid {} to {}.", token.format(paid), signer.name),
        };
        self.print(&json!({"paid": paid.to_string()}), &line)
    }
}

#[derive(Args)]
pub struct NewChallenge {
    #[command(flatten)]
    which: GameOption,
    /// Dots each way, 2 to 32, like 5 or 5x5 [default: 6]
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = values::side)]
    size: Option<u32>,
    /// What each player puts in, in whole tokens, like 10, 2.5 or "10 XLM" [default: nothing]
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    stake: Option<String>,
    /// Time for each move, 30s to 14d
    #[arg(long, value_name = "TIME", value_parser = values::seconds, default_value = "5m")]
    clock: u32,
    /// How long it can be accepted
    #[arg(long, value_name = "TIME", value_parser = values::seconds, default_value = "1h")]
    open_for: u32,
    /// The only player who may accept: an identity or an address [default: anyone]
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<String>,
    /// Let the opponent start
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    signed: Signed,
}

impl NewChallenge {
    pub fn run(self) -> Result<()> {
        let (arena, signer) = self.signed.open()?;
        let stake = self.stake.map_or(Ok(0), |stake| arena.token()?.parse(&stake))?;
        let opponent = self.opponent.map(|name| arena.stellar.address(&name)).transpose()?;
        let terms = Call::new("challenge")
            .with("creator", Argument::address(&signer.address))
            .with("game", game_argument(self.which.game))
            .with("stake", Argument::I128(stake))
            .with("move_seconds", Argument::U32(self.clock))
            .with("expires_at", Argument::U64(Clock::new(arena.stellar).now() + u64::from(self.open_for)))
            .with("grid_size", self.size.map_or(Argument::Void, Argument::U32))
            .with("opponent", opponent.map_or(Argument::Void, Argument::Address))
            .with("creator_starts", Argument::Bool(!self.second));
        let id = arena.post(&terms, &signer)?;
        self.signed.print(&json!({"id": id}), &id)
    }
}

#[derive(Args)]
pub struct Accept {
    /// The challenge's id, or the web app's link to it
    #[arg(value_parser = values::challenge_id)]
    id: String,
    /// The challenge's stake, to show that you agree to it [default: nothing]
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    stake: Option<String>,
    #[command(flatten)]
    signed: Signed,
}

impl Accept {
    pub fn run(self) -> Result<()> {
        let (arena, signer) = self.signed.open()?;
        let challenge: Challenge = records::read(&arena.challenge(&self.id)?)?;
        let stake = challenge.stake;
        if challenge.stage == Stage::Open && (stake > 0 || self.stake.is_some()) {
            let token = arena.token()?;
            if self.stake.map(|agreed| token.parse(&agreed)).transpose()? != Some(stake) {
                return Err(Error::Failed(format!(
                    "This challenge stakes {} from each player. To agree, give --stake {}.",
                    token.format(stake),
                    token.number(stake)
                )));
            }
        }
        let address = arena.accept(&self.id, &signer)?;
        self.signed.print(&json!({"address": address}), &address)
    }
}

#[derive(Args)]
pub struct Cancel {
    /// The challenge's id, or the web app's link to it
    #[arg(value_parser = values::challenge_id)]
    id: String,
    #[command(flatten)]
    signed: Signed,
}

impl Cancel {
    pub fn run(self) -> Result<()> {
        let (arena, signer) = self.signed.open()?;
        let challenge: Challenge = records::read(&arena.challenge(&self.id)?)?;
        if challenge.stage == Stage::Open && challenge.creator != signer.address {
            return Err(Error::failed("Only its creator can cancel a challenge before it expires."));
        }
        arena.cancel(&self.id, &signer)?;
        self.signed
            .print(&json!({"cancelled": self.id}), "Cancelled. Any stake is now its creator's to withdraw.")
    }
}

#[derive(Args)]
pub struct Settle {
    /// The match's contract address, its alias, or the web app's link to it
    #[arg(value_name = "MATCH")]
    id: String,
    #[command(flatten)]
    signed: Signed,
}

impl Settle {
    pub fn run(self) -> Result<()> {
        let (arena, signer) = self.signed.open()?;
        let address = arena.stellar.contract_address(&self.id)?;
        arena.settle(&address, &signer)?;
        self.signed
            .print(&json!({"settled": address}), "Settled. Each player can now withdraw what is theirs.")
    }
}
