//! Where a session's match is kept.

use dots_table_rules::{Ending, OfferKind, Refusal, Seat};

use crate::chain::{Action, Follower, Match};
use crate::error::{Error, Result};
use crate::snapshot::Snapshot;
use crate::stellar::Identity;
use crate::view::{self, Names};

pub enum Venue {
    /// In the session's own snapshot, and nowhere else.
    Local,
    Chain {
        remote: Box<Match>,
        signers: [Option<Identity>; 2],
        follower: Follower,
    },
}

impl Venue {
    /// The match as it stands now.
    pub fn refresh(&mut self, seen: &Snapshot) -> Result<Snapshot> {
        match self {
            Self::Local => Ok(seen.clone()),
            Self::Chain { remote, follower, .. } => follower.read(remote, seen),
        }
    }

    /// Gives the match afterwards.
    pub fn act(&mut self, seat: Seat, action: &Action, seen: &Snapshot) -> Result<Snapshot> {
        let Self::Chain { remote, signers, .. } = self else { return act_locally(seat, action, seen) };
        remote.act(action, seen, signers[seat.index()].as_ref().ok_or(Refusal::NotAPlayer)?)?;
        self.refresh(seen)
    }

    /// Waits before another try, or passes the trouble on when that is no use.
    pub fn tolerate(&mut self, trouble: Error) -> Result<()> {
        let Self::Chain { follower, .. } = self else { return Err(trouble) };
        follower.tolerate(trouble)?;
        follower.pause();
        Ok(())
    }

    pub fn names(&self, snapshot: &Snapshot) -> Names {
        match self {
            Self::Local => Names::of(snapshot),
            Self::Chain { remote, .. } => remote.names(snapshot).clone(),
        }
    }

    pub fn draw(&self, snapshot: &Snapshot) -> String {
        let now = match self {
            Self::Local => None,
            Self::Chain { remote, .. } => remote.now_for(snapshot),
        };
        view::draw(snapshot, &self.names(snapshot), now)
    }
}

/// Nobody else has to agree to a takeback here.
fn act_locally(seat: Seat, action: &Action, seen: &Snapshot) -> Result<Snapshot> {
    match action {
        Action::Play(moves) => seen.after(moves),
        Action::Resign => {
            Ok(Snapshot { ending: Some(Ending::Resignation { winner: seat.other() }), ..seen.clone() })
        }
        Action::Offer(OfferKind::Takeback) if seen.game.standing().has_moved(seat) => {
            Ok(seen.with_game(seen.game.taken_back(seat)?))
        }
        Action::Offer(OfferKind::Takeback) => Err(Refusal::NothingToTakeBack.into()),
        _ => Err(Error::failed("That is for a match on chain.")),
    }
}
