//! The built program, with no Stellar CLI in reach or a stand-in for it. What needs a network is in tests/plugin.

mod arguments;
mod files;
mod local_play;
mod moves;
mod secrets;
mod solve;
mod support;
mod values;
