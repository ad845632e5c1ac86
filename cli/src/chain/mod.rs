//! A match on chain: reading it, and acting in it.

mod act;
mod cards;
mod channel;
mod follow;
mod round;

use std::cell::{Cell, OnceCell, RefCell};

use clap::Args;
use dots_match::{Refusal, Seat, State};

pub use act::in_words;
pub use channel::{Insist, Snapshot, warn_if_stale};
pub use follow::{Follower, Poll};
use round::Pooling;

use crate::contract::{Contract, Kind};
use crate::error::{Error, Result};
use crate::output;
use crate::rpc::Trouble;
use crate::stellar::{Identity, Stellar, StellarOptions};
use crate::view::{self, Names};

/// The last ledger's time can be five seconds old, and a move takes as long again to think of and to land.
pub const LEAST_MARGIN_SECONDS: u32 = 15;

/// A match named on the command line.
#[derive(Args)]
pub struct Target {
    /// The match's contract address, its alias, or the web app's link to it
    #[arg(value_name = "MATCH")]
    id: String,
    /// In a pooled match, the live game that is meant [default: the one that it holds now]
    #[arg(long)]
    round: Option<u32>,
    #[command(flatten)]
    pub stellar: StellarOptions,
}

impl Target {
    pub fn open<'a>(&self, stellar: &'a Stellar) -> Result<Match<'a>> {
        Ok(Match { round: Cell::new(self.round), ..Match::open(stellar, &self.id)? })
    }
}

pub struct Match<'a> {
    stellar: &'a Stellar,
    contract: Contract<'a>,
    names: OnceCell<Names>,
    /// The match is known to have come this far. One RPC address can be several servers, some of them behind.
    least_revision: Cell<u32>,
    pooling: RefCell<Pooling>,
    /// Of a pooled match: the only one that is shown or acted in.
    round: Cell<Option<u32>>,
}

impl<'a> Match<'a> {
    pub fn open(stellar: &'a Stellar, id: &str) -> Result<Self> {
        Ok(Self {
            stellar,
            contract: Contract::new(stellar, id)?.expecting(Kind::Match),
            names: OnceCell::new(),
            least_revision: Cell::new(0),
            pooling: RefCell::default(),
            round: Cell::new(None),
        })
    }

    /// One call gives every move, so nothing is paged and the state is of a single ledger.
    pub fn read(&self) -> Result<State> {
        let state =
            Snapshot::read(&self.contract).map_err(|trouble| self.stellar.rpc.unless_reset(trouble))?.1;
        if state.revision() < self.least_revision.get() {
            return Err(Trouble::Behind.into());
        }
        self.require_round(&state)?;
        self.least_revision.set(state.revision());
        Ok(state)
    }

    pub fn address(&self) -> String {
        self.contract.address.to_string()
    }

    /// The ledger's time.
    pub fn now(&self) -> u64 {
        self.stellar.rpc.now()
    }

    /// The ledger's time, if anything in the state depends on it.
    pub fn now_for(&self, state: &State) -> Option<u64> {
        let ruling = state.ruling.as_ref()?;
        (ruling.deadline.is_some() || ruling.delegates.iter().any(Option::is_some)).then(|| self.now())
    }

    /// The players by the names of the user's identities, and otherwise by address.
    pub fn names(&self, state: &State) -> &Names {
        self.names_within(state, usize::MAX)
    }

    /// Settles the names without taking this command past `most_runs` of the CLI.
    pub fn names_within(&self, state: &State, most_runs: usize) -> &Names {
        self.names.get_or_init(|| {
            let plain = Names::of(state);
            let Some([one, two]) = &state.players else { return plain };
            let known = self.stellar.names_of([one.as_str(), two], most_runs);
            Names::new(Seat::BOTH.map(|seat| known[seat.index()].as_deref().unwrap_or(plain.get(seat))))
        })
    }

    /// As a board, or as a line of JSON.
    pub fn print(&self, state: &State, json: bool) -> Result<()> {
        if !json {
            return output::line(self.draw(state));
        }
        let mut fields = view::json::state(state, self.now_for(state))?;
        if let Some(seating) = self.seating() {
            fields["seating"] = serde_json::json!(seating);
        }
        output::json(&fields)
    }

    pub fn draw(&self, state: &State) -> String {
        view::draw_seated(state, self.names(state), self.now_for(state), self.seating().as_ref())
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
