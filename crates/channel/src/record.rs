//! What a player must not lose.

use alloc::string::String;
use alloc::vec::Vec;

use dots_match::{Error, Result, Retreat, Seat};
use serde::{Deserialize, Serialize};

use crate::keys::Signature;

const VERSION: u32 = 1;
const MAX_TEXT_BYTES: usize = 16 << 10;

/// One seat's part in one round. It holds no secret: the seat's own signatures are made again from its key.
///
/// The first release wrote no field from `round` on, and passes over them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub(crate) version: u32,
    /// The seat's public key.
    #[serde(with = "hex")]
    pub(crate) key: [u8; 32],
    /// Empty until the channel is seen open.
    #[serde(with = "hex")]
    pub(crate) domain: Vec<u8>,
    /// The contract's latest that is taken into account. An older read changes nothing.
    pub(crate) revision: u32,
    /// The one line that the seat is committed to, packed: its own moves, and the opponent's whole turns.
    #[serde(with = "hex")]
    pub(crate) log: Vec<u8>,
    /// When the game last moved on.
    pub(crate) since: u64,
    /// The opponent's signature of the log up to the end of their latest signed turn.
    pub(crate) theirs: Option<SignedTurn>,
    /// The opponent's signature of a log that this seat has finished.
    pub(crate) endorsement: Option<Signature>,
    /// The move count at which this seat asked for a draw over the relay, or declined one.
    pub(crate) asked_draw_at: Option<usize>,
    pub(crate) declined_draw_at: Option<usize>,
    /// The revision at which the channel opened. Until it is seen open, that is `revision`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) round: Option<u32>,
    /// Why the clock runs, once it is seen to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) retreat: Option<Retreat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) offered: Option<Offered>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) granted: Option<Granted>,
    /// Only in a pooled match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pooled: Option<Pooled>,
}

/// What a pooled match adds to a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pooled {
    /// The clock for the whole game, packed. Empty if there is none.
    #[serde(with = "hex")]
    pub clock: Vec<u8>,
    pub resignation: Option<Resignation>,
}

/// The first that this seat made or heard. Its log is the start of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Resignation {
    pub by: Seat,
    pub moves: usize,
    pub signature: Signature,
    pub at: u64,
}

/// A draw that this seat offers on chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Offered {
    /// The length of the line when it was made.
    pub moves: usize,
    /// Until when the asker is waited for, if it agrees to the opponent's request.
    pub awaited_until: Option<u64>,
    /// Until when its transaction can land.
    pub sent_until: Option<u64>,
    /// Whether it has been seen on chain at the record's revision.
    pub stands: bool,
}

/// The opponent's agreement to the draw that this seat asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Granted {
    pub moves: usize,
    pub at: u64,
    /// Whether their offer has been seen on chain at the record's revision.
    pub stands: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SignedTurn {
    pub moves: usize,
    pub signature: Signature,
}

impl Record {
    pub(crate) fn new(key: [u8; 32], revision: u32, now: u64) -> Self {
        Self { version: VERSION, key, revision, since: now, ..Self::default() }
    }

    /// JSON, which later versions will also read.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Refuses text that is damaged, too long or of a later version.
    pub fn from_text(text: &str) -> Result<Self> {
        let read = (text.len() <= MAX_TEXT_BYTES).then(|| serde_json::from_str::<Self>(text).ok()).flatten();
        read.filter(|record| record.version == VERSION)
            .ok_or_else(|| Error::bad_input("The saved turns are damaged, or were saved by a later version."))
    }
}
