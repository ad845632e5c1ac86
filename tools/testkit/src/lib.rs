//! What the contracts' tests and benchmarks share: a host set up like mainnet, accounts with real
//! keys, the built Wasm, costs, and the test vectors.
//!
//! It alone turns on the SDK's test features, so that the SDK is compiled with one set of them.
//! The crates in the folders beside it hold what only some tests need.

mod account;
mod constructor;
mod cost;
mod host;
mod ledger;

pub use account::{Account, assert_signed, invocation, signers, use_as_source};
pub use constructor::constructor_refusal;
pub use cost::Cost;
pub use host::{
    Build, DAY_SECONDS, MIN_PERSISTENT_LEDGERS, START_TIME, advance, instance_entry, instance_entry_bytes,
    ledger_entries, mainnet_env, wasm,
};
pub use ledger::{SavedLedger, preload_like};
pub use {dots_vectors as vectors, fastrand};
