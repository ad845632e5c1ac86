//! dots-match and the move-log file, for the npm client in `web/client`. A Wasm that links this crate exports it all.
//!
//! Nothing here may ask a bot or a solver, or a page's first download would hold them.
#![no_std]

extern crate alloc;

mod board;
mod chain;
mod file;
mod money;
mod table;

use dots_web_glue::{failure, request};
