//! The subcommands that sign.

use clap::Args;
use dots_match::{Argument, Call, GameInfo};
use serde_json::{Value, json};

use super::collect::{self, Payout};
use super::contract::{self, Arena, ArenaOption, game_argument};
use super::lifetime::{Extend, Span};
use super::pair::unrated_warning;
use super::records::{self, Challenge, Player, Stage};
use crate::commands::options::{Format, GameOption};
use crate::error::{Error, Result};
use crate::outbox::CommandRun;
use crate::stellar::Source;
use crate::{output, values};

#[derive(Args)]
pub struct Signed {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    arena: ArenaOption,
}

impl Signed {
    /// `command` is what the user asked for, by which a second run of the same command is known.
    fn perform(
        &self,
        arena: &Arena,
        command: &str,
        work: impl FnOnce(&CommandRun) -> Result<()>,
    ) -> Result<()> {
        let signer = self.source.identity(arena.stellar)?;
        CommandRun::perform(
            arena.stellar,
            &signer,
            format!("arena {command} in {}", arena.contract.address),
            work,
        )
    }

    fn print(&self, json: &Value, line: &str) -> Result<()> {
        if self.format.json { output::json(json) } else { output::line(line) }
    }

    pub fn withdraw(self) -> Result<()> {
        self.pay_out("withdraw", collect::withdraw)
    }

    pub fn collect(self) -> Result<()> {
        self.pay_out("collect", collect::collect)
    }

    pub fn revoke_key(self) -> Result<()> {
        self.arena.open(|arena| {
            arena.require_live_games("has no keys")?;
            self.perform(arena, "revoke-key", |run| {
                arena.finish(run, &contract::about("revoke_key", run.signer))?;
                let line = "Revoked. Its budget is now yours to withdraw, and games under way go on.";
                self.print(&json!({"revoked": run.signer.address}), line)
            })
        })
    }

    fn pay_out(&self, command: &str, take: fn(&Arena, &CommandRun) -> Result<Payout>) -> Result<()> {
        self.arena.open(|arena| {
            self.perform(arena, command, |run| {
                let token = arena.token()?;
                let Payout { paid, skipped } = take(arena, run)?;
                let line = match paid {
                    0 => "There is nothing to withdraw.".to_owned(),
                    _ => format!("Paid {} to {}.", token.format(paid), run.signer.name),
                };
                let mut json = json!({"paid": paid.to_string()});
                if !skipped.is_empty() {
                    json["skipped"] = skipped.into();
                }
                self.print(&json, &line)
            })
        })
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = None)]
struct Funding {
    /// Take the stake from your credit first, and only the rest from your wallet
    #[arg(long)]
    from_credit: bool,
}

impl Funding {
    /// The call that takes `stake` as was asked. `with_credit` is the function to call in place of its own.
    fn fund(
        self,
        arena: &Arena,
        run: &CommandRun,
        mut call: Call,
        with_credit: &'static str,
        stake: i128,
    ) -> Result<Call> {
        if !self.from_credit {
            return Ok(call);
        }
        arena.require_live_games("cannot stake credit")?;
        let Player { credit } = records::read(&arena.read(&contract::about("get_player", run.signer))?)?;
        call.function = with_credit;
        Ok(call.with("from_credit", Argument::I128(credit.min(stake))))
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
    funding: Funding,
    #[command(flatten)]
    extend: Extend,
    #[command(flatten)]
    signed: Signed,
}

impl NewChallenge {
    pub fn run(self) -> Result<()> {
        self.signed.arena.open(|arena| self.post(arena))
    }

    fn post(&self, arena: &Arena) -> Result<()> {
        let Self { size, clock, open_for, second, .. } = *self;
        let stake =
            self.stake.as_ref().map_or(Ok(0), |stake| Ok::<_, Error>(arena.token()?.parse(stake)?))?;
        let opponent = self.opponent.as_ref().map(|name| arena.stellar.address(name)).transpose()?;
        arena.vet_for(self.which.game, stake)?;
        // A second try is known whether or not it names the default.
        let unusual_size = size.filter(|&size| Some(size) != self.which.game.default_size);
        let terms = json!({"size": unusual_size, "clock": clock, "open_for": open_for, "opponent": opponent, "second": second});
        let funds = if self.funding.from_credit { " from credit" } else { "" };
        let command = format!("challenge {} for {stake} units{funds} {terms}", self.which.game.name);
        self.signed.perform(arena, &command, |run| {
            if let Some(opponent) = &opponent
                && let Some(warning) = unrated_warning(arena, [&run.signer.address, opponent])?
            {
                output::note(warning);
            }
            let call = Call::new("challenge")
                .with("creator", Argument::address(&run.signer.address))
                .with("game", game_argument(self.which.game))
                .with("stake", Argument::I128(stake))
                .with("move_seconds", Argument::U32(clock))
                .with(
                    "expires_at",
                    Argument::U64(arena.stellar.rpc.history()?.close_time + u64::from(open_for)),
                )
                .with("grid_size", size.map_or(Argument::Void, Argument::U32))
                .with("opponent", opponent.map_or(Argument::Void, Argument::Address))
                .with("creator_starts", Argument::Bool(!second));
            let call = self.funding.fund(arena, run, call, "challenge_with_credit", stake)?;
            let span = Span { game: self.which.game, size, move_seconds: clock, open_seconds: open_for };
            let id = self.extend.finish(arena, run, (stake > 0).then_some(span), &call)?.text()?;
            self.signed.print(&json!({"id": id}), &id)
        })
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
    funding: Funding,
    #[command(flatten)]
    extend: Extend,
    #[command(flatten)]
    signed: Signed,
}

impl Accept {
    pub fn run(self) -> Result<()> {
        self.signed.arena.open(|arena| {
            self.signed.perform(arena, &format!("accept {}", self.id), |run| self.accept(arena, run))
        })
    }

    fn accept(&self, arena: &Arena, run: &CommandRun) -> Result<()> {
        let challenge: Challenge = records::read(&arena.challenge(&self.id)?)?;
        let game = GameInfo::named(&challenge.game)?;
        arena.vet_for(game, challenge.stake)?;
        if challenge.stage == Stage::Open
            && let Some(warning) = unrated_warning(arena, [&run.signer.address, &challenge.creator])?
        {
            output::note(warning);
        }
        let stake = challenge.stake;
        if challenge.stage == Stage::Open && (stake > 0 || self.stake.is_some()) {
            let token = arena.token()?;
            if self.stake.as_ref().map(|agreed| token.parse(agreed)).transpose()? != Some(stake) {
                return Err(Error::Failed(format!(
                    "This challenge stakes {} from each player. To agree, give --stake {}.",
                    token.format(stake),
                    token.number(stake)
                )));
            }
        }
        let call = contract::about("accept", run.signer).with("id", contract::id_argument(&self.id)?);
        let call = self.funding.fund(arena, run, call, "accept_with_credit", stake)?;
        let span =
            Span { game, size: challenge.grid_size, move_seconds: challenge.move_seconds, open_seconds: 0 };
        let address = self.extend.finish(arena, run, (stake > 0).then_some(span), &call)?.text()?;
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
        self.signed.arena.open(|arena| {
            self.signed.perform(arena, &format!("cancel {}", self.id), |run| self.cancel(arena, run))
        })
    }

    fn cancel(&self, arena: &Arena, run: &CommandRun) -> Result<()> {
        let challenge: Challenge = records::read(&arena.challenge(&self.id)?)?;
        if challenge.stage == Stage::Open && challenge.creator != run.signer.address {
            return Err(Error::failed("Only its creator can cancel a challenge before it expires."));
        }
        arena.finish(run, &contract::cancel(&self.id)?)?;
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
        self.signed.arena.open(|arena| {
            let address = arena.stellar.contract_address(&self.id)?;
            self.signed.perform(arena, &format!("settle {address}"), |run| {
                arena.finish(run, &contract::settle(&address))?;
                let line = "Settled. Each player can now withdraw what is theirs.";
                self.signed.print(&json!({"settled": address}), line)
            })
        })
    }
}
