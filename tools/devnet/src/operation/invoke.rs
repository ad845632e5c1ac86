//! Uploads, deployments and contract calls: the host, held to what the transaction declared.

use soroban_env_host::budget::Budget;
use soroban_env_host::e2e_invoke::{
    InvokeHostFunctionResult as HostOutput, LedgerEntryChange, TtlLedgerEntryMeta, entry_size_for_rent,
    extract_rent_changes, invoke_host_function,
};
use soroban_env_host::fees::{DATA_SIZE_1KB_INCREMENT, compute_rent_fee};
use stellar_xdr::{
    AccountId, ContractEvent, HostFunction, InvokeHostFunctionOp, InvokeHostFunctionResult as Code,
    InvokeHostFunctionSuccessPreImage, LedgerEntry, LedgerEntryData, LedgerKey, ScErrorType, ScVal,
};

use super::Soroban;
use super::lifetime::{archived, restored_until};
use crate::codec::{self, decode, encode};
use crate::ledger::{Draft, Entry, Liveness};
use crate::refusal::{Checked, Stop, at_most, refuse};
use crate::settings::{MAX_ENTRY_BYTES, MAX_EVENT_BYTES, MAX_INSTRUCTIONS, MAX_WASM_BYTES};

const OVER: Code = Code::ResourceLimitExceeded;

pub fn check(op: &InvokeHostFunctionOp) -> Checked<(), Code> {
    match &op.host_function {
        HostFunction::UploadContractWasm(wasm) => {
            at_most(length(wasm), MAX_WASM_BYTES, Code::Malformed, "Wasm bytes")
        }
        _ => Ok(()),
    }
}

pub fn apply(
    draft: &mut Draft,
    op: &InvokeHostFunctionOp,
    source: &AccountId,
    soroban: &mut Soroban,
) -> Checked<Code, Code> {
    let inputs = read_footprint(draft, soroban)?;
    let output = run_host(draft, op, source, inputs, soroban)?;
    let returned = output.encoded_invoke_result.map_err(refusal_by_host)?;
    write_footprint(draft, &output.ledger_changes, soroban.declared.resources.write_bytes)?;

    let event_bytes =
        length(&returned) + output.encoded_contract_events.iter().map(|event| length(event)).sum::<i64>();
    at_most(event_bytes, MAX_EVENT_BYTES, OVER, "bytes of events and return value")?;
    let config = &soroban.settings.config;
    let rent_changes = extract_rent_changes(&output.ledger_changes);
    let rent_fee = compute_rent_fee(&rent_changes, &config.rent_fee_configuration, draft.sequence);
    let per_kib = config.fee_configuration.fee_per_contract_event_1kb;
    let events_fee = (event_bytes * per_kib + DATA_SIZE_1KB_INCREMENT - 1) / DATA_SIZE_1KB_INCREMENT;
    soroban.charge(rent_fee, events_fee, Code::InsufficientRefundableFee)?;

    let return_value: ScVal = decode(&returned)?;
    let events: Vec<ContractEvent> =
        output.encoded_contract_events.iter().map(|event| decode(event)).collect::<Result<_, _>>()?;
    let digest = codec::hash(&InvokeHostFunctionSuccessPreImage {
        return_value: return_value.clone(),
        events: events.clone().try_into()?,
    })?;
    soroban.effects.return_value = Some(return_value);
    soroban.effects.events = events;
    Ok(Code::Success(digest))
}

/// The footprint's entries in its own order, read-only first.
struct Inputs {
    entries: Vec<Option<Entry>>,
    /// Indices into the read-write footprint of the entries that this call brings back.
    restored: Vec<u32>,
}

fn read_footprint(draft: &Draft, soroban: &Soroban) -> Checked<Inputs, Code> {
    let resources = &soroban.declared.resources;
    let to_restore = archived(soroban.declared);
    let read_only = resources.footprint.read_only.iter().map(|key| (None, key));
    let read_write = (0..).map(Some).zip(resources.footprint.read_write.iter());

    let mut inputs = Inputs { entries: Vec::new(), restored: Vec::new() };
    let mut disk_bytes = 0;
    for (index, key) in read_only.chain(read_write) {
        let mut found = draft.get(key)?;
        if let Some(entry) = &mut found {
            let is_archived = entry.liveness(key, draft.sequence) == Liveness::Archived;
            if is_archived {
                let Some(index) = index.filter(|index| to_restore.contains(index)) else {
                    return refuse(
                        Code::EntryArchived,
                        "the footprint has an archived entry; simulate again",
                    );
                };
                inputs.restored.push(index);
                entry.live_until = Some(restored_until(draft.sequence, soroban.settings));
            }
            // Validators hold live contract entries in memory, and read the rest from disk.
            if is_archived || entry.live_until.is_none() {
                disk_bytes += codec::size(&*entry.value)?;
            }
        }
        inputs.entries.push(found);
    }
    at_most(disk_bytes, resources.disk_read_bytes, OVER, "bytes read from disk")?;
    Ok(inputs)
}

fn run_host(
    draft: &Draft,
    op: &InvokeHostFunctionOp,
    source: &AccountId,
    inputs: Inputs,
    soroban: &mut Soroban,
) -> Checked<HostOutput, Code> {
    let resources = &soroban.declared.resources;
    let sizing = soroban.settings.budget(MAX_INSTRUCTIONS)?;
    let mut entries = Vec::new();
    let mut code = Vec::new();
    for entry in &inputs.entries {
        entries.push(entry.as_ref().map_or(Ok((None, None)), |entry| for_host(entry, &sizing))?);
        if let Some(LedgerEntryData::ContractCode(wasm)) = entry.as_ref().map(|entry| &entry.value.data) {
            code.push(wasm);
        }
    }
    let auth: Vec<Vec<u8>> = op.auth.iter().map(encode).collect::<Result<_, _>>()?;
    invoke_host_function(
        &soroban.settings.budget(resources.instructions)?,
        true,
        encode(&op.host_function)?,
        encode(resources)?,
        &inputs.restored,
        encode(source)?,
        auth.into_iter(),
        draft.info(soroban.settings),
        entries.into_iter(),
        soroban.prng_seed.0.to_vec(),
        &mut soroban.effects.diagnostics,
        None,
        Some(soroban.modules.holding(&code)?),
    )
    .map_err(refusal_by_host)
}

fn for_host(entry: &Entry, sizing: &Budget) -> anyhow::Result<(Option<Vec<u8>>, Option<TtlLedgerEntryMeta>)> {
    let bytes = encode(&*entry.value)?;
    let entry_size_for_rent = entry_size_for_rent(sizing, &entry.value, bytes.len().try_into()?)?;
    let lifetime = entry
        .live_until
        .map(|live_until_ledger| TtlLedgerEntryMeta { live_until_ledger, entry_size_for_rent });
    Ok((Some(bytes), lifetime))
}

fn refusal_by_host(failure: soroban_env_host::HostError) -> Stop<Code> {
    let code = if failure.error.is_type(ScErrorType::Budget) { OVER } else { Code::Trapped };
    Stop::Refused(code, format!("the host failed with {:?}", failure.error))
}

fn write_footprint(
    draft: &mut Draft,
    changes: &[LedgerEntryChange],
    declared_bytes: u32,
) -> Checked<(), Code> {
    let mut written_bytes = 0;
    for change in changes {
        let key: LedgerKey = decode(&change.encoded_key)?;
        let live_until = change.ttl_change.as_ref().map(|lifetime| lifetime.new_live_until_ledger);
        if let Some(bytes) = &change.encoded_new_value {
            let LedgerEntry { data, .. } = decode(bytes)?;
            match &data {
                LedgerEntryData::ContractData(_) => {
                    at_most(length(bytes), MAX_ENTRY_BYTES, OVER, "bytes in an entry")?
                }
                LedgerEntryData::ContractCode(wasm) => {
                    at_most(length(&wasm.code), MAX_WASM_BYTES, OVER, "Wasm bytes")?
                }
                _ => {}
            }
            written_bytes += length(bytes);
            draft.put(data, live_until)?;
        } else if !change.read_only {
            draft.set(key, None)?;
        } else if let Some(entry) = draft.get(&key)?.filter(|entry| entry.live_until < live_until) {
            draft.set(key, Some(Entry { live_until, ..entry }))?;
        }
    }
    at_most(written_bytes, declared_bytes, OVER, "bytes written")
}

fn length(bytes: &[u8]) -> i64 {
    bytes.len().try_into().unwrap_or(i64::MAX)
}
