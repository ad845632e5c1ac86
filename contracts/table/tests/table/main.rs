//! The table as each game exposes it. Every test here runs against both contracts.

mod channel;
mod channel_races;
mod clock;
mod delegate;
mod errors;
mod lifetime;
mod offer;
mod pool;
mod samples;
mod signatures;
mod state_machine;
mod testutils;
