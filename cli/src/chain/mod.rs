//! A match on chain: reading it, and acting in it.

mod action;
mod follow;
mod state;

use std::cell::{Cell, OnceCell};

use clap::Args;
use dots_table_rules::Seat;

pub use action::Action;
pub use follow::{Follower, Poll};

use crate::error::{Error, Result};
use crate::output;
use crate::snapshot::Snapshot;
use crate::stellar::{Call, Clock, Contract, Identity, Stellar};
use crate::view::{self, Names};

/// A match named on the command line.
#[derive(Args)]
pub struct Target {
    /// The match's contract address, or its alias
    #[arg(value_name = "MATCH")]
    id: String,
    #[command(flatten)]
    pub stellar: Stellar,
}

impl Target {
    pub fn open(&self) -> Result<Match> {
        Match::open(&self.stellar, &self.id)
    }
}

pub struct Match {
    stellar: Stellar,
    contract: Contract,
    clock: Clock,
    names: OnceCell<Names>,
    /// The match is known to have come this far. One RPC address can be several servers, some of them behind.
    least_revision: Cell<u32>,
}

impl Match {
    pub fn open(stellar: &Stellar, id: &str) -> Result<Self> {
        Ok(Self {
            stellar: stellar.clone(),
            contract: Contract::new(stellar, id)?.confined(),
            clock: Clock::new(stellar),
            names: OnceCell::new(),
            least_revision: Cell::new(0),
        })
    }

    /// One call gives every move, so nothing is paged and the snapshot is of a single ledger.
    pub fn read(&self) -> Result<Snapshot> {
        let state: state::State = self.contract.read(&Call::new("get_state"), "a match")?;
        let snapshot =
            state.into_snapshot().ok_or(Error::failed("That contract's state is not a legal match."))?;
        if snapshot.revision() < self.least_revision.get() {
            return Err(Error::Network("The RPC server is behind the network.".to_owned()));
        }
        self.least_revision.set(snapshot.revision());
        Ok(snapshot)
    }

    /// Acts on the position in `seen`. Should that have changed, the contract refuses moves and acceptances.
    pub fn act(&self, action: &Action, seen: &Snapshot, signer: &Identity) -> Result<()> {
        for call in action.calls(seen, &signer.address) {
            self.contract.send(&call, signer)?;
        }
        if let Action::Play(moves) = action {
            self.least_revision.set(seen.revision().saturating_add(moves.len() as u32));
        }
        Ok(())
    }

    /// The ledger's time.
    pub fn now(&self) -> u64 {
        self.clock.now()
    }

    /// The ledger's time, if anything in the snapshot depends on it.
    pub fn now_for(&self, snapshot: &Snapshot) -> Option<u64> {
        let table = snapshot.table.as_ref()?;
        (table.deadline.is_some() || table.delegates.iter().any(Option::is_some)).then(|| self.now())
    }

    /// The players by the names of the user's identities, and otherwise by address.
    pub fn names(&self, snapshot: &Snapshot) -> &Names {
        self.names.get_or_init(|| {
            let plain = Names::of(snapshot);
            let Some([one, two]) = &snapshot.players else { return plain };
            let known = self.stellar.names_of([one.as_str(), two]);
            Names::new(Seat::BOTH.map(|seat| known[seat.index()].as_deref().unwrap_or(plain.get(seat))))
        })
    }

    /// As a board, or as a line of JSON.
    pub fn print(&self, snapshot: &Snapshot, json: bool) -> Result<()> {
        let now = self.now_for(snapshot);
        if json {
            output::json(&view::json::state(snapshot, now)?)
        } else {
            output::line(view::draw(snapshot, self.names(snapshot), now))
        }
    }
}

/// The seat that `identity` plays, in person or as a delegate. With `player`, it must be that one's.
pub fn seat_of(snapshot: &Snapshot, identity: &Identity, player: Option<&str>) -> Result<Seat> {
    let sits = |seat: Seat, address: &str| {
        snapshot.players.as_ref().is_some_and(|players| players[seat.index()] == address)
    };
    let is_delegate = |seat: Seat| {
        let delegate = snapshot.table.as_ref().and_then(|table| table.delegates[seat.index()].as_ref());
        delegate.is_some_and(|delegate| delegate.address == identity.address)
    };
    let mut seats = Seat::BOTH.into_iter().filter(|seat| {
        (sits(*seat, &identity.address) || is_delegate(*seat))
            && player.is_none_or(|player| sits(*seat, player))
    });
    match (seats.next(), seats.next()) {
        (Some(seat), None) => Ok(seat),
        (None, _) => Err(dots_table_rules::Refusal::NotAPlayer.into()),
        _ => Err(Error::failed("Both players name this delegate. Say whose seat it plays with --for.")),
    }
}
