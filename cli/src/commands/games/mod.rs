//! `games`: every match and challenge of one player's. Events say what there is, and storage says how each stands.

mod memory;
mod news;
mod row;
mod stakes;

use std::cmp::Reverse;

use clap::Args;
use dots_match::{Situation, State};
use serde_json::json;

use super::arena::Arena;
use super::options::Format;
use crate::chain;
use crate::contract::{Contract, Kind};
use crate::error::Result;
use crate::fee::FeeLimit;
use crate::output::{self, printable};
use crate::stellar::{SourceName, Stellar, StellarOptions};
use crate::values;
use memory::{MOST_UNANSWERED, Memory};
use row::Row;
use stakes::ArenaActivity;

/// Without `--all`.
const FINISHED_SHOWN: usize = 10;

#[derive(Args)]
pub struct Games {
    /// An identity or an address [default: the one that would sign]
    #[arg(conflicts_with = "source")]
    player: Option<String>,
    /// List the last 200 finished matches, not the last 10
    #[arg(long)]
    all: bool,
    /// Leave a match or a challenge out, from now on
    #[arg(long, value_name = "ID")]
    hide: Vec<String>,
    /// List a match from now on, though it was hidden or is too old for the server's events
    #[arg(long, value_name = "MATCH")]
    add: Vec<String>,
    /// Also list matches whose code has this hash, which is not a release of this project
    #[arg(long, value_name = "HASH", value_parser = values::hash, conflicts_with = "released_only")]
    trust: Vec<String>,
    /// An arena's address or alias [default: the alias `arena`, if there is one]
    #[arg(long, value_name = "ARENA")]
    arena: Option<String>,
    #[command(flatten)]
    source: SourceName,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl Games {
    pub fn run(self) -> Result<()> {
        let stellar = &self.stellar.open()?;
        let player = &match &self.player {
            Some(name) => stellar.address(name)?,
            None => self.source.identity(stellar, FeeLimit::default())?.address,
        };
        let arena = match &self.arena {
            Some(name) => Some(stellar.contract_address(name)?),
            None => stellar.contract_address("arena").ok(),
        };
        let mut memory = Memory::load(stellar, player);
        self.hide_and_add(stellar, &mut memory)?;

        let settlements = news::read(stellar, &mut memory, player, arena.as_deref())?;
        let read_activity = |address: String| {
            ArenaActivity::read(&Arena::at(stellar, &address)?, &mut memory, player, &settlements)
        };
        let activity = arena.map(read_activity).transpose()?;
        let rows = self.rows(stellar, &mut memory, player, activity.as_ref())?;
        memory.save(stellar, player);
        self.print(rows, activity.as_ref(), stellar.rpc.now())
    }

    fn hide_and_add(&self, stellar: &Stellar, memory: &mut Memory) -> Result<()> {
        for name in &self.hide {
            let id = values::challenge_id(name).or_else(|_| stellar.contract_address(name))?;
            memory.hidden.retain(|hidden| *hidden != id);
            memory.hidden.insert(0, id);
        }
        for name in &self.add {
            let address = Contract::new(stellar, name)?.address.to_string();
            memory.hidden.retain(|hidden| *hidden != address);
            memory.recall(&address);
        }
        Ok(())
    }

    /// None for code that is not trusted, and for a contract that the network does not have.
    fn read(&self, stellar: &Stellar, address: &str) -> Result<Option<State>> {
        let contract = Contract::new(stellar, address)?;
        match contract.wasm_hash()? {
            Some(hash) if Kind::Match.has_release(&hash) || self.trust.contains(&hash) => {}
            Some(hash) => {
                output::note(format_args!("{address} is left out: its code, {hash}, is not a release."));
                return Ok(None);
            }
            None => return Ok(None),
        }
        chain::read_state(&contract).map(Some)
    }

    /// Forgets whatever turns out not to be a match of the player's.
    fn rows<'a>(
        &self,
        stellar: &Stellar,
        memory: &mut Memory,
        player: &str,
        activity: Option<&'a ArenaActivity>,
    ) -> Result<Vec<Row<'a>>> {
        memory.matches.sort_by_key(|known| Reverse(known.started_at));
        let (mut rows, mut kept) = (Vec::<Row>::new(), Vec::new());
        for mut known in memory.matches.drain(..) {
            let finished = rows.iter().filter(|row| row.state.ending.is_some()).count();
            let has_room = self.all || finished < FINISHED_SHOWN;
            if memory.hidden.contains(&known.address) || known.is_over && !has_room {
                kept.push(known);
                continue;
            }
            let Some(state) = self.read(stellar, &known.address)? else { continue };
            let Some(seat) = state.seat_of(player) else { continue };
            known.is_over = state.ending.is_some();
            let row = Row {
                address: known.address.clone(),
                state,
                seat,
                started_at: known.started_at,
                record: activity.and_then(|activity| activity.of_match(&known.address)),
                settlement: known.settlement.clone(),
            };
            if row.is_unanswered() && rows.iter().filter(|row| row.is_unanswered()).count() >= MOST_UNANSWERED
            {
                continue;
            }
            rows.extend((has_room || !known.is_over).then_some(row));
            kept.push(known);
        }
        memory.matches = kept;
        Ok(rows)
    }

    fn print(&self, mut rows: Vec<Row>, activity: Option<&ArenaActivity>, now: u64) -> Result<()> {
        rows.sort_by_key(|row| (row.state.ending.is_some(), row.situation(now) != Situation::YourTurn));
        let (in_play, finished) = rows.split_at(rows.partition_point(|row| row.state.ending.is_none()));
        let challenges = activity.map_or(&[][..], |activity| &activity.challenges);
        if self.format.json {
            let credit =
                activity.map(|it| json!({"kind": "credit", "collectable": it.collectable.to_string()}));
            let challenges =
                challenges.iter().map(|record| json!({"kind": "challenge", "challenge": record}));
            let all = rows.iter().map(|row| row.json(now)).chain(challenges).chain(credit);
            return all.into_iter().try_for_each(|line| output::json(&line));
        }

        let words = activity.map(|activity| &activity.words);
        let lines = |rows: &[Row]| rows.iter().flat_map(|row| row.lines(now, words)).collect();
        let owed = activity.filter(|activity| activity.collectable > 0).map(|activity| {
            format!(
                "{}, with `stellar dots arena collect`",
                activity.words.token.format(activity.collectable)
            )
        });
        let sections: [(_, Vec<String>); 4] = [
            ("In play", lines(in_play)),
            ("Challenges", words.map(|words| words.challenges(challenges)).transpose()?.unwrap_or_default()),
            ("Finished", lines(finished)),
            ("To collect", owed.into_iter().collect()),
        ];
        let texts = sections.iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| {
            lines.iter().fold(format!("{heading}:"), |text, line| format!("{text}\n{}", printable(line)))
        });
        let text = texts.collect::<Vec<_>>().join("\n\n");
        output::line(if text.is_empty() { "No match or challenge names that player." } else { &text })
    }
}
