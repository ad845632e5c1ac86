//! What `stellar contract build` does to a contract after Cargo has compiled it: it adds metadata, and drops the
//! types and events that the code never uses from the interface.
//!
//! It is a build script because only those can share the `stellar-xdr` that the SDK's macros have just compiled; a
//! program would take a CPU minute to build its own. `DOTS_FINISH` holds the input's path, the output's, and then any
//! `KEY=VALUE` pairs, one to a line. Without that variable it does nothing.

use std::collections::HashSet;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use soroban_spec::shaking;
use stellar_xdr::{Limits, ScMetaEntry, ScMetaV0, WriteXdr};
use wasm_encoder::{CustomSection, Module, RawSection};
use wasmparser::{Parser, Payload};

const META: &str = "contractmetav0";
const SPEC: &str = "contractspecv0";

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=DOTS_FINISH");
    let Some(job) = env::var_os("DOTS_FINISH") else { return Ok(()) };
    let lines: Vec<&str> = job.to_str().context("DOTS_FINISH is not UTF-8")?.lines().collect();
    let [input, output, pairs @ ..] = lines.as_slice() else {
        bail!("DOTS_FINISH needs an input and an output, one to a line");
    };
    println!("cargo::rerun-if-changed={input}\ncargo::rerun-if-changed={output}");
    let wasm = fs::read(input).with_context(|| format!("cannot read {input}"))?;

    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(&wasm) {
        let payload = payload?;
        let is_spec = matches!(&payload, Payload::CustomSection(section) if section.name() == SPEC);
        if let Some((id, range)) = payload.as_section().filter(|_| !is_spec) {
            module.section(&RawSection { id, data: &wasm[range] });
        }
    }
    module.section(&CustomSection { name: META.into(), data: metadata(pairs)?.into() });
    module.section(&CustomSection { name: SPEC.into(), data: used_interface(&wasm)?.into() });
    fs::write(output, module.finish()).with_context(|| format!("cannot write {output}"))
}

fn metadata(pairs: &[&str]) -> Result<Vec<u8>> {
    let mut section = Vec::new();
    for pair in pairs {
        let (key, value) = pair.split_once('=').with_context(|| format!("{pair} is not KEY=VALUE"))?;
        let entry = ScMetaEntry::ScMetaV0(ScMetaV0 { key: key.try_into()?, val: value.try_into()? });
        section.extend(entry.to_xdr(Limits::none())?);
    }
    Ok(section)
}

/// The SDK leaves a marker in the data of each type and event that survives linking.
fn used_interface(wasm: &[u8]) -> Result<Vec<u8>> {
    let markers = shaking::find_all(wasm);
    let (mut section, mut seen) = (Vec::new(), HashSet::new());
    for entry in shaking::filter(soroban_spec::read::from_wasm(wasm)?, &markers) {
        let bytes = entry.to_xdr(Limits::none())?;
        if seen.insert(bytes.clone()) {
            section.extend(bytes);
        }
    }
    Ok(section)
}
