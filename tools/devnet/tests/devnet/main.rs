//! What needs no Stellar client: bad requests and state files. tests/devnet drives the CLI and the JS SDK.

mod driven;
mod mutations;
mod requests;
mod state_file;
