//! The events that concern a player. Each page is saved with its cursor, so a search that fails goes on next time.

use std::collections::VecDeque;

use dots_match::json;
use stellar_xdr::ScVal;

use super::memory::{MOST_MATCHES, MOST_UNANSWERED, Memory, Settlement};
use super::stakes;
use crate::commands::arena::Arena;
use crate::error::Result;
use crate::rpc::{Event, EventPage, Filter, value};
use crate::stellar::Stellar;

/// Notes the contracts that say they are the player's matches. Their code is checked later.
pub fn of_matches(stellar: &Stellar, memory: &mut Memory, player: &str) -> Result<()> {
    let me = ScVal::Address(value::address(player)?);
    let filter = Filter::named("created", &[&[Some(&me), None], &[None, Some(&me)]])?;
    let mut newcomers = VecDeque::new();
    stellar.rpc.search(&filter, memory.cursor.clone(), |EventPage { events, cursor, .. }| {
        for Event { contract, time, .. } in events {
            if memory.find(&contract).is_none() {
                newcomers.push_back(contract.clone());
            }
            memory.recall(&contract).started_at = Some(time);
            if newcomers.len() > MOST_MATCHES {
                let oldest = newcomers.pop_front();
                memory.matches.retain(|known| Some(&known.address) != oldest.as_ref());
            }
        }
        memory.cursor = Some(cursor);
        memory.save();
        Ok(())
    })
}

/// Notes invitations, matches and ratings, and forgets the arena's answers if they may have changed.
pub fn of_arena(arena: &Arena, memory: &mut Memory, player: &str) -> Result<()> {
    let me = ScVal::Address(value::address(player)?);
    let (settled, cancelled) = (Filter::symbol("settled")?, Filter::symbol("cancelled")?);
    // The last two are everybody's, since they do not name both players.
    let filter = Filter::of_contract(
        &memory.arena.contract,
        &[
            &[None, Some(&me)],
            &[None, Some(&me), None],
            &[None, None, Some(&me)],
            &[Some(&settled), None],
            &[Some(&cancelled), None],
        ],
    )?;
    arena.stellar.rpc.search(&filter, memory.arena.cursor.clone(), |page| {
        let mut is_news = page.follows_gap;
        if page.follows_gap {
            memory.stretch = memory.stretch.wrapping_add(1);
            // A match that began in the gap may be settled after it.
            stakes::note_matches(memory, player, &stakes::recent_matches(arena, player)?);
        }
        for event in &page.events {
            is_news |= note(memory, player, event);
        }
        if is_news {
            memory.arena.answers.clear();
        }
        memory.arena.cursor = Some(page.cursor);
        memory.save();
        Ok(())
    })
}

/// Gives whether the event concerns the player, as one that cannot be read may.
fn note(memory: &mut Memory, player: &str, Event { id, topics, data, .. }: &Event) -> bool {
    let topic = |index: usize| topics.get(index).and_then(|topic| topic.as_str());
    match (topic(0), topic(1)) {
        (Some("challenged"), _) if topic(2) == Some(player) => {
            if let Some(challenge) = json::text(&data[0]) {
                memory.invitations.retain(|known| *known != challenge);
                memory.invitations.insert(0, challenge);
                memory.invitations.truncate(MOST_UNANSWERED);
            }
        }
        (Some("started"), Some(creator)) => {
            if let Some(address) = data[1].as_str() {
                memory.recall(address).is_creator = Some(creator == player);
            }
        }
        (Some("settled"), Some(address)) => {
            let stretch = Some(memory.stretch);
            let Some(known) = memory.find(address) else { return false };
            let elo =
                known.is_creator.and_then(|is_creator| json::whole(&data[if is_creator { 2 } else { 3 }]));
            if let Some(elo) = elo.filter(|_| data[1] == true) {
                let change = known.settlement.as_ref().and_then(|earlier| earlier.change);
                known.settlement = Some(Settlement { event: id.clone(), elo, change, stretch });
            }
        }
        (Some("cancelled"), Some(creator)) => {
            return creator == player || memory.invitations.iter().any(|known| data[0] == **known);
        }
        _ => {}
    }
    true
}
