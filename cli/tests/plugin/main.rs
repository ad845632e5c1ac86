//! The built program, with no Stellar CLI in reach. What needs a network is in tests/plugin.

mod arguments;
mod files;
mod local_play;
mod solve;
mod support;
