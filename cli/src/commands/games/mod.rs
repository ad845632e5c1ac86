//! `games`: every match and challenge of one player's. Events say what there is, and storage says how each stands.

mod matches;
mod memory;
mod news;
mod row;
mod stakes;

use std::cmp::Reverse;

use clap::Args;
use dots_match::Situation;
use serde_json::json;

use super::arena::Arena;
use super::options::Format;
use crate::contract::Contract;
use crate::error::Result;
use crate::fee::FeeLimit;
use crate::output::{self, printable};
use crate::stellar::{SourceName, Stellar, StellarOptions};
use crate::values;
use matches::Matches;
use memory::{KnownArena, MOST_MATCHES, MOST_UNANSWERED, Memory};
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
            None => stellar.alias("arena")?,
        };
        let arena = arena.map(|address| Arena::at(stellar, &address)).transpose()?;
        let mut memory = Memory::load(stellar, player)?;
        self.hide_and_add(stellar, &mut memory)?;
        let listed = self.list(stellar, &mut memory, player, arena.as_ref());
        memory.save();
        listed
    }

    /// A search that fails leaves what is known worth printing, so its trouble comes last.
    fn list(
        &self,
        stellar: &Stellar,
        memory: &mut Memory,
        player: &str,
        arena: Option<&Arena>,
    ) -> Result<()> {
        let mut searched = news::of_matches(stellar, memory, player);
        if let Some(arena) = arena {
            arena.contract.vet()?;
            let contract = arena.contract.address.to_string();
            if memory.arena.contract != contract {
                memory.arena = KnownArena { contract, ..KnownArena::default() };
            }
            searched = searched
                .and(news::of_arena(arena, memory, player).inspect_err(|_| memory.arena.answers.clear()));
        }

        let mut matches = Matches::default();
        matches.catch_up(stellar, memory)?;
        let now = stellar.rpc.counted_time();
        let activity =
            arena.map(|arena| ArenaActivity::read(arena, memory, player, &matches, now)).transpose()?;
        matches.catch_up(stellar, memory)?;
        self.print(self.rows(&matches, memory, player, activity.as_ref()), activity.as_ref(), player, now)?;
        searched
            .map_err(|trouble| trouble.after("This list may lack the newest games. Run it again to go on."))
    }

    fn hide_and_add(&self, stellar: &Stellar, memory: &mut Memory) -> Result<()> {
        for name in &self.hide {
            let id = values::challenge_id(name).or_else(|_| stellar.contract_address(name))?;
            memory.hidden.retain(|hidden| *hidden != id);
            memory.hidden.insert(0, id);
        }
        for name in &self.add {
            let contract = Contract::new(stellar, name)?;
            // It is refused here if the network does not have it.
            contract.code_hash()?;
            let address = contract.address.to_string();
            memory.hidden.retain(|hidden| *hidden != address);
            memory.recall(&address);
        }
        Ok(())
    }

    /// Forgets whatever turns out not to be the player's, and the oldest of too many that strangers have made.
    fn rows<'a>(
        &self,
        matches: &Matches,
        memory: &mut Memory,
        player: &str,
        activity: Option<&'a ArenaActivity>,
    ) -> Vec<Row<'a>> {
        memory.matches.sort_by_key(|known| Reverse(known.started_at));
        let (mut rows, mut unanswered, mut finished, mut unlisted) = (Vec::new(), 0, 0, 0);
        let mut keeps_unlisted = || {
            unlisted += 1;
            unlisted <= MOST_MATCHES
        };
        memory.matches.retain_mut(|known| {
            if memory.hidden.contains(&known.address) {
                return true;
            }
            let Some(state) = matches.get(&known.address) else {
                return known.seen.is_some() || keeps_unlisted();
            };
            let Some(seat) = state.seat_of(player) else { return false };
            known.is_over = state.ending.is_some();
            let row = Row {
                address: known.address.clone(),
                state: state.clone(),
                seat,
                started_at: known.started_at,
                record: activity.and_then(|activity| activity.of_match(&known.address)),
                settlement: known.settlement.clone(),
            };
            if known.is_over && !self.all && finished >= FINISHED_SHOWN {
                return true;
            }
            if row.is_unanswered() && unanswered >= MOST_UNANSWERED {
                return keeps_unlisted();
            }
            unanswered += usize::from(row.is_unanswered());
            finished += usize::from(known.is_over);
            rows.push(row);
            true
        });
        rows
    }

    fn print(
        &self,
        mut rows: Vec<Row>,
        activity: Option<&ArenaActivity>,
        player: &str,
        now: u64,
    ) -> Result<()> {
        rows.sort_by_key(|row| (row.state.ending.is_some(), row.situation(now) != Situation::YourTurn));
        let (in_play, finished) = rows.split_at(rows.partition_point(|row| row.state.ending.is_none()));
        let challenges = activity.map_or(&[][..], |activity| &activity.challenges);
        let live_games = activity.map_or(&[][..], |activity| &activity.live_games);
        let key = activity.and_then(|activity| activity.key.as_ref());
        if self.format.json {
            let live_games = live_games.iter().map(|game| json!({"kind": "live", "live": game}));
            let key = key.map(|key| json!({"kind": "key", "key": key}));
            let credit =
                activity.map(|it| json!({"kind": "credit", "collectable": it.collectable.to_string()}));
            let challenges =
                challenges.iter().map(|record| json!({"kind": "challenge", "challenge": record}));
            let matches = rows.iter().map(|row| row.json(now));
            let all = live_games.chain(matches).chain(challenges).chain(key).chain(credit);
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
        let key_lines = words.zip(key).map(|(words, key)| words.key(key)).transpose()?;
        let sections: [(_, Vec<String>); 6] = [
            (
                "Live",
                words.map(|words| words.live_games(player, live_games)).transpose()?.unwrap_or_default(),
            ),
            ("In play", lines(in_play)),
            ("Challenges", words.map(|words| words.challenges(challenges)).transpose()?.unwrap_or_default()),
            ("Finished", lines(finished)),
            ("For live games", key_lines.map(Vec::from).unwrap_or_default()),
            ("To collect", owed.into_iter().collect()),
        ];
        let texts = sections.iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| {
            lines.iter().fold(format!("{heading}:"), |text, line| format!("{text}\n{}", printable(line)))
        });
        let text = texts.collect::<Vec<_>>().join("\n\n");
        output::line(if text.is_empty() { "No match or challenge names that player." } else { &text })
    }
}
