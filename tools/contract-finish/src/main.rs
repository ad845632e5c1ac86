//! What `stellar contract build` does to a contract after Cargo has compiled it: it adds metadata, and drops the
//! types and events that the code never uses from the interface.
//!
//! Usage: `dots-contract-finish INPUT OUTPUT [KEY=VALUE...]`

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
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output, pairs @ ..] = arguments.as_slice() else {
        bail!("usage: dots-contract-finish INPUT OUTPUT [KEY=VALUE...]");
    };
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

fn metadata(pairs: &[String]) -> Result<Vec<u8>> {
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
