//! The transactions that a player, a spectator or a tower asks its shell for.

use alloc::vec::Vec;

use dots_match::{Action, Argument, Board, Call, Ending, Move, OfferKind, Seat, State};
use serde::Serialize;

use crate::keys::Signature;

/// What a [`DueCall`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// To give the seat's key.
    Open,
    /// To move on chain.
    Play,
    /// To store signed turns.
    Post,
    /// To start the stopped clock.
    StartClock,
    /// To end the match with a log that both have signed.
    Finish,
    /// To end a pooled match with a signed resignation.
    Resign,
    /// To end it on time.
    Claim,
    /// To accept the opponent's offer of a draw.
    AcceptDraw,
}

/// One transaction. It is safe to repeat: the contract refuses it once it has applied, or has been overtaken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DueCall {
    kind: Kind,
    board: Board,
    /// The match's revision when this was decided.
    revision: u32,
    /// Whether the sender holds a key that is the seat's delegate.
    has_key: bool,
    /// Whether that key may agree a draw too.
    is_pooled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Open { key: [u8; 32] },
    Play(Vec<Move>),
    Post { board: Board, last: Signature, previous: Signature },
    StartClock,
    Finish { board: Board, by_seat: [Signature; 2] },
    Resign { board: Board, by_seat: [Signature; 2], loser: Seat },
    Claim,
    AcceptDraw,
}

/// Whether `seat` gains by a claim on time. A match that would merely be called off is left to its people.
pub(crate) fn gains_on_time(chain: &State, seat: Seat) -> bool {
    let ending = chain.ending_on_time();
    ending != Ending::Aborted && ending.winner() != Some(seat.other()) && chain.stage().takes_signatures()
}

impl DueCall {
    pub(crate) fn new(kind: Kind, chain: &State, has_key: bool) -> Self {
        Self { kind, board: chain.board.clone(), revision: chain.revision(), has_key, is_pooled: false }
    }

    pub(crate) fn in_pool(self, is_pooled: bool) -> Self {
        Self { is_pooled, ..self }
    }

    /// What it is for.
    pub fn purpose(&self) -> Purpose {
        match self.kind {
            Kind::Open { .. } => Purpose::Open,
            Kind::Play(_) => Purpose::Play,
            Kind::Post { .. } => Purpose::Post,
            Kind::StartClock => Purpose::StartClock,
            Kind::Finish { .. } => Purpose::Finish,
            Kind::Resign { .. } => Purpose::Resign,
            Kind::Claim => Purpose::Claim,
            Kind::AcceptDraw => Purpose::AcceptDraw,
        }
    }

    /// Whether the player must sign it, where otherwise the seat's key may.
    pub fn needs_player(&self) -> bool {
        !self.has_key || (!self.is_pooled && matches!(self.kind, Kind::Open { .. } | Kind::AcceptDraw))
    }

    /// The call, with `signer` as its submitter. Of a long run of moves, it holds the first part.
    pub fn call(&self, signer: &str) -> Option<Call> {
        let signed_by = |function, name| Call::new(function).with(name, Argument::address(signer));
        let bytes = |Signature(signature): &Signature| Argument::Bytes(signature.into());
        let act = |action: Action| self.board.calls(&action, signer, self.revision).ok()?.into_iter().next();
        let ending = |function, board: &Board, [one, two]: &[Signature; 2]| {
            Call::new(function)
                .with("log", Argument::Bytes(board.packed_log()))
                .with("signature_one", bytes(one))
                .with("signature_two", bytes(two))
        };
        match &self.kind {
            Kind::Open { key } => {
                Some(signed_by("open_channel", "player").with("key", Argument::Bytes(key.into())))
            }
            Kind::Play(moves) => act(Action::Play(moves.clone())),
            Kind::Post { board, last, previous } => Some(
                signed_by("post_turns", "submitter")
                    .with("log", Argument::Bytes(board.packed_log()))
                    .with("last", bytes(last))
                    .with("previous", bytes(previous)),
            ),
            Kind::StartClock => Some(signed_by("start_clock", "submitter")),
            Kind::Finish { board, by_seat } => Some(ending("finish_channel", board, by_seat)),
            Kind::Resign { board, by_seat, loser } => {
                Some(ending("resign_channel", board, by_seat).with("seat", Argument::U32(*loser as u32)))
            }
            Kind::Claim => act(Action::ClaimTimeout),
            Kind::AcceptDraw => act(Action::Accept(OfferKind::Draw)),
        }
    }
}
