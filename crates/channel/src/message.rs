//! What a player says over the relay. Each message stands alone, so a sender's newest is enough.
//!
//! ```text
//! 0      format version: 1, or 2 if it has a resignation or a clock, as only a pooled match does
//! 1      the sender's seat
//! 2      bits 0 to 2: which signatures follow; bit 3: asks for a draw; bit 4: declines one;
//!        bit 5: agrees to one. In version 2, bit 6: a resignation follows; bit 7: a clock. Version 1 ignores those.
//! 3..    `last`, `previous` and `endorsement`, as far as present (64 bytes each)
//! ..     the sender's resignation after this log (64 bytes)
//! ..     the milliseconds that each seat has left (4 bytes each, little-endian)
//! ..     the packed log
//! last 64: the sender's signature of all the above
//! ```

use alloc::vec;
use alloc::vec::Vec;

use dots_match::{Board, MAX_MOVES, Seat};
use ed25519_dalek::SigningKey;

use crate::keys::{Keys, Signature, Text};

const VERSION: u8 = 1;
const POOLED_VERSION: u8 = 2;
const ASKS_DRAW: u8 = 1 << 3;
const DECLINES_DRAW: u8 = 1 << 4;
const AGREES_DRAW: u8 = 1 << 5;
const RESIGNS: u8 = 1 << 6;
const HAS_CLOCK: u8 = 1 << 7;

/// The length of a message that holds the longest game.
pub const MAX_MESSAGE_BYTES: usize = 3 + 5 * 64 + 8 + 2 * MAX_MOVES;

/// Only the sender's own signature of the whole has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub sender: Seat,
    pub board: Board,
    /// By the last mover, of the whole log, if that ends a turn.
    pub last: Option<Signature>,
    /// By the other seat, of the log without its last turn.
    pub previous: Option<Signature>,
    /// By the other seat, of the whole of a finished log.
    pub endorsement: Option<Signature>,
    pub asks_draw: bool,
    pub declines_draw: bool,
    pub agrees_draw: bool,
    /// By the sender, of a resignation after the log.
    pub resignation: Option<Signature>,
    /// By seat, on the sender's clock for the whole game.
    pub left_ms: Option<[u32; 2]>,
}

impl Message {
    pub fn write(&self, keys: &Keys, key: &SigningKey) -> Option<Vec<u8>> {
        let flags = u8::from(self.asks_draw) * ASKS_DRAW
            + u8::from(self.declines_draw) * DECLINES_DRAW
            + u8::from(self.agrees_draw) * AGREES_DRAW;
        let pooled_flags =
            u8::from(self.resignation.is_some()) * RESIGNS + u8::from(self.left_ms.is_some()) * HAS_CLOCK;
        let version = if pooled_flags == 0 { VERSION } else { POOLED_VERSION };
        let mut bytes = vec![version, self.sender as u8, flags + pooled_flags];
        for (bit, signature) in [self.last, self.previous, self.endorsement].into_iter().enumerate() {
            if let Some(Signature(signature)) = signature {
                bytes[2] += 1 << bit;
                bytes.extend(signature);
            }
        }
        bytes.extend(self.resignation.iter().flat_map(|Signature(signature)| signature));
        bytes.extend(self.left_ms.iter().flatten().flat_map(|left| left.to_le_bytes()));
        bytes.extend(self.board.packed_log());
        bytes.extend(keys.sign(key, Text::Message(&bytes))?.0);
        Some(bytes)
    }

    /// None unless a seat of this channel signed it, and it holds a legal game on `like`'s board.
    pub fn read(bytes: &[u8], keys: &Keys, like: &Board) -> Option<Self> {
        let (body, seal) = bytes.split_last_chunk().filter(|_| bytes.len() <= MAX_MESSAGE_BYTES)?;
        let (&[version @ (VERSION | POOLED_VERSION), sender, flags], mut rest) = body.split_first_chunk()?
        else {
            return None;
        };
        let sender = Seat::from_number(sender.into())?;
        if !keys.has_signed(sender, Text::Message(body), Signature(*seal)) {
            return None;
        }
        let mut signatures = [None; 3];
        for (_, slot) in signatures.iter_mut().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1) {
            *slot = Some(Signature(take(&mut rest)?));
        }
        let [last, previous, endorsement] = signatures;
        let has = |flag: u8| version == POOLED_VERSION && flags & flag != 0;
        let resignation = if has(RESIGNS) { Some(Signature(take(&mut rest)?)) } else { None };
        let left_ms = if has(HAS_CLOCK) {
            Some([take(&mut rest)?, take(&mut rest)?].map(u32::from_le_bytes))
        } else {
            None
        };
        Some(Self {
            sender,
            board: like.with_log(rest)?,
            last,
            previous,
            endorsement,
            asks_draw: flags & ASKS_DRAW != 0,
            declines_draw: flags & DECLINES_DRAW != 0,
            agrees_draw: flags & AGREES_DRAW != 0,
            resignation,
            left_ms,
        })
    }

    /// Whether, by its own word, the sender has no time left for the whole game.
    pub fn is_out_of_time(&self) -> bool {
        self.left_ms.is_some_and(|left_ms| left_ms[self.sender.index()] == 0)
    }

    /// The sender's resignation, if the contract would take it for theirs.
    pub fn sound_resignation(&self, keys: &Keys) -> Option<Signature> {
        let is_theirs = |it: &Signature| keys.has_signed(self.sender, Text::Resignation(&self.board), *it);
        self.resignation.filter(|_| self.board.line().ends_turn()).filter(is_theirs)
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}
