//! All that is stored about one player, in bytes of one length.
//!
//! ```text
//! offset  bytes  field (integers are little-endian)
//!      0      1  version, 1
//!      1      1  highest level won
//!      2      1  origin: 0 level, 1 numbers, 2 daily, 3 custom
//!      3      4  the level or the day
//!      7      4  runs started
//!     11      8  seed
//!     19    166  the game, as the rules pack it
//! ```

use chain_link_interface::Origin;
use chain_link_rules::{Game, PACKED_BYTES};

const VERSION: u8 = 1;
const HEADER_BYTES: usize = 19;
pub const RECORD_BYTES: usize = HEADER_BYTES + PACKED_BYTES;

pub struct Record {
    /// The highest level won.
    pub progress: u32,
    pub runs: u32,
    pub origin: Origin,
    pub seed: u64,
    pub game: Game,
}

impl Record {
    pub fn pack(&self) -> [u8; RECORD_BYTES] {
        let (kind, number) = match self.origin {
            Origin::Level(level) => (0, level),
            Origin::Numbers => (1, 0),
            Origin::Daily(day) => (2, day),
            Origin::Custom => (3, 0),
        };
        let mut bytes = [0; RECORD_BYTES];
        bytes[..3].copy_from_slice(&[VERSION, self.progress as u8, kind]);
        bytes[3..7].copy_from_slice(&number.to_le_bytes());
        bytes[7..11].copy_from_slice(&self.runs.to_le_bytes());
        bytes[11..HEADER_BYTES].copy_from_slice(&self.seed.to_le_bytes());
        bytes[HEADER_BYTES..].copy_from_slice(&self.game.pack());
        bytes
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (&[VERSION, progress, kind], rest) = bytes.split_first_chunk()? else { return None };
        let (&number, rest) = rest.split_first_chunk()?;
        let (&runs, rest) = rest.split_first_chunk()?;
        let (&seed, game) = rest.split_first_chunk()?;
        let origin = match kind {
            0 => Origin::Level(u32::from_le_bytes(number)),
            1 => Origin::Numbers,
            2 => Origin::Daily(u32::from_le_bytes(number)),
            3 => Origin::Custom,
            _ => return None,
        };
        Some(Self {
            progress: progress.into(),
            runs: u32::from_le_bytes(runs),
            origin,
            seed: u64::from_le_bytes(seed),
            game: Game::unpack(game)?,
        })
    }
}
