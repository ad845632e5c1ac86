//! Writes an engine's JavaScript glue, its types and its bound Wasm, for `scripts/build-web.sh`.
//!
//! wasm-bindgen's own CLI does the same, but has no lock file that installs, and compiles a TLS library and a server.
//!
//! Usage: `dots-bindgen INPUT FOLDER NAME`

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, folder, name] = arguments.as_slice() else {
        bail!("usage: dots-bindgen INPUT FOLDER NAME");
    };
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)
}
