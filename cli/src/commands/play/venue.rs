//! Where a session's match is kept. It gives out a spectator's view, unless it is asked for a seat's.

use dots_match::{Action, LocalMatch, OfferKind, Refusal, Seat, State, Viewer};

use crate::chain::{Follower, Insist, Match};
use crate::error::{Error, Result};
use crate::stellar::Identity;
use crate::view::{self, Names};

pub enum Venue<'a> {
    /// It has no clock, so its time stays at 0.
    Local(Box<LocalMatch>),
    Chain {
        remote: Box<Match<'a>>,
        signers: [Option<Identity>; 2],
        follower: Follower,
        insist: Insist,
    },
}

impl Venue<'_> {
    /// The match as it stands now.
    pub fn refresh(&mut self, seen: &State) -> Result<State> {
        match self {
            Self::Local(_) => Ok(seen.clone()),
            Self::Chain { remote, follower, .. } => follower.read(remote, seen),
        }
    }

    /// Gives the match afterwards.
    pub fn act(&mut self, seat: Seat, action: &Action, seen: &State) -> Result<State> {
        match self {
            Self::Local(local) => {
                local.act(seat, action, None, 0)?;
                // Nobody else has to agree to a takeback here.
                if *action == Action::Offer(OfferKind::Takeback) {
                    local.act(seat.other(), &Action::Accept(OfferKind::Takeback), None, 0)?;
                }
                local_view(local, Viewer::Spectator, seen)
            }
            Self::Chain { remote, signers, follower, insist } => {
                insist.permit(action, seen)?;
                let signer = signers[seat.index()].as_ref().ok_or(Refusal::NotAPlayer)?;
                remote.act_alone(&action.clone().answering(seat, seen.offer()), seen, seat, signer)?;
                follower.read(remote, seen)
            }
        }
    }

    /// The match as `seat` may know it.
    pub fn view(&self, state: &State, seat: Seat) -> Result<State> {
        match self {
            Self::Local(local) => local_view(local, Viewer::Seat(seat), state),
            Self::Chain { remote, .. } => remote.opened(state, &[seat]),
        }
    }

    /// Whether a move may be made at all, before one is chosen or held back.
    pub fn permit_moves(&self, seen: &State) -> Result<()> {
        let Self::Chain { insist, .. } = self else { return Ok(()) };
        insist.permit_moves(seen)
    }

    /// Waits before another try, or passes the trouble on when that is no use.
    pub fn tolerate(&mut self, trouble: Error) -> Result<()> {
        let Self::Chain { follower, .. } = self else { return Err(trouble) };
        follower.tolerate(trouble)?;
        follower.pause();
        Ok(())
    }

    /// Until the deadline, by the ledger's clock.
    pub fn seconds_left(&self, state: &State) -> Option<u64> {
        let Self::Chain { remote, .. } = self else { return None };
        Some(state.deadline()?.saturating_sub(remote.now()))
    }

    pub fn names(&self, state: &State) -> Names {
        match self {
            Self::Local(_) => Names::of(state),
            Self::Chain { remote, .. } => remote.names(state).clone(),
        }
    }

    pub fn draw(&self, state: &State) -> String {
        match self {
            Self::Local(_) => view::draw(state, &self.names(state), None),
            Self::Chain { remote, .. } => remote.draw(state),
        }
    }
}

/// With the players' names from `seen`, since a local match has none.
fn local_view(local: &LocalMatch, viewer: Viewer, seen: &State) -> Result<State> {
    let mut view = local.state(viewer, 0)?;
    view.players.clone_from(&seen.players);
    Ok(view)
}
