//! Instant play under attack: the real [`dots_channel::Player`] against a random cheat, second by second.
//!
//! [`against_cheat`] plays one seeded match on any [`Chain`]. It gives the [`Path`]s that the match took, or the
//! [`Violation`] that the honest player suffered. [`PureChain`] is the referee without a host, and can take one of
//! the [`Shortcut`]s that the design rules out.

mod absence;
pub mod chain;
mod cheat;
mod client;
pub mod pen;
mod pure;
mod setup;
mod trial;
mod witness;
mod world;

pub use chain::{Chain, Failure};
pub use dots_channel::Site;
pub use pure::{PureChain, SITE, Shortcut};
pub use setup::{ALLOWANCE, START, Setup};
pub use trial::{against_cheat, between_honest, on_pure_chains};
pub use witness::{Path, Tally, Violation, Witness, whole_turns};
pub use world::call_of;
