//! What a player says over the relay. Each message stands alone, so a sender's newest is enough.
//!
//! ```text
//! 0      format version, 1
//! 1      the sender's seat
//! 2      bits 0 to 2: which signatures follow; bit 3: asks for a draw; bit 4: declines one;
//!        bit 5: agrees to one. Other bits are ignored.
//! 3..    `last`, `previous` and `endorsement`, as far as present (64 bytes each)
//! ..     the packed log
//! last 64: the sender's signature of all the above
//! ```

use alloc::vec;
use alloc::vec::Vec;

use dots_match::{Board, MAX_MOVES, Seat};
use ed25519_dalek::SigningKey;

use crate::keys::{Keys, Signature, Text};

const VERSION: u8 = 1;
const ASKS_DRAW: u8 = 1 << 3;
const DECLINES_DRAW: u8 = 1 << 4;
const AGREES_DRAW: u8 = 1 << 5;

/// The length of a message that holds the longest game.
pub const MAX_MESSAGE_BYTES: usize = 3 + 4 * 64 + 2 * MAX_MOVES;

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
}

impl Message {
    pub fn write(&self, keys: &Keys, key: &SigningKey) -> Option<Vec<u8>> {
        let flags = u8::from(self.asks_draw) * ASKS_DRAW
            + u8::from(self.declines_draw) * DECLINES_DRAW
            + u8::from(self.agrees_draw) * AGREES_DRAW;
        let mut bytes = vec![VERSION, self.sender as u8, flags];
        for (bit, signature) in [self.last, self.previous, self.endorsement].into_iter().enumerate() {
            if let Some(Signature(signature)) = signature {
                bytes[2] += 1 << bit;
                bytes.extend(signature);
            }
        }
        bytes.extend(self.board.packed_log());
        bytes.extend(keys.sign(key, Text::Message(&bytes))?.0);
        Some(bytes)
    }

    /// None unless a seat of this channel signed it, and it holds a legal game on `like`'s board.
    pub fn read(bytes: &[u8], keys: &Keys, like: &Board) -> Option<Self> {
        let (body, seal) = bytes.split_last_chunk().filter(|_| bytes.len() <= MAX_MESSAGE_BYTES)?;
        let (&[VERSION, sender, flags], mut rest) = body.split_first_chunk()? else { return None };
        let sender = Seat::from_number(sender.into())?;
        if !keys.has_signed(sender, Text::Message(body), Signature(*seal)) {
            return None;
        }
        let mut signatures = [None; 3];
        for (_, slot) in signatures.iter_mut().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1) {
            let (signature, after) = rest.split_first_chunk()?;
            (*slot, rest) = (Some(Signature(*signature)), after);
        }
        let [last, previous, endorsement] = signatures;
        Some(Self {
            sender,
            board: like.with_log(rest)?,
            last,
            previous,
            endorsement,
            asks_draw: flags & ASKS_DRAW != 0,
            declines_draw: flags & DECLINES_DRAW != 0,
            agrees_draw: flags & AGREES_DRAW != 0,
        })
    }
}
