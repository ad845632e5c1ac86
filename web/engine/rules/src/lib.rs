//! The engine without its bots and solver: all that a page needs to show a board.
#![cfg_attr(target_family = "wasm", no_std)]

use dots_web_exports as _;
use dots_web_runtime as _;
