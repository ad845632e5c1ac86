//! A match on chain: reading it, and acting in it.

mod follow;

use std::cell::{Cell, OnceCell};

use clap::Args;
use dots_match::{Action, Call, Refusal, Seat, State};

pub use follow::{Follower, Poll};

use crate::error::{Error, Result};
use crate::output;
use crate::stellar::{Clock, Contract, Identity, Stellar};
use crate::view::{self, Names};

/// A match named on the command line.
#[derive(Args)]
pub struct Target {
    /// The match's contract address, its alias, or the web app's link to it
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

    /// One call gives every move, so nothing is paged and the state is of a single ledger.
    pub fn read(&self) -> Result<State> {
        let stored = self.contract.read(&Call::new("get_state"), "a match")?;
        let state = State::from_contract(&stored)
            .ok_or(Error::failed("That contract's state is not a legal match."))?;
        if state.revision() < self.least_revision.get() {
            return Err(Error::Network("The RPC server is behind the network.".to_owned()));
        }
        self.least_revision.set(state.revision());
        Ok(state)
    }

    /// Acts on the position in `seen`. Should that have changed, the contract refuses moves and acceptances.
    pub fn act(&self, action: &Action, seen: &State, signer: &Identity) -> Result<()> {
        for call in action.calls(seen.board.game(), &signer.address, seen.revision())? {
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

    /// The ledger's time, if anything in the state depends on it.
    pub fn now_for(&self, state: &State) -> Option<u64> {
        let ruling = state.ruling.as_ref()?;
        (ruling.deadline.is_some() || ruling.delegates.iter().any(Option::is_some)).then(|| self.now())
    }

    /// The players by the names of the user's identities, and otherwise by address.
    pub fn names(&self, state: &State) -> &Names {
        self.names.get_or_init(|| {
            let plain = Names::of(state);
            let Some([one, two]) = &state.players else { return plain };
            let known = self.stellar.names_of([one.as_str(), two]);
            Names::new(Seat::BOTH.map(|seat| known[seat.index()].as_deref().unwrap_or(plain.get(seat))))
        })
    }

    /// As a board, or as a line of JSON.
    pub fn print(&self, state: &State, json: bool) -> Result<()> {
        let now = self.now_for(state);
        if json {
            output::json(&view::json::state(state, now)?)
        } else {
            output::line(view::draw(state, self.names(state), now))
        }
    }
}

/// The seat that `identity` plays, in person or as a delegate. With `player`, it must be that one's.
pub fn seat_of(state: &State, identity: &Identity, player: Option<&str>) -> Result<Seat> {
    let sits = |seat: Seat, address: &str| state.seat_of(address) == Some(seat);
    let is_delegate = |seat: Seat| {
        let delegate = state.ruling.as_ref().and_then(|ruling| ruling.delegates[seat.index()].as_ref());
        delegate.is_some_and(|delegate| delegate.address == identity.address)
    };
    let mut seats = Seat::BOTH.into_iter().filter(|seat| {
        (sits(*seat, &identity.address) || is_delegate(*seat))
            && player.is_none_or(|player| sits(*seat, player))
    });
    match (seats.next(), seats.next()) {
        (Some(seat), None) => Ok(seat),
        (None, _) => Err(Refusal::NotAPlayer.into()),
        _ => Err(Error::failed("Both players name this delegate. Say whose seat it plays with --for.")),
    }
}
