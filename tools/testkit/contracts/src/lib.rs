//! A fixture for each contract, and a random walk over its calls that checks what must always hold.
//! The contracts' tests seed the walks, and the fuzzer steers them.

pub mod arena;
pub mod chain_link;
pub mod table;
