//! What a caller needs to talk to the contracts: their types, errors, events and clients.
//!
//! Depend on this crate rather than on a contract's, whose exported functions would be linked into
//! yours. A `///` comment on a type or an event ships in the Wasm and pays rent; one in `rustdoc!` does not.
#![no_std]

pub mod arena;
pub mod chain_link;
pub mod connect_four;
pub mod dots;
mod game_error;
mod rustdoc;
pub mod table;
