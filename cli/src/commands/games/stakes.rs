//! The arena's side of a player's games: challenges, stakes and rating changes.

use dots_match::arena::{self, PAGE, RatedMatch, rating_changes};
use dots_match::{Argument, Call, GAMES, GameInfo, json};
use serde_json::Value;

use super::memory::{MOST_MATCHES, Memory, Settlement};
use crate::commands::arena::records::{self, Challenge, Rating, Stage};
use crate::commands::arena::{Arena, Words};
use crate::commands::options::snake_name;
use crate::error::{Error, Result};
use crate::rpc::Event;

pub struct ArenaActivity {
    pub words: Words,
    pub collectable: i128,
    /// The player's own that are open or expired, then open ones that name the player.
    pub challenges: Vec<Value>,
    /// The challenges that became matches, newest first.
    matches: Vec<Challenge>,
}

impl ArenaActivity {
    pub fn read(arena: &Arena, memory: &mut Memory, player: &str, settlements: &[Event]) -> Result<Self> {
        let agenda = arena.agenda(player)?;
        let mut matches = recent_matches(arena, player)?;
        for unsettled in &agenda.matches {
            let record: Challenge = records::read(&unsettled.challenge)?;
            if matches.iter().all(|recent| recent.id != record.id) {
                matches.push(record);
            }
        }
        for address in matches.iter().rev().filter_map(|record| record.match_address.as_ref()) {
            memory.recall(address);
        }

        let mut challenges = agenda.challenges;
        for id in &memory.invitations {
            match arena.challenge(id) {
                Ok(record) if record["stage"] == "Open" => challenges.push(record),
                Ok(_) | Err(Error::Refused { .. }) => {}
                Err(trouble) => return Err(trouble),
            }
        }
        memory.invitations.retain(|id| challenges.iter().any(|open| open["id"] == **id));
        challenges.retain(|record| memory.hidden.iter().all(|id| record["id"] != **id));

        let collectable = agenda.collectable.parse().map_err(Error::failed)?;
        let activity = Self { words: Words::new(arena)?, collectable, challenges, matches };
        for game in GAMES {
            let Ok(Rating { wins, draws, losses, .. }) = records::read(&agenda.player[snake_name(game)])
            else {
                continue;
            };
            let rated = wins.saturating_add(draws).saturating_add(losses);
            activity.note_ratings(memory, player, game, rated, settlements);
        }
        Ok(activity)
    }

    pub fn of_match(&self, address: &str) -> Option<&Challenge> {
        self.matches.iter().find(|record| record.match_address.as_deref() == Some(address))
    }

    /// Keeps each new rating, and each change that is certain, since the server will forget the events.
    fn note_ratings(&self, memory: &mut Memory, player: &str, game: &GameInfo, rated: u32, events: &[Event]) {
        let mut told = Vec::new();
        for known in &mut memory.matches {
            let Some(record) = self.of_match(&known.address) else { continue };
            if !record.rated
                || record.stage != Stage::Settled
                || GameInfo::named(&record.game).ok() != Some(game)
            {
                continue;
            }
            let event =
                events.iter().find(|event| event.topics.get(1).is_some_and(|it| *it == *known.address));
            let place = if record.creator == player { 2 } else { 3 };
            if let Some((event, elo)) =
                event.and_then(|it| Some((it.id.clone(), json::whole(&it.data[place])?)))
            {
                known.settlement.get_or_insert(Settlement { event, elo, change: None });
            }
            told.extend(known.settlement.as_mut().map(|settlement| (settlement, event.is_some())));
        }
        // One search misses no event, but nothing is known of the gaps between earlier ones.
        let as_match = |(Settlement { event, elo, .. }, is_in_this_search): &(&mut Settlement, bool)| {
            let stretch = is_in_this_search.then_some(0);
            let settlement = Some(arena::Settlement { event_id: event.clone(), elo: *elo, stretch });
            RatedMatch { rated: true, outcome: None, settlement }
        };
        let changes = rating_changes(&told.iter().map(as_match).collect::<Vec<_>>(), rated);
        for ((settlement, _), found) in told.into_iter().zip(changes) {
            settlement.change = found.elo_change.or(settlement.change);
        }
    }
}

fn recent_matches(arena: &Arena, player: &str) -> Result<Vec<Challenge>> {
    let mut matches: Vec<Challenge> = Vec::new();
    loop {
        let before = matches.last().and_then(|record| record.match_address.clone());
        let call = Call::new("get_matches")
            .with("player", Argument::address(player))
            .with("before", before.map_or(Argument::Void, Argument::Address))
            .with("limit", Argument::Void);
        let page: Vec<Challenge> = records::read(&arena.read(&call)?)?;
        let is_last = page.len() < PAGE as usize;
        matches.extend(page);
        if is_last || matches.len() >= MOST_MATCHES {
            return Ok(matches);
        }
    }
}
