//! What a casual player must not lose.

use alloc::string::String;
use alloc::vec::Vec;

use dots_match::{Error, Result};
use serde::{Deserialize, Serialize};

pub(super) const VERSION: u32 = 1;
const MAX_TEXT_BYTES: usize = 32 << 10;

/// One seat's part in a room. It holds no secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CasualRecord {
    pub(super) version: u32,
    #[serde(with = "hex")]
    pub(super) terms: Vec<u8>,
    /// The guest's key. Empty while the host would seat anyone.
    #[serde(with = "hex")]
    pub(super) guest: Vec<u8>,
    /// As a message holds it.
    #[serde(with = "hex")]
    pub(super) game: Vec<u8>,
    /// The seat's latest message, as it was signed. Empty if it has none.
    #[serde(with = "hex")]
    pub(super) said: Vec<u8>,
    /// The count of that message, and of the opponent's latest that was taken in. The game begins with their first.
    pub(super) count: u32,
    pub(super) heard: u32,
    pub(super) revision: u32,
    /// Since when the clocks have stood still, for want of a relay.
    pub(super) paused_at_ms: Option<u64>,
}

pub(super) fn damaged() -> Error {
    Error::bad_input("The saved game is damaged, is another key's, or was saved by a later version.")
}

impl CasualRecord {
    /// JSON, which later versions will also read.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// # Errors
    /// If the text is damaged, too long or of a later version.
    pub fn from_text(text: &str) -> Result<Self> {
        let read = (text.len() <= MAX_TEXT_BYTES).then(|| serde_json::from_str::<Self>(text).ok()).flatten();
        read.filter(|record| record.version == VERSION).ok_or_else(damaged)
    }
}
