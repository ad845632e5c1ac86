//! A player's key, budget and live games, in words.

use dots_match::Situation;
use dots_match::arena::UnsettledLive;
use serde_json::Value;

use super::Words;
use super::look::board_name;
use super::records::{self, LiveGame, LivePlayer};
use crate::error::Result;
use crate::view::{duration, short};

impl Words {
    /// `account` is what [`records::key_of`] gives.
    pub fn key(&self, account: &Value) -> Result<[String; 2]> {
        let LivePlayer { key, expires_at, budget, limit } = records::read(account)?;
        let term = match expires_at.checked_sub(self.now) {
            Some(left) => format!("starts live games for {}", duration(left)),
            None => "has expired; `stellar dots arena revoke-key` makes its budget credit".to_owned(),
        };
        Ok([
            format!("Key: {key} {term}"),
            format!("Budget: {} of {}", self.token.format(budget), self.token.format(limit)),
        ])
    }

    /// For each, its address and round, and two indented lines under them.
    pub fn live_games(&self, player: &str, games: &[UnsettledLive]) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for found in games {
            let LiveGame { match_address, round, terms, rated, .. } = records::read(&found.game)?;
            let opponent = if terms.one.player == player { &terms.two } else { &terms.one };
            let standing = match found.outlook.situation {
                Situation::OffChain if found.abandoned => {
                    "Unfinished after an hour; collect to start its clock".to_owned()
                }
                _ => self.outlook(&found.outlook),
            };
            lines.extend([
                format!("{match_address} round {round}"),
                format!(
                    "  Live {}, {}, {} a move, {}; against {}",
                    board_name(&terms.game, terms.grid_size),
                    self.stake(terms.stake),
                    duration(terms.move_seconds.into()),
                    if rated { "rated" } else { "unrated" },
                    short(&opponent.player),
                ),
                format!("  {standing}"),
            ]);
        }
        Ok(lines)
    }
}
