//! What the devnet's tests and its fuzz target share.
//!
//! It must not depend on `dots-testkit`, which would build the devnet's host with the SDK's test features.

pub mod client;
pub mod sample;
pub mod trial;
