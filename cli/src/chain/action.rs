//! What a player can do, and the calls that do it.

use dots_table_rules::OfferKind;
use serde_json::Value;

use crate::game::{Kind, Move};
use crate::snapshot::Snapshot;
use crate::stellar::Call;

/// The most that the contract's `play_turn` takes.
const MAX_TURN_EDGES: usize = 64;

pub enum Action {
    /// Moves of one turn.
    Play(Vec<Move>),
    Resign,
    Claim,
    Offer(OfferKind),
    /// It names the kind, since the opponent can swap one offer for another at any moment.
    Accept(OfferKind),
    Decline,
    SetDelegate {
        address: String,
        expires_at: u64,
    },
    RevokeDelegate,
}

impl Action {
    /// One call, but for a run of captures too long for one.
    pub(super) fn calls(&self, seen: &Snapshot, signer: &str) -> Vec<Call> {
        let revision = seen.revision();
        let by_player = |function| Call::new(function).with("player", signer);
        vec![match self {
            Self::Play(moves) => return move_calls(seen.game.kind(), moves, signer, revision),
            Self::Resign => by_player("resign"),
            Self::Claim => Call::new("claim_timeout"),
            Self::Offer(kind) => by_player("offer").with("kind", format_args!("{kind:?}")),
            Self::Accept(kind) => {
                by_player("accept").with("kind", format_args!("{kind:?}")).with("revision", revision)
            }
            Self::Decline => by_player("decline"),
            Self::SetDelegate { address, expires_at } => {
                by_player("set_delegate").with("delegate", address).with("expires_at", expires_at)
            }
            Self::RevokeDelegate => by_player("revoke_delegate"),
        }]
    }
}

/// Each call names the revision that it was chosen for. Every move raises that by one.
fn move_calls(kind: Kind, moves: &[Move], signer: &str, revision: u32) -> Vec<Call> {
    let most = if kind == Kind::Dots { MAX_TURN_EDGES } else { 1 };
    let calls = moves.chunks(most).map(|run| match kind {
        Kind::Dots => {
            let edges: Value = run.iter().map(|edge| edge.to_json()).collect();
            Call::new("play_turn").with("submitter", signer).with("edges", edges)
        }
        Kind::ConnectFour => Call::new("drop_piece").with("player", signer).with("column", run[0].to_json()),
    });
    let revisions = (u64::from(revision)..).step_by(most);
    calls.zip(revisions).map(|(call, revision)| call.with("revision", revision)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_one_call_up_to_the_contracts_limit() {
        let edge = Move::Edge((0, 0), (1, 0));
        let call = |count: usize, revision: u32| {
            let edges = Value::from(vec![edge.to_json(); count]);
            Call::new("play_turn").with("submitter", "G").with("edges", edges).with("revision", revision)
        };
        assert_eq!(move_calls(Kind::Dots, &[edge; 64], "G", 7), [call(64, 7)]);
        assert_eq!(move_calls(Kind::Dots, &[edge; 129], "G", 7), [call(64, 7), call(64, 71), call(1, 135)]);
    }
}
