//! Meters the built contracts on the Soroban host. Metering is deterministic, so the same figures
//! serve `make bench` and the tests that bound them.

pub mod arena;
pub mod chain_link;
pub mod channel;
pub mod games;
pub mod live;
pub mod report;
pub mod wild_dots;
