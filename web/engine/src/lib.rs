//! dots-match and the move-log file, for the npm client in `web/client`.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod board;
mod chain;
mod file;
mod money;
mod table;

use dots_web_glue::{failure, request};
use dots_web_runtime as _;
