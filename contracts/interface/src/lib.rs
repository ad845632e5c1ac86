//! What a caller needs to talk to the contracts: their types, errors, events and clients.
//!
//! Depend on this crate rather than on a contract's, whose exported functions would be linked into yours.
//!
//! Each module is the crate in `contracts/NAME/interface`. Our contracts depend on those and never on this one, so a new
//! game changes no other contract's bytes.
#![no_std]

#[doc(inline)]
pub use {
    arena_interface as arena, chain_link_interface as chain_link, connect_four_interface as connect_four,
    dots_game_interface as dots, dots_table_interface as table, wild_dots_interface as wild_dots,
};
