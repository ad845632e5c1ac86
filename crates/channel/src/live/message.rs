//! What a seat of a casual game says. Each message stands alone, so a sender's newest is enough.
//!
//! ```text
//! 1      format version, 1
//! 1      the sender's seat
//! 1 + n  the terms, after their length
//! 1 + n  the guest's key, after its length. An invitation has none, and ends here.
//! 4      how many messages the sender has signed in this room, this one included
//! ..     the game, below
//! 64     the sender's signature of all the above
//!
//! 4, 2   `agreements`, `taken_back_at`
//! 1      the seat that started
//! 2 x 3  the series: each seat's wins, and the draws
//! 1, 1   the end: 0 for none, or 1 plus its `How`; and the seat that declared it
//! 2, 1, 1  the talk: its number, its seat, and 0 for no offer or 1 plus its kind
//! 1 x 3  `unanswered`
//! 32     the packed clock, if the terms have one
//! ..     the packed log
//! ```

use alloc::vec;
use alloc::vec::Vec;

use dots_match::{Clock, OfferKind, Seat, Series};
use ed25519_dalek::SigningKey;

use super::bytes::{Reader, Unchecked, signed, write_part};
use super::game::{End, Game, How, Talk};
use super::{Key, Terms};

const VERSION: u8 = 1;
const HOWS: [How; 4] = [How::Resigned, How::Flagged, How::AcceptedDraw, How::Claimed];
const OFFERS: [OfferKind; 3] = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch];

/// A seat's signed word for the whole game.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub sender: Seat,
    pub guest: Key,
    pub count: u32,
    pub game: Game,
}

/// Only its sender's signature has been checked, and that its moves are legal.
pub(super) struct Message {
    pub terms: Terms,
    /// None in an invitation.
    pub statement: Option<Statement>,
}

impl Message {
    pub fn write(terms: &Terms, statement: Option<&Statement>, key: &SigningKey) -> Vec<u8> {
        let mut body = vec![VERSION, statement.map_or(Seat::Zero, |statement| statement.sender) as u8];
        write_part(&mut body, &terms.to_bytes());
        write_part(&mut body, statement.map_or(&[], |statement| &statement.guest));
        if let Some(Statement { count, game, .. }) = statement {
            body.extend(count.to_le_bytes());
            body.extend(game.to_bytes());
        }
        signed(body, &terms.room(), key)
    }

    /// None unless it is of this room, and names this `guest` or none. Any guest will do while the seat is free.
    pub fn read(bytes: &[u8], room: &[u8; 32], guest: Option<&Key>) -> Option<Self> {
        let message = Unchecked::of(bytes)?;
        let mut reader = Reader(message.body.strip_prefix(&[VERSION])?);
        let sender = reader.seat()?;
        let terms = Terms::from_bytes(reader.part()?).filter(|terms| terms.room() == *room)?;
        let named = reader.part()?;
        if named.is_empty() {
            let is_invitation =
                sender == Seat::Zero && reader.0.is_empty() && message.is_by(&terms.host, room);
            return is_invitation.then_some(Self { terms, statement: None });
        }
        let named: Key = named.try_into().ok()?;
        if named == terms.host || guest.is_some_and(|guest| *guest != named) {
            return None;
        }
        let count = reader.u32().filter(|_| message.is_by(&[terms.host, named][sender.index()], room))?;
        let game = Game::from_bytes(reader.0, &terms)?;
        Some(Self { terms, statement: Some(Statement { sender, guest: named, count, game }) })
    }
}

/// Of a byte that is 0 for none, and otherwise one more than a place in `all`.
fn one_of<Item: Copy>(all: &[Item], byte: u8) -> Option<Option<Item>> {
    byte.checked_sub(1).map_or(Some(None), |place| all.get(usize::from(place)).copied().map(Some))
}

impl Game {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Series { wins: [zero, one], draws } = self.series;
        let mut bytes = self.agreements.to_le_bytes().to_vec();
        bytes.extend(self.taken_back_at.to_le_bytes());
        bytes.push(self.board.standing().first_seat as u8);
        bytes.extend([zero, one, draws].into_iter().flat_map(u16::to_le_bytes));
        bytes.extend(self.end.map_or([0, 0], |End { how, by }| [1 + how as u8, by as u8]));
        bytes.extend(self.talk.number.to_le_bytes());
        bytes.extend([self.talk.by as u8, self.talk.offer.map_or(0, |kind| 1 + kind as u8)]);
        bytes.extend(self.unanswered.map(u8::from));
        bytes.extend(self.clock.iter().flat_map(Clock::pack));
        bytes.extend(self.board.packed_log());
        bytes
    }

    /// None unless it is a game on these terms that the referee allows.
    pub fn from_bytes(bytes: &[u8], terms: &Terms) -> Option<Self> {
        let mut reader = Reader(bytes);
        let (agreements, taken_back_at, first_seat) = (reader.u32()?, reader.u16()?, reader.seat()?);
        let series = Series { wins: [reader.u16()?, reader.u16()?], draws: reader.u16()? };
        let (how, by) = (one_of(&HOWS, reader.byte()?)?, reader.seat()?);
        let talk =
            Talk { number: reader.u16()?, by: reader.seat()?, offer: one_of(&OFFERS, reader.byte()?)? };
        let unanswered = reader.array()?.map(|byte| byte != 0);
        let clock = match terms.control {
            None => None,
            Some(control) => Some(
                Clock::unpack(&reader.array::<{ Clock::PACKED_LEN }>()?)
                    .filter(|it| it.control() == control)?,
            ),
        };
        let board = terms.board.restarted(first_seat).ok()?.with_log(reader.0)?;
        let end = how.map(|how| End { how, by });
        let game = Self { agreements, taken_back_at, series, board, end, talk, unanswered, clock };
        game.referee().is_ok().then_some(game)
    }
}
