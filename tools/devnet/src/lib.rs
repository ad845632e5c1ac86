//! A local Stellar network in one process.
//!
//! Contracts run on the real `soroban-env-host`, and are simulated by `soroban-simulation`. This crate adds
//! what stellar-core and stellar-rpc do around them. Imports point one way:
//!
//! ```text
//! server -> http, network -> rpc, friendbot -> node -> congestion -> transaction -> operation -> ledger -> settings
//!           http -> relay -> relay_limits
//! driven -> network
//! ```

#![allow(clippy::result_large_err, reason = "a refusal holds the same XDR result as a success does")]

mod codec;
mod congestion;
mod cost_model;
mod driven;
mod friendbot;
mod http;
mod ledger;
mod network;
mod node;
mod operation;
mod refusal;
mod relay;
mod relay_limits;
mod rpc;
mod server;
mod settings;
mod simulation;
mod transaction;

pub use crate::driven::drive;
pub use crate::network::Network;
pub use crate::server::{DEFAULT_PORT, Devnet, Options};
pub use crate::settings::{Lifetimes, PASSPHRASE, RENT_RATES, Terms};
