//! A match's contract, and the calls that anyone can build for it.
//!
//! An address is one of [`PLAYERS`], or else the hex of the ed25519 key whose account it is.

use dots_channel::Site;
use dots_match::{Argument, Board, Call, Seat, State};

use crate::pen::{Note, Signature};

pub const PLAYERS: [&str; 2] = ["one", "two"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// By the contract's error number.
    Refused(u32),
    /// The host has found a wrong signature.
    Trapped,
}

pub trait Chain {
    /// Applies a call that its first address has authorised.
    fn send(&mut self, call: &Call, now: u64) -> Result<(), Failure>;
    /// The match with its channel, as a client reads it.
    fn read(&self, now: u64) -> State;
    /// The ids that its domain is derived from.
    fn site(&self) -> Site;
    /// Whether it takes a late post wherever it takes a late move, which released code does not.
    fn forgives_late_posts(&self) -> bool {
        true
    }
}

pub fn open_channel(seat: Seat, key: [u8; 32]) -> Call {
    by(seat, "open_channel", "player").with("key", Argument::Bytes(key.into()))
}

pub fn start_clock(seat: Seat) -> Call {
    by(seat, "start_clock", "submitter")
}

pub fn post_turns(seat: Seat, board: &Board, last: Signature, previous: Signature) -> Call {
    with_log(by(seat, "post_turns", "submitter"), board, [("last", last), ("previous", previous)])
}

pub fn finish_channel(board: &Board, [one, two]: [Signature; 2]) -> Call {
    with_log(Call::new("finish_channel"), board, [("signature_one", one), ("signature_two", two)])
}

/// The log that a message's sender has signed in it, if any, and the furthest if two.
pub fn signed_in_message(message: &[u8], like: &Board) -> Option<(Board, Signature)> {
    let Note { sender, board, last, previous, endorsement, .. } = Note::of(message, like);
    let line = board.line();
    match (line.last_mover == Some(sender), endorsement) {
        (true, _) => Some((board, last?)),
        (false, Some(endorsement)) => Some((board, endorsement)),
        (false, None) => Some((board.rewound(line.last_turn_at as usize).unwrap(), previous?)),
    }
}

/// The log that `seat` has signed in a call.
pub fn signed_in_call(call: &Call, seat: Seat, like: &Board) -> Option<(Board, Signature)> {
    let board = ["post_turns", "finish_channel"]
        .contains(&call.function)
        .then(|| like.with_log(bytes(call, "log")))??;
    let (line, signature) = (board.line(), |name| bytes(call, name).try_into().unwrap());
    Some(match call.function {
        "finish_channel" => (board, signature(["signature_one", "signature_two"][seat.index()])),
        _ if line.last_mover == Some(seat) => (board, signature("last")),
        _ => (board.rewound(line.last_turn_at as usize).unwrap(), signature("previous")),
    })
}

pub(crate) fn argument<'a>(call: &'a Call, name: &str) -> Option<&'a Argument> {
    call.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
}

pub(crate) fn bytes<'a>(call: &'a Call, name: &str) -> &'a [u8] {
    let Some(Argument::Bytes(bytes)) = argument(call, name) else { panic!("no {name} in {call:?}") };
    bytes
}

fn by(seat: Seat, function: &'static str, name: &'static str) -> Call {
    Call::new(function).with(name, Argument::address(PLAYERS[seat.index()]))
}

fn with_log(call: Call, board: &Board, signatures: [(&'static str, Signature); 2]) -> Call {
    let call = call.with("log", Argument::Bytes(board.packed_log()));
    signatures.into_iter().fold(call, |call, (name, value)| call.with(name, Argument::Bytes(value.into())))
}
