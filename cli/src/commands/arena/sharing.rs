//! Both players of a match may be collecting, and of two calls that settle it at once, one fails and pays its fee.
//!
//! So a match is first the winner's to settle, or with no winner its challenger's, as in the npm client. The other
//! player waits a little, and for as long as somebody is seen at work. Then they begin at the far end of the list.

use std::thread::sleep;

use dots_match::arena::{Agenda, CollectStep, Unsettled};
use dots_match::{MatchResult, json};

use super::contract::{self, Arena};
use super::records::{self, Challenge, Stage};
use crate::error::Result;
use crate::stellar::Identity;

const LOOKS_PER_LEDGER: u32 = 5;
/// Three ledgers: room for a claim and a settlement.
const PATIENCE_LOOKS: u32 = 3 * LOOKS_PER_LEDGER;

pub struct SharedSettling<'a> {
    arena: &'a Arena<'a>,
    player: &'a Identity,
    /// The matches that are the opponents' to settle, newest first.
    theirs: Vec<Challenge>,
    /// The player's count of unsettled matches, if nobody else has settled one since it was read.
    expected: u32,
    looks_left: u32,
}

impl<'a> SharedSettling<'a> {
    pub fn new(arena: &'a Arena<'a>, player: &'a Identity, agenda: &Agenda) -> Result<Self> {
        let is_theirs = |found: &&Unsettled| match found.outlook.result {
            Some(MatchResult::Won) => false,
            Some(MatchResult::Lost) => true,
            _ => found.challenge["creator"] != player.address,
        };
        let theirs = agenda.matches.iter().filter(is_theirs).map(|found| records::read(&found.challenge));
        let expected = json::whole(&agenda.player["unsettled_matches"]).unwrap_or_default();
        Ok(Self {
            arena,
            player,
            theirs: theirs.collect::<Result<_>>()?,
            expected,
            looks_left: PATIENCE_LOOKS,
        })
    }

    pub fn in_order(&self, steps: &[(CollectStep, String)]) -> Vec<(CollectStep, String)> {
        let mut steps = steps.to_vec();
        steps.sort_by_key(|(_, subject)| self.place_of(subject));
        steps
    }

    pub fn note_settled(&mut self) {
        self.expected = self.expected.saturating_sub(1);
    }

    /// Waits while the opponent may be about to settle this match.
    pub fn give_way(&mut self, subject: &str) -> Result<()> {
        let Some(place) = self.place_of(subject) else { return Ok(()) };
        loop {
            let player = self.arena.read(&contract::about("get_player", self.player))?;
            let unsettled = json::whole(&player["unsettled_matches"]).unwrap_or_default();
            if unsettled < std::mem::replace(&mut self.expected, unsettled) {
                self.looks_left = PATIENCE_LOOKS;
            }
            let record: Challenge = records::read(&self.arena.challenge(&self.theirs[place].id)?)?;
            if self.looks_left == 0 || record.stage == Stage::Settled {
                return Ok(());
            }
            self.looks_left -= 1;
            // Telling the time measures the pace.
            self.arena.stellar.rpc.now();
            sleep(self.arena.stellar.rpc.pace() / LOOKS_PER_LEDGER);
        }
    }

    fn place_of(&self, subject: &str) -> Option<usize> {
        self.theirs.iter().position(|record| record.match_address.as_deref() == Some(subject))
    }
}
