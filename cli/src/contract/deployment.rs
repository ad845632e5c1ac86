//! Making a new contract.

use dots_match::Call;
use sha2::{Digest, Sha256};
use stellar_xdr::{
    ContractExecutable, ContractIdPreimage, ContractIdPreimageFromAddress, CreateContractArgsV2,
    HostFunction, ScAddress, Uint256,
};

use super::Code;
use crate::error::Result;
use crate::outbox::{Errand, Order, Receipt, xlm};
use crate::output;
use crate::rpc::value;

const DEPLOY: &str = "deploy";

/// Uploads the code if the network lacks it. The receipt's value is the new contract's address.
pub fn deploy(errand: &Errand, code: &Code, constructor: &Call) -> Result<Receipt> {
    errand.finish(DEPLOY, || {
        provide(errand, code)?;
        errand.send(
            &Order::new(DEPLOY, creation(errand, code, constructor)?)
                .explained(|failure| code.explain(failure)),
        )
    })
}

fn provide(errand: &Errand, code: &Code) -> Result<()> {
    if errand.stellar.rpc.entry(&code.key())?.found.is_none() {
        let upload = HostFunction::UploadContractWasm(code.wasm.clone().try_into()?);
        let receipt = errand.send(&Order::new("upload", upload))?;
        output::note(format_args!(
            "Uploaded the game's code, for a fee of {} XLM.",
            xlm(receipt.fee_stroops)
        ));
    }
    Ok(())
}

fn creation(errand: &Errand, code: &Code, constructor: &Call) -> Result<HostFunction> {
    Ok(HostFunction::CreateContractV2(CreateContractArgsV2 {
        contract_id_preimage: ContractIdPreimage::Address(ContractIdPreimageFromAddress {
            address: ScAddress::Account(errand.signer.account()?),
            salt: Uint256(Sha256::digest(errand.id()).into()),
        }),
        executable: ContractExecutable::Wasm(code.hash.clone()),
        constructor_args: value::arguments(constructor)?,
    }))
}
