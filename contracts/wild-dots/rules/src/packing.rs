//! A position as bytes, of one length for a given grid. Every sealed card is left face down.
//!
//! ```text
//!  0       format version, 1
//!  1       bit 0: the mode; bit 1: the seat that decides; bits 2, 3: content; bit 4: there is a journal
//!  2, 3    each seat's character: 0 none, else 1 + its place in the list
//!  4, 5    the decision, and a zero
//!  6, 7    the count of actions, little-endian
//!  8..16   each seat's hand: 0 unsealed, else 1 + the cards played; then the codes of those
//! 16..24   a bit for each square of the blast that the decision is about, little-endian
//! 24..     the present, then the journal: the vetoed edge (255 for none), 1 if mid-turn, and a packed Dots position
//! ```

use dots_rules::Position as Board;

use crate::position::Moment;
use crate::{
    Answerable, Blast, Card, Character, Decision, FACE_DOWN, Grid, HAND, Hand, MAX_DOTS, Mode, Position,
    Ruleset, Seat,
};

const VERSION: u8 = 1;
const HEADER_LEN: usize = 24;
const HANDS_AT: [usize; 2] = [8, 12];
const NO_EDGE: u8 = u8::MAX;
/// On the largest grid.
const MOMENT_LEN: usize = 2 + 16 + 14 + 7;

impl Position {
    /// The bytes of a packed position on the largest grid.
    pub const MAX_PACKED_LEN: usize = HEADER_LEN + 2 * MOMENT_LEN;

    /// Writes into the start of `buffer`, and gives the part written.
    pub fn pack<'a>(&self, buffer: &'a mut [u8; Self::MAX_PACKED_LEN]) -> &'a [u8] {
        let flags =
            [self.ruleset.mode() as u8, self.turn as u8, self.content[0].into(), self.content[1].into()];
        buffer[..HEADER_LEN].fill(0);
        buffer[0] = VERSION;
        buffer[1] =
            flags[0] | flags[1] << 1 | flags[2] << 2 | flags[3] << 3 | u8::from(self.journal.is_some()) << 4;
        buffer[4] = decision_code(self.decision);
        buffer[16..24].copy_from_slice(&self.contested().map_or(0, |blast| blast.0).to_le_bytes());
        [buffer[6], buffer[7]] = self.action_count.to_le_bytes();
        for seat in Seat::BOTH {
            buffer[2 + seat.index()] =
                self.ruleset.character(seat).map_or(0, |character| 1 + character as u8);
            let (Some(hand), at) = (self.hand(seat), HANDS_AT[seat.index()]) else { continue };
            buffer[at] = 1 + hand.played as u8;
            for (byte, card) in buffer[at + 1..].iter_mut().zip(hand.played()) {
                *byte = card.code();
            }
        }
        let journal_at = HEADER_LEN + self.now.pack(&mut buffer[HEADER_LEN..]);
        let end = journal_at + self.journal.as_ref().unwrap_or(&self.now).pack(&mut buffer[journal_at..]);
        &buffer[..end]
    }

    /// None for another version, a wrong length or a field out of range. To check a position from an untrusted
    /// source, replay its log.
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (header, moments) = bytes.split_first_chunk::<HEADER_LEN>()?;
        let [VERSION, flags @ 0..32, _, _, decision, 0, low, high, ..] = *header else { return None };
        let (now, journal) = moments.split_at(moments.len() / 2);
        let (now, journal) = (Moment::unpack(now)?, Moment::unpack(journal)?);
        let (grid, flag) = (now.board.grid(), |bit: u8| flags >> bit & 1 == 1);
        if grid != journal.board.grid() || grid.width().max(grid.height()) > MAX_DOTS {
            return None;
        }
        let (mut ruleset, mut hands) = (Ruleset::new(Mode::ALL[usize::from(flag(0))]), [None; 2]);
        for seat in Seat::BOTH {
            if let Some(place) = header[2 + seat.index()].checked_sub(1) {
                ruleset.register(seat, *Character::ALL.get(usize::from(place))?);
            }
            let at = HANDS_AT[seat.index()];
            if let Some(played) = header[at].checked_sub(1) {
                hands[seat.index()] =
                    Some(unpack_hand(grid, header[at + 1..=at + HAND].get(..played.into())?)?);
            }
        }
        Some(Self {
            ruleset,
            now,
            journal: flag(4).then_some(journal),
            hands,
            turn: Seat::BOTH[usize::from(flag(1))],
            decision: unpack_decision(decision, Blast(u64::from_le_bytes(*header.last_chunk()?)))?,
            content: [flag(2), flag(3)],
            action_count: Some(u16::from_le_bytes([low, high])).filter(|count| *count < 1 << 15)?,
        })
    }
}

impl Moment {
    /// Gives its length.
    fn pack(&self, bytes: &mut [u8]) -> usize {
        let mut buffer = [0; Board::MAX_PACKED_LEN];
        let board = self.board.pack(&mut buffer);
        bytes[0] = self.vetoed.map_or(NO_EDGE, |edge| edge.index() as u8);
        bytes[1] = self.mid_turn.into();
        bytes[2..2 + board.len()].copy_from_slice(board);
        2 + board.len()
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let [vetoed, mid_turn @ 0..=1, board @ ..] = bytes else { return None };
        let board = Board::unpack(board)?;
        Some(Self { vetoed: board.grid().edge_at(usize::from(*vetoed)), mid_turn: *mid_turn == 1, board })
    }
}

fn unpack_hand(grid: Grid, played: &[u8]) -> Option<Hand> {
    let mut cards = FACE_DOWN;
    for (card, code) in cards.iter_mut().zip(played) {
        *card = Some(Card::from_code(grid, *code)?);
    }
    Some(Hand { cards, played: played.len() })
}

fn decision_code(decision: Option<Decision>) -> u8 {
    match decision {
        None => 0,
        Some(Decision::Pick) => 1,
        Some(Decision::Seal) => 2,
        Some(Decision::Move) => 3,
        Some(Decision::LastCall) => 4,
        Some(Decision::Answer(Answerable::Turn)) => 5,
        Some(Decision::Answer(Answerable::Pass)) => 6,
        Some(Decision::Answer(Answerable::Veto(_))) => 7,
        Some(Decision::Answer(Answerable::Mine(_))) => 8,
        Some(Decision::Answer(Answerable::Shield(_))) => 9,
    }
}

fn unpack_decision(code: u8, blast: Blast) -> Option<Option<Decision>> {
    Some(match code {
        0 => None,
        1 => Some(Decision::Pick),
        2 => Some(Decision::Seal),
        3 => Some(Decision::Move),
        4 => Some(Decision::LastCall),
        5 => Some(Decision::Answer(Answerable::Turn)),
        6 => Some(Decision::Answer(Answerable::Pass)),
        7 => Some(Decision::Answer(Answerable::Veto(Some(blast).filter(|blast| blast.0 != 0)))),
        8 => Some(Decision::Answer(Answerable::Mine(blast))),
        9 => Some(Decision::Answer(Answerable::Shield(blast))),
        _ => return None,
    })
}
