//! The referee as fixed-size bytes. Integers are little-endian.
//!
//! ```text
//!  0      format version: 4 in a pooled match, 3 while a seat has a channel's key, and otherwise 1
//!  1      1 if ranked
//!  2      ending: 0 none, else 1 + its place in ENDINGS
//!  3      offer: 0 none, else 1 + 2 * kind + seat
//!  4      reset request: 0 none, else 1 + seat, plus 2 if made after the deadline
//!  5      bit n: seat n has a delegate
//!  6..12  series: wins of seat 0, wins of seat 1, draws (u16 each)
//! 12..16  move seconds, 0 without a clock
//! 16..20  revision
//! 20..28  time at which the clock last restarted
//! 28..69  seat 0's delegate: key (33), expiry (8); zeros without one
//! 69..110 seat 1's delegate
//! ```
//!
//! Version 3 has the same length, since a channel's key needs no expiry:
//!
//! ```text
//!  5      bit 2 + n: seat n's delegate is a channel's key; from bit 4: the stage's place in STAGES
//! 61..69  in place of the expiry of seat 0's key: the revision at which the channel opened, and
//!         the stored log's turns (u32 each; zeros until it has opened)
//! 102..110 in place of the expiry of seat 1's key: the seconds from the clock's last restart to the end of
//!         the answer window, each seat's captures that restarted it, and a zero (u16 each; zeros until `OnChain`)
//! ```
//!
//! Version 4 is laid out as version 3, and is always ranked.
//!
//! Version 2 is version 3 with nothing in the last eight bytes. It is read as a channel whose window has passed.

use crate::referee::channel::Channel;
use crate::referee::offer::ResetRequest;
use crate::{
    ANSWER_SECONDS, Delegate, Ending, Finish, NO_EXPIRY, Offer, OfferKind, Referee, Seat, Series, Stage,
    Terms,
};

const POOLED_VERSION: u8 = 4;
const CHANNEL_AT: usize = 61;
const CLOCK_AT: usize = 102;
/// Each with the seat that waits, and the keys that it needs.
const STAGES: [(Stage, Option<Seat>, u8); 5] = [
    (Stage::Closed, None, 0b00),
    (Stage::Waiting, Some(Seat::Zero), 0b01),
    (Stage::Waiting, Some(Seat::One), 0b10),
    (Stage::Open, None, 0b11),
    (Stage::OnChain, None, 0b11),
];
const DELEGATES_AT: [usize; 2] = [28, 69];
const KINDS: [OfferKind; 3] = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch];
const ENDINGS: [Ending; 9] = [
    Ending::Played(Finish::Won(Seat::Zero)),
    Ending::Played(Finish::Won(Seat::One)),
    Ending::Resignation { winner: Seat::Zero },
    Ending::Resignation { winner: Seat::One },
    Ending::Timeout { winner: Seat::Zero },
    Ending::Timeout { winner: Seat::One },
    Ending::Played(Finish::Drawn),
    Ending::AgreedDraw,
    Ending::Aborted,
];

type Packed = [u8; Referee::PACKED_LEN];

impl Referee {
    /// The bytes of every packed referee.
    pub const PACKED_LEN: usize = 110;

    /// The bytes that a contract stores.
    pub fn pack(&self) -> [u8; Self::PACKED_LEN] {
        let mut bytes = [0; Self::PACKED_LEN];
        bytes[0] = if self.pooled { POOLED_VERSION } else { version(self.channel.lent) };
        bytes[1] = self.terms.ranked().into();
        bytes[2] = self.ending.map_or(0, ending_code);
        bytes[3] = self.offer.map_or(0, |offer| 1 + 2 * offer.kind as u8 + offer.by as u8);
        bytes[4] = self.reset.map_or(0, |request| 1 + 2 * u8::from(request.overdue) + request.by as u8);
        put(&mut bytes, 6, self.series.wins[0].to_le_bytes());
        put(&mut bytes, 8, self.series.wins[1].to_le_bytes());
        put(&mut bytes, 10, self.series.draws.to_le_bytes());
        put(&mut bytes, 12, self.terms.move_seconds().unwrap_or(0).to_le_bytes());
        put(&mut bytes, 16, self.revision.to_le_bytes());
        put(&mut bytes, 20, self.changed_at.to_le_bytes());
        for (seat, at) in DELEGATES_AT.into_iter().enumerate() {
            if let Some(delegate) = &self.delegates[seat] {
                bytes[5] |= 1 << seat;
                put(&mut bytes, at, delegate.key);
                put(&mut bytes, at + 33, delegate.expires_at.to_le_bytes());
            }
        }
        pack_channel(&self.channel, &mut bytes);
        bytes
    }

    /// None for another version, or for a field out of its range.
    pub fn unpack(bytes: &[u8; Self::PACKED_LEN]) -> Option<Self> {
        let [version, ranked, ending, offer, reset, delegated, ..] = *bytes;
        let channel = unpack_channel(bytes)?;
        let pooled = version == POOLED_VERSION;
        if ranked > 1 || (pooled && ranked == 0) || ending > 9 || offer > 6 || reset > 4 {
            return None;
        }
        let seat = |code: usize| Seat::BOTH[code % 2];
        let present = |code: u8| usize::from(code).checked_sub(1);
        let count = |at: usize| u16::from_le_bytes(take(bytes, at));
        let delegate = |seat: usize| {
            let (at, is_lent) = (DELEGATES_AT[seat], channel.lent >> seat & 1 == 1);
            (delegated >> seat & 1 == 1).then(|| Delegate {
                key: take(bytes, at),
                expires_at: if is_lent { NO_EXPIRY } else { u64::from_le_bytes(take(bytes, at + 33)) },
            })
        };
        let move_seconds = Some(u32::from_le_bytes(take(bytes, 12))).filter(|seconds| *seconds != 0);
        Some(Self {
            terms: Terms::new(move_seconds, ranked == 1).ok()?,
            changed_at: u64::from_le_bytes(take(bytes, 20)),
            revision: u32::from_le_bytes(take(bytes, 16)),
            ending: present(ending).map(|code| ENDINGS[code]),
            offer: present(offer).map(|code| Offer { by: seat(code), kind: KINDS[code / 2] }),
            reset: present(reset).map(|code| ResetRequest { by: seat(code), overdue: code >= 2 }),
            series: Series { wins: [count(6), count(8)], draws: count(10) },
            delegates: [delegate(0), delegate(1)],
            channel,
            pooled,
        })
    }
}

fn version(lent: u8) -> u8 {
    if lent == 0 { 1 } else { 3 }
}

fn pack_channel(channel: &Channel, bytes: &mut Packed) {
    let stage = match channel.stage {
        Stage::Closed => 0,
        Stage::Waiting => 1 + channel.opener.map_or(0, |seat| seat as u8),
        Stage::Open => 3,
        Stage::OnChain => 4,
    };
    bytes[5] += (channel.lent << 2) + (stage << 4);
    if channel.lent & 1 == 1 {
        put(bytes, CHANNEL_AT, channel.opened_at.to_le_bytes());
        put(bytes, CHANNEL_AT + 4, channel.turns.to_le_bytes());
    }
    if channel.lent & 2 == 2 {
        put(bytes, CLOCK_AT, channel.window_seconds.to_le_bytes());
        put(bytes, CLOCK_AT + 2, channel.captures[0].to_le_bytes());
        put(bytes, CLOCK_AT + 4, u32::from(channel.captures[1]).to_le_bytes());
    }
}

fn unpack_channel(bytes: &Packed) -> Option<Channel> {
    let (delegated, lent) = (bytes[5] & 3, bytes[5] >> 2 & 3);
    let (stage, opener, needed) = *STAGES.get(usize::from(bytes[5] >> 4))?;
    let count = |at: usize| if stage.takes_signatures() { u32::from_le_bytes(take(bytes, at)) } else { 0 };
    let (opened_at, turns) = (count(CHANNEL_AT), count(CHANNEL_AT + 4));
    let is_version_2 = bytes[0] == 2 && lent != 0;
    let has_clock = stage == Stage::OnChain && !is_version_2;
    let timing = |at: usize| if has_clock { u16::from_le_bytes(take(bytes, CLOCK_AT + at)) } else { 0 };
    let (window_seconds, captures) = (timing(0), [timing(2), timing(4)]);
    let is_known = bytes[0] == version(lent) || is_version_2 || bytes[0] == POOLED_VERSION;
    let is_sound = is_known && lent & !delegated == 0 && needed & !lent == 0;
    let is_in_range = turns <= u16::MAX.into() && u32::from(window_seconds) <= ANSWER_SECONDS;
    (is_sound && is_in_range).then_some(Channel {
        stage,
        lent,
        opener,
        opened_at,
        turns,
        window_seconds,
        captures,
    })
}

fn ending_code(ending: Ending) -> u8 {
    match ending {
        Ending::Played(Finish::Won(winner)) => 1 + winner as u8,
        Ending::Resignation { winner } => 3 + winner as u8,
        Ending::Timeout { winner } => 5 + winner as u8,
        Ending::Played(Finish::Drawn) => 7,
        Ending::AgreedDraw => 8,
        Ending::Aborted => 9,
    }
}

// Inlined, these become plain loads and stores instead of metered copying loops.
#[inline(always)]
fn put<const N: usize>(bytes: &mut Packed, at: usize, value: [u8; N]) {
    if let Some(field) = bytes[at..].first_chunk_mut() {
        *field = value;
    }
}

#[inline(always)]
fn take<const N: usize>(bytes: &Packed, at: usize) -> [u8; N] {
    bytes[at..].first_chunk().copied().unwrap_or([0; N])
}
