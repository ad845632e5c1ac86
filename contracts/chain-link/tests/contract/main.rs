//! The Chain Link contract, through the client that other contracts use.

mod daily;
mod embedding;
mod malformed;
mod runs;
mod stored;
mod walk;
mod wasm;
