//! What the bots' tests and their benchmark share.

pub mod games;
pub mod plain;
