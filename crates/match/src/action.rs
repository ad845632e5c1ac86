//! What a player can do, and the calls that do it on chain.

use crate::prelude::*;
use crate::{Argument, Call, Error, Game, Move, Offer, OfferKind, Result, Seat, Sleeve};

/// What a player does, in a local match or on chain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Moves of one turn.
    Play(Vec<Move>),
    /// Gives up the match.
    Resign,
    /// Ends a match whose deadline has passed.
    ClaimTimeout,
    /// Proposes a draw, a takeback or a rematch.
    Offer(OfferKind),
    /// It names the kind, since the opponent can swap one offer for another at any moment.
    Accept(OfferKind),
    /// Turns down the opponent's offer.
    Decline,
    /// Asks to empty the board, in a game that allows it.
    Reset,
    /// Lets another address move for the player.
    SetDelegate {
        /// That address.
        address: String,
        /// The last Unix second at which it may.
        expires_at: u64,
    },
    /// Stops the delegate from moving.
    RevokeDelegate,
}

impl Action {
    /// What `seat` means by this while `standing` is on offer. To offer the draw or the rematch that the
    /// opponent offers is to accept it. Two takebacks undo different moves, so they stay offers.
    pub fn answering(self, seat: Seat, standing: Option<Offer>) -> Self {
        match self {
            Self::Offer(kind @ (OfferKind::Draw | OfferKind::Rematch))
                if standing == Some(Offer { by: seat.other(), kind }) =>
            {
                Self::Accept(kind)
            }
            other => other,
        }
    }

    /// One call, but for a run of moves too long for one. The contract refuses a move or an acceptance in
    /// any position but that of `revision`, which each move raises by one.
    pub fn calls(&self, game: &Game, signer: &str, revision: u32) -> Result<Vec<Call>> {
        self.calls_with(game, signer, revision, None)
    }

    /// The same, for moves that seal or play cards.
    pub fn calls_with(
        &self,
        game: &Game,
        signer: &str,
        revision: u32,
        mut sleeve: Option<Sleeve>,
    ) -> Result<Vec<Call>> {
        let by_player = |function| Call::new(function).with("player", Argument::address(signer));
        let guarded = |call: Call, moves_before: usize| {
            call.with("revision", Argument::U32(revision.saturating_add(moves_before as u32)))
        };
        Ok(vec![match self {
            Self::Play(moves) => {
                let (contract, most) = (&game.contract, game.contract.moves_per_call);
                let mut call = |run| {
                    (contract.with_moves)(
                        Call::new(contract.play),
                        Argument::address(signer),
                        run,
                        &mut sleeve,
                    )
                };
                let runs = moves.chunks(most).enumerate();
                return runs.map(|(index, run)| Ok(guarded(call(run)?, index * most))).collect();
            }
            Self::Resign => by_player("resign"),
            Self::ClaimTimeout => Call::new("claim_timeout"),
            Self::Offer(kind) => by_player("offer").with("kind", Argument::case(kind)),
            Self::Accept(kind) => guarded(by_player("accept").with("kind", Argument::case(kind)), 0),
            Self::Decline => by_player("decline"),
            Self::Reset => by_player(reset_function(game)?),
            Self::SetDelegate { address, expires_at } => by_player("set_delegate")
                .with("delegate", Argument::address(address))
                .with("expires_at", Argument::U64(*expires_at)),
            Self::RevokeDelegate => by_player("revoke_delegate"),
        }])
    }
}

pub(crate) fn reset_function(game: &Game) -> Result<&'static str> {
    game.contract.reset.ok_or_else(|| Error::bad_input(format!("{} has no reset.", game.title)))
}
