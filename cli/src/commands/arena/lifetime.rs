//! No stake rests on code that may lapse: restoring it in a dispute can cost more than the stake.

use arena_rules::{DAY_LEDGERS, StakeLifetime};
use clap::Args;
use dots_match::{Call, GameInfo, Grid};
use stellar_xdr::{
    ConfigSettingEntry, ConfigSettingId, LedgerEntryData, LedgerKey, LedgerKeyConfigSetting,
    StateArchivalSettings,
};

use super::contract::Arena;
use crate::contract::code_key;
use crate::error::{Error, Result};
use crate::fee::xlm;
use crate::outbox::{self, CommandRun, Receipt, TransactionRequest};
use crate::output;
use crate::stellar::Stellar;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = None)]
pub struct Extend {
    /// With a stake, pay to extend any code that could be archived before the match is over
    #[arg(long)]
    extend: bool,
}

/// The terms on which a match's length depends.
pub struct Span {
    pub game: &'static GameInfo,
    pub size: Option<u32>,
    pub move_seconds: u32,
    /// How long from now the match may begin.
    pub open_seconds: u32,
}

/// An entry that could be archived too soon.
struct Lapse {
    name: &'static str,
    key: LedgerKey,
    is_archived: bool,
}

impl Extend {
    /// As [`Arena::finish`], for a call that takes a stake on a match of this `span`, or none.
    pub fn finish(self, arena: &Arena, run: &CommandRun, span: Option<Span>, call: &Call) -> Result<Receipt> {
        run.finish(call.function, || {
            span.map_or(Ok(()), |span| self.secure(arena, run, &span, call))?;
            arena.send(run, call)
        })
    }

    fn secure(self, arena: &Arena, run: &CommandRun, span: &Span, stake: &Call) -> Result<()> {
        let size = span.size.or(span.game.default_size);
        // The arena refuses any other size by name.
        let Ok(grid) = size.map(|dots| Grid::new(dots, dots)).transpose() else { return Ok(()) };
        let needed = StakeLifetime::new(grid, span.move_seconds, span.open_seconds.into());
        let lapses = lapses(arena, span.game, needed)?;
        if lapses.is_empty() {
            return Ok(());
        }
        // Nobody should pay rent for a call that is refused anyway.
        arena.simulate(stake)?;
        let (limits, days) = (limits(arena.stellar)?, needed.least_ledgers.div_ceil(DAY_LEDGERS));
        let names = lapses.iter().map(|lapse| lapse.name).collect::<Vec<_>>().join(" and ");
        let finding = format!("This stake needs {names} to stay on the network for {days} days");
        if needed.least_ledgers >= limits.max_entry_ttl {
            return Err(Error::Failed(format!(
                "{finding}, which is longer than it allows. Choose a shorter --open-for or --clock."
            )));
        }
        let ledgers = needed.extend_to_ledgers.min(limits.max_entry_ttl - 1);
        let fresh = limits.min_persistent_ttl;
        if self.extend {
            return lapses.iter().try_for_each(|lapse| lapse.extend(run, ledgers, fresh));
        }
        let price =
            lapses.iter().map(|lapse| lapse.price(arena.stellar, ledgers, fresh)).sum::<Result<_>>()?;
        Err(Error::Failed(format!(
            "{finding}, which is not paid for, so nothing was staked. That costs up to {} XLM. To pay it, add --extend.",
            xlm(price)
        )))
    }
}

impl Lapse {
    /// A restored entry lives for `fresh` ledgers.
    fn price(&self, stellar: &Stellar, ledgers: u32, fresh: u32) -> Result<i64> {
        if !self.is_archived {
            return outbox::price(stellar, &TransactionRequest::extension(self.key.clone(), ledgers));
        }
        // Its extension cannot be simulated yet. Rent is in proportion to time, and a restoration is nearly all rent.
        let restoration = outbox::price(stellar, &TransactionRequest::restoration(self.key.clone()))?;
        Ok(restoration.saturating_mul(ledgers.max(fresh).into()) / i64::from(fresh.max(1)))
    }

    fn extend(&self, run: &CommandRun, ledgers: u32, fresh: u32) -> Result<()> {
        let pay = |done: &str, mut request: TransactionRequest| {
            request.is_open_ended = true;
            let fee = xlm(run.send(&request)?.fee_stroops);
            output::note(format_args!("{done} {}, for a fee of {fee} XLM.", self.name));
            Ok::<_, Error>(())
        };
        if self.is_archived {
            pay("Restored", TransactionRequest::restoration(self.key.clone()))?;
        }
        if !self.is_archived || ledgers >= fresh {
            pay("Extended", TransactionRequest::extension(self.key.clone(), ledgers))?;
        }
        Ok(())
    }
}

fn lapses(arena: &Arena, game: &GameInfo, needed: StakeLifetime) -> Result<Vec<Lapse>> {
    let entries = [
        ("the game's code", arena.game_hash(game)?.map(code_key)),
        ("the arena's code", arena.contract.code_hash()?.map(code_key)),
        ("the arena", needed.includes_instance.then(|| arena.contract.instance_key())),
    ];
    let mut lapses = Vec::new();
    for (name, key) in entries.into_iter().filter_map(|(name, key)| Some((name, key?))) {
        let read = arena.stellar.rpc.entry(&key)?;
        let missing = || Error::Failed(format!("This network does not have {name}, so nothing was staked."));
        let live_until = read.found.ok_or_else(missing)?.live_until.unwrap_or(0);
        let left = live_until.saturating_sub(read.ledger);
        if left < needed.least_ledgers {
            lapses.push(Lapse { name, key, is_archived: left == 0 });
        }
    }
    Ok(lapses)
}

fn limits(stellar: &Stellar) -> Result<StateArchivalSettings> {
    let key = LedgerKeyConfigSetting { config_setting_id: ConfigSettingId::StateArchival };
    match stellar.rpc.entry(&LedgerKey::ConfigSetting(key))?.found.map(|stored| stored.data) {
        Some(LedgerEntryData::ConfigSetting(ConfigSettingEntry::StateArchival(limits))) => Ok(limits),
        _ => Err(Error::failed("The RPC server does not give the network's lifetimes.")),
    }
}
