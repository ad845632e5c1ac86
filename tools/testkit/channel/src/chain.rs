//! A match's contract, and the calls that anyone can build for it.
//!
//! An address is one of [`PLAYERS`], or else the hex of the ed25519 key whose account it is.

use dots_channel::Site;
use dots_match::{Argument, Board, Call, Seat, State};

use crate::pen::Signature;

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
