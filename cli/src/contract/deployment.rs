//! Making a new contract, and keeping its code alive.

use arena_rules::DAY_LEDGERS;
use dots_match::Call;
use sha2::{Digest, Sha256};
use stellar_xdr::{
    ContractExecutable, ContractIdPreimage, ContractIdPreimageFromAddress, CreateContractArgsV2,
    HostFunction, ScAddress, Uint256,
};

use super::Code;
use crate::error::Result;
use crate::fee::{Purpose, xlm};
use crate::outbox::{CommandRun, Receipt, TransactionRequest};
use crate::output;
use crate::rpc::value;

const DEPLOY: &str = "deploy";
/// The longest clock. A match renews itself, but never its code, which all matches share.
const SHORT_LIFE_DAYS: u32 = 14;
const RENEWED_LIFE_DAYS: u32 = 30;

/// Uploads the code if the network lacks it, and the fee limit allows an `upload` of that purpose. The
/// receipt's value is the new contract's address.
pub fn deploy(run: &CommandRun, code: &Code, upload: Purpose, constructor: &Call) -> Result<Receipt> {
    run.finish(DEPLOY, || {
        provide(run, code, upload)?;
        let request = TransactionRequest::new(DEPLOY, creation(run, code, constructor)?);
        run.send(&request.explained(|failure| code.explain(failure)))
    })
}

/// Extends the code's life if it is short. The contract is made by now, so trouble is only remarked on.
pub fn prolong(run: &CommandRun, code: &Code) {
    let Ok(read) = run.stellar.rpc.entry(&code.key()) else { return };
    let Some(live_until) = read.found.and_then(|stored| stored.live_until) else { return };
    let days = live_until.saturating_sub(read.ledger) / DAY_LEDGERS;
    if days >= SHORT_LIFE_DAYS {
        return;
    }
    let request = TransactionRequest::extension(code.key(), RENEWED_LIFE_DAYS * DAY_LEDGERS);
    output::note(match run.send(&request) {
        Ok(receipt) => format!(
            "Extended the life of the game's code to {RENEWED_LIFE_DAYS} days, for a fee of {} XLM.",
            xlm(receipt.fee_stroops)
        ),
        Err(trouble) => {
            format!("The game's code is archived within {} days, unless it is extended. {trouble}", days + 1)
        }
    });
}

fn provide(run: &CommandRun, code: &Code, purpose: Purpose) -> Result<()> {
    if run.stellar.rpc.entry(&code.key())?.found.is_none() {
        let upload = HostFunction::UploadContractWasm(code.wasm.clone().try_into()?);
        let mut request = TransactionRequest::new("upload", upload);
        request.purpose = purpose;
        let receipt = run.send(&request)?;
        output::note(format_args!(
            "Uploaded the game's code, for a fee of {} XLM.",
            xlm(receipt.fee_stroops)
        ));
    }
    Ok(())
}

fn creation(run: &CommandRun, code: &Code, constructor: &Call) -> Result<HostFunction> {
    Ok(HostFunction::CreateContractV2(CreateContractArgsV2 {
        contract_id_preimage: ContractIdPreimage::Address(ContractIdPreimageFromAddress {
            address: ScAddress::Account(run.signer.account()?),
            salt: Uint256(Sha256::digest(run.id()).into()),
        }),
        executable: ContractExecutable::Wasm(code.hash.clone()),
        constructor_args: value::arguments(constructor)?,
    }))
}
