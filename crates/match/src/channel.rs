//! A match's channel, as every client shows it. The crate `dots-channel` plays in one.

use serde::{Deserialize, Serialize};

use crate::{Action, Error, OfferKind, Result, Stage};

/// Instant play in this round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Channel {
    /// How far it has come.
    pub stage: Stage,
    /// The seats that have given their keys.
    pub opened: [bool; 2],
    /// The board is finished, but the result is not final: both must sign it, or the deadline must pass.
    pub provisional: bool,
    /// Whether the board shown is ahead of the contract's.
    pub ahead: bool,
    /// Whether this client holds a seat's signed turns, and so can play safely.
    pub holds_log: bool,
    /// Why the match has gone on chain, as far as this client knows.
    pub retreat: Option<Retreat>,
    /// A draw that one seat asked for over the relay, and the other has agreed to. It is not shown as an `offer`.
    pub draw: Option<AgreedDraw>,
    /// The squares of an unfinished turn that were shown, and no longer count now that the clock runs.
    pub dropped: u32,
    /// The completed turns that the contract stores.
    pub turns: u32,
    /// What a key signs before the log, once both seats have opened.
    #[serde(skip)]
    pub domain: Option<[u8; 32]>,
    /// By seat, the ed25519 public keys that have been given.
    #[serde(skip)]
    pub keys: [Option<[u8; 32]>; 2],
}

/// `overrun`: the opponent's time for a move ran out. `unopened`: they did not open the channel in time.
/// `unsigned`: they did not sign the finished game. `late`: they took the match on chain with this seat on turn, so
/// its clock now loses the game. `opponent`: they did so at another time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Retreat {
    /// This seat's user asked for it.
    Asked,
    /// No relay could be reached.
    RelayAway,
    /// The opponent's time for a move ran out.
    Overrun,
    /// They did not open the channel in time.
    Unopened,
    /// They did not sign the finished game.
    Unsigned,
    /// They took the match on chain with this seat on turn.
    Late,
    /// They did so at another time.
    Opponent,
}

/// `agreed`: this seat has agreed, and the asker has yet to accept. `unaccepted`: they have not, and play goes on on
/// chain with the clock running. `accepting`: the opponent has agreed to this seat's request, and this client accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum AgreedDraw {
    /// The asker has yet to accept.
    Agreed,
    /// They have not, and play goes on on chain.
    Unaccepted,
    /// This client is accepting.
    Accepting,
}

impl Channel {
    /// A channel that no seat has opened.
    pub fn closed() -> Self {
        Self {
            stage: Stage::Closed,
            opened: [false; 2],
            provisional: false,
            ahead: false,
            holds_log: false,
            retreat: None,
            draw: None,
            dropped: 0,
            turns: 0,
            domain: None,
            keys: [None; 2],
        }
    }
}

impl Action {
    /// Refuses what a client without the signed turns must not do at this stage, unless its user insists. The
    /// contract's board may be stale, so a move on it could fork the game, and a running clock could forfeit it.
    pub fn require_no_signed_turns(&self, stage: Stage) -> Result<()> {
        let is_risky = match self {
            Self::Play(_) => stage.takes_signatures(),
            Self::Offer(OfferKind::Draw) => stage == Stage::Open,
            _ => false,
        };
        let warning = "This match is played with turns signed off chain, and they are not here, so this board \
                       may be out of date. Go on where you began it.";
        if is_risky { Err(Error::bad_input(warning)) } else { Ok(()) }
    }
}
