//! No stake rests on code that may lapse: restoring it in a dispute can cost more than the stake.

use clap::Args;
use dots_match::arena::{CodeLifetime, Renewal};
use dots_match::{Call, GameInfo};
use stellar_xdr::{
    ConfigSettingEntry, ConfigSettingId, LedgerEntryData, LedgerKey, LedgerKeyConfigSetting,
    StateArchivalSettings,
};

use super::contract::Arena;
use crate::contract::code_key;
use crate::error::{Error, Result};
use crate::fee::{Purpose, xlm};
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
    /// In ledgers; 0 if it is archived.
    left: u32,
}

impl Extend {
    /// As [`Arena::finish`], for a call that takes a stake on a match of this `span`, or none.
    pub fn finish(self, arena: &Arena, run: &CommandRun, span: Option<Span>, call: &Call) -> Result<Receipt> {
        let Some(span) = span else { return arena.finish(run, call) };
        run.finish(call.function, || {
            self.secure(arena, run, &span, call)?;
            arena.stake(run, call)
        })
    }

    fn secure(self, arena: &Arena, run: &CommandRun, span: &Span, stake: &Call) -> Result<()> {
        let Some(needed) =
            CodeLifetime::needed(span.game, span.size, span.move_seconds, span.open_seconds.into())
        else {
            return Ok(());
        };
        let lapses = lapses(arena, span.game, needed)?;
        if lapses.is_empty() {
            return Ok(());
        }
        // Nobody should pay rent for a call that is refused anyway.
        arena.simulate(stake)?;
        let limits = limits(arena.stellar)?;
        let ledgers = needed.extend_to(limits.max_entry_ttl.saturating_sub(1))?;
        let fresh = limits.min_persistent_ttl;
        if self.extend {
            return lapses.iter().try_for_each(|lapse| lapse.extend(run, ledgers, fresh));
        }
        let price =
            lapses.iter().map(|lapse| lapse.price(arena.stellar, ledgers, fresh)).sum::<Result<_>>()?;
        let names = lapses.iter().map(|lapse| lapse.name).collect::<Vec<_>>().join(" and ");
        Err(Error::Failed(format!(
            "This stake needs {names} to stay on the network for {} days, which is not paid for, so nothing was \
             staked. That costs up to {} XLM. To pay it, add --extend.",
            needed.days,
            xlm(price)
        )))
    }
}

impl Lapse {
    /// A restored entry lives for `fresh` ledgers.
    fn price(&self, stellar: &Stellar, ledgers: u32, fresh: u32) -> Result<i64> {
        let renewal = Renewal::new(self.left, ledgers, fresh);
        let key = self.key.clone();
        let first = if renewal.restores {
            TransactionRequest::restoration(key)
        } else {
            TransactionRequest::extension(key, ledgers)
        };
        Ok(renewal.price(outbox::price(stellar, &first)?))
    }

    fn extend(&self, run: &CommandRun, ledgers: u32, fresh: u32) -> Result<()> {
        let pay = |done: &str, mut request: TransactionRequest| {
            request.purpose = Purpose::Named;
            let fee = xlm(run.send(&request)?.fee_stroops);
            output::note(format_args!("{done} {}, for a fee of {fee} XLM.", self.name));
            Ok::<_, Error>(())
        };
        let renewal = Renewal::new(self.left, ledgers, fresh);
        if renewal.restores {
            pay("Restored", TransactionRequest::restoration(self.key.clone()))?;
        }
        if renewal.extends {
            pay("Extended", TransactionRequest::extension(self.key.clone(), ledgers))?;
        }
        Ok(())
    }
}

fn lapses(arena: &Arena, game: &GameInfo, needed: CodeLifetime) -> Result<Vec<Lapse>> {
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
            lapses.push(Lapse { name, key, left });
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
