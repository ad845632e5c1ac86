//! A day's best scores, in bytes of one length.
//!
//! ```text
//! version 1, then ten rows, best first: the player (33 bytes), the score (2, little-endian)
//! ```
//!
//! Unused rows are zeros; any run scores more. Simulation leaves no headroom on written bytes, so if
//! the entry could grow, one player's submission would fail another's in the same ledger.

use chain_link_interface::Standing;
use dots_table_rules::Key;
use soroban_sdk::{Env, Vec};

const VERSION: u8 = 1;
const ROWS: usize = 10;
const ROW_BYTES: usize = 35;
pub const LEADERBOARD_BYTES: usize = 1 + ROWS * ROW_BYTES;

pub struct Leaderboard(pub [u8; LEADERBOARD_BYTES]);

impl Leaderboard {
    pub fn empty() -> Self {
        let mut bytes = [0; LEADERBOARD_BYTES];
        bytes[0] = VERSION;
        Self(bytes)
    }

    pub fn unpack(bytes: [u8; LEADERBOARD_BYTES]) -> Option<Self> {
        (bytes[0] == VERSION).then_some(Self(bytes))
    }

    /// Keeps each player's best score, behind every equal one that came before it. Gives the
    /// player's place, from 1, if they are on the board.
    pub fn enter(&mut self, player: &Key, score: u16) -> Option<u32> {
        let own = (0..ROWS).find(|&row| self.row(row).0 == *player);
        let displaced = own.unwrap_or(ROWS - 1);
        let Some(place) = (0..=displaced).find(|&row| self.row(row).1 < score) else {
            return own.map(|row| row as u32 + 1);
        };
        self.0.copy_within(offset(place)..offset(displaced), offset(place + 1));
        let (key, points) = self.0[offset(place)..offset(place + 1)].split_at_mut(player.len());
        key.copy_from_slice(player);
        points.copy_from_slice(&score.to_le_bytes());
        Some(place as u32 + 1)
    }

    pub fn standings(&self, env: &Env) -> Vec<Standing> {
        let standing = |(key, score): (Key, u16)| Standing {
            player: dots_table::key::to_address(env, &key),
            score: score.into(),
        };
        Vec::from_iter(env, (0..ROWS).map(|row| self.row(row)).filter(|&(_, score)| score > 0).map(standing))
    }

    fn row(&self, row: usize) -> (Key, u16) {
        let mut bytes = [0; ROW_BYTES];
        bytes.copy_from_slice(&self.0[offset(row)..offset(row + 1)]);
        let [key @ .., low, high] = bytes;
        (key, u16::from_le_bytes([low, high]))
    }
}

fn offset(row: usize) -> usize {
    1 + row * ROW_BYTES
}
