//! What a player can do, and the calls that do it on chain.

use crate::prelude::*;
use crate::{Argument, Board, Call, Error, GameInfo, Move, Offer, OfferKind, Result, Seat, Terms};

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
}

impl Board {
    /// The calls that carry an action out: one, but for a run of moves too long for one. The contract refuses a
    /// move or an acceptance in any position but that of `revision`, which each move raises by one.
    ///
    /// A move that makes or shows a secret needs a board that was [opened](crate::State::opened) as its seat.
    pub fn calls(&self, action: &Action, signer: &str, revision: u32) -> Result<Vec<Call>> {
        let by_player = |function| Call::new(function).with("player", Argument::address(signer));
        let guarded = |call: Call, moves_before: usize| {
            call.with("revision", Argument::U32(revision.saturating_add(moves_before as u32)))
        };
        Ok(vec![match action {
            Action::Play(moves) => {
                let contract = &self.game().contract;
                let most = contract.moves_per_call;
                // A secret keeps track of what earlier calls of the run have shown.
                let mut rules = self.rules.clone();
                let mut call =
                    |run| rules.with_moves(Call::new(contract.play), Argument::address(signer), run);
                let runs = moves.chunks(most).enumerate();
                return runs.map(|(index, run)| Ok(guarded(call(run)?, index * most))).collect();
            }
            Action::Resign => by_player("resign"),
            Action::ClaimTimeout => Call::new("claim_timeout"),
            Action::Offer(kind) => by_player("offer").with("kind", Argument::case(kind)),
            Action::Accept(kind) => guarded(by_player("accept").with("kind", Argument::case(kind)), 0),
            Action::Decline => by_player("decline"),
            Action::Reset => by_player(reset_function(self.game())?),
            Action::SetDelegate { address, expires_at } => by_player("set_delegate")
                .with("delegate", Argument::address(address))
                .with("expires_at", Argument::U64(*expires_at)),
            Action::RevokeDelegate => by_player("revoke_delegate"),
        }])
    }
}

impl Call {
    /// Creates a match on an empty `board`, which the first of `players` starts.
    pub fn constructor(board: &Board, players: [&str; 2], match_id: &str, terms: Terms) -> Self {
        let call = board.rules.constructor(players.map(Argument::address), match_id);
        call.with("move_seconds", terms.move_seconds().map_or(Argument::Void, Argument::U32))
            .with("ranked", Argument::Bool(terms.ranked()))
    }
}

pub(crate) fn reset_function(game: &GameInfo) -> Result<&'static str> {
    game.contract.reset.ok_or_else(|| Error::bad_input(format!("{} has no reset.", game.title)))
}
