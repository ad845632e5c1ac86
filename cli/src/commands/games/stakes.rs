//! The arena's side of a player's games: challenges, stakes and rating changes.

use dots_match::arena::{self, PAGE, RatedMatch, UnsettledLive, rating_changes};
use dots_match::{Argument, Call, GAMES, GameInfo, json};
use serde_json::Value;

use super::matches::Matches;
use super::memory::{MOST_MATCHES, Memory, Settlement};
use crate::commands::arena::records::{self, Challenge, Rating};
use crate::commands::arena::{Arena, Words};
use crate::commands::options::snake_name;
use crate::error::{Error, Result};

pub struct ArenaActivity {
    pub words: Words,
    pub collectable: i128,
    /// The player's own that are open or expired, then open ones that name the player.
    pub challenges: Vec<Value>,
    /// With its budget, if the player has one.
    pub key: Option<Value>,
    pub live_games: Vec<UnsettledLive>,
    /// Whether the player has ever started a live game. Its settlement changes a rating between two that are known.
    has_played_live: bool,
    /// The challenges that became matches, newest first.
    matches: Vec<Challenge>,
}

impl ArenaActivity {
    /// Asks the arena only what `memory` has no answer to. `now` is the ledger's time.
    pub fn read(arena: &Arena, memory: &mut Memory, player: &str, known: &Matches, now: u64) -> Result<Self> {
        if memory.arena.next_expiry.is_some_and(|expiry| expiry <= now) {
            memory.arena.answers.clear();
        }
        arena.remembered.replace(Some(std::mem::take(&mut memory.arena.answers)));
        let activity = Self::ask(arena, memory, player, known, now)?;
        // No event that names the player tells of a live game's end.
        let answers = arena.remembered.take().filter(|_| activity.live_games.is_empty());
        memory.arena.answers = answers.unwrap_or_default();
        Ok(activity)
    }

    fn ask(arena: &Arena, memory: &mut Memory, player: &str, known: &Matches, now: u64) -> Result<Self> {
        let agenda =
            arena.agenda_knowing(player, now, |address, call| known.answer(memory, address, call, now))?;
        let mut matches = recent_matches(arena, player)?;
        for unsettled in &agenda.matches {
            let record: Challenge = records::read(&unsettled.challenge)?;
            if matches.iter().all(|recent| recent.id != record.id) {
                matches.push(record);
            }
        }
        note_matches(memory, player, &matches);

        let key = records::key_of(&agenda);
        let mut challenges = agenda.challenges;
        for id in &memory.invitations {
            match arena.challenge(id) {
                Ok(record) if record["stage"] == "Open" => challenges.push(record),
                Ok(_) | Err(Error::Refused { .. }) => {}
                Err(trouble) => return Err(trouble),
            }
        }
        memory.invitations.retain(|id| challenges.iter().any(|open| open["id"] == **id));
        let open = challenges.iter().filter(|record| record["stage"] == "Open");
        memory.arena.next_expiry = open.filter_map(|record| json::seconds(&record["expires_at"])).min();
        challenges.retain(|record| memory.hidden.iter().all(|id| record["id"] != **id));

        let collectable = agenda.collectable.parse().map_err(Error::failed)?;
        let activity = Self {
            words: Words::at(arena, now)?,
            collectable,
            challenges,
            key,
            live_games: agenda.live_games,
            has_played_live: agenda.live_player.is_some_and(|account| account["starts"] != 0),
            matches,
        };
        for game in GAMES {
            let Ok(Rating { wins, draws, losses, .. }) = records::read(&agenda.player[snake_name(game)])
            else {
                continue;
            };
            let rated = wins.saturating_add(draws).saturating_add(losses);
            activity.note_ratings(memory, game, rated);
        }
        Ok(activity)
    }

    pub fn of_match(&self, address: &str) -> Option<&Challenge> {
        self.matches.iter().find(|record| record.match_address.as_deref() == Some(address))
    }

    /// Keeps each change of rating that is certain.
    fn note_ratings(&self, memory: &mut Memory, game: &GameInfo, rated: u32) {
        let is_of_game = |address: &str| {
            self.of_match(address).is_some_and(|record| GameInfo::named(&record.game).ok() == Some(game))
        };
        let of_game = memory.matches.iter_mut().filter(|known| is_of_game(&known.address));
        let told: Vec<_> = of_game.filter_map(|known| known.settlement.as_mut()).collect();
        let as_match = |Settlement { event, elo, stretch, .. }: &Settlement| {
            let stretch = stretch.filter(|_| !self.has_played_live);
            let settlement = Some(arena::Settlement { event_id: event.clone(), elo: *elo, stretch });
            RatedMatch { rated: true, outcome: None, settlement }
        };
        let changes = rating_changes(&told.iter().map(|it| as_match(it)).collect::<Vec<_>>(), rated);
        for (settlement, found) in told.into_iter().zip(changes) {
            settlement.change = found.elo_change.or(settlement.change);
        }
    }
}

/// `records` are newest first.
pub fn note_matches(memory: &mut Memory, player: &str, records: &[Challenge]) {
    for record in records.iter().rev() {
        if let Some(address) = &record.match_address {
            memory.recall(address).is_creator = Some(record.creator == player);
        }
    }
}

pub fn recent_matches(arena: &Arena, player: &str) -> Result<Vec<Challenge>> {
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
