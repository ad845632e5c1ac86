//! The account that starts with every lumen, and gives them away in ordinary transactions.

use anyhow::{Context, Result, bail, ensure};
use ed25519_dalek::{Signer, SigningKey};
use sha2::{Digest, Sha256};
use stellar_xdr::{
    AccountId, Asset, ContractExecutable, ContractId, ContractIdPreimage, CreateAccountOp,
    CreateContractArgs, DecoratedSignature, Hash, HashIdPreimage, HashIdPreimageContractId, HostFunction,
    InvokeContractArgs, InvokeHostFunctionOp, Operation, OperationBody, PaymentOp, PublicKey, ScAddress,
    ScSymbol, ScVal, SequenceNumber, Signature, SignatureHint, Transaction, TransactionEnvelope,
    TransactionExt, TransactionV1Envelope, Uint256, VecM,
};

use crate::codec;
use crate::ledger::{Applied, Snapshot, account};
use crate::node::{Node, Writer, next_draft};
use crate::refusal::{Checked, Stop, refuse, require};
use crate::settings::{STROOPS_PER_LUMEN, TOTAL_STROOPS, network_id};
use crate::simulation::{Choices, Simulator};
use crate::transaction::Submitted;

const STARTING_BALANCE: i64 = 10_000 * STROOPS_PER_LUMEN;
/// The CLI looks for the first phrase and the JS SDK for the second, and both then carry on.
const ALREADY_FUNDED: &str = "account already funded to starting balance (createAccountAlreadyExist)";

/// Closes a new network's first two ledgers: one makes this account, and one deploys the native asset's
/// contract, which the public networks already have.
pub fn found_network(node: &Node) -> Result<()> {
    if node.snapshot()?.latest.ledger_seq == 0 {
        node.writer()?.close_genesis(account::new(id(), TOTAL_STROOPS, 0))?;
    }
    let writer = node.writer()?;
    if writer.base.latest.ledger_seq > 1 {
        return Ok(());
    }
    let deploy = HostFunction::CreateContract(CreateContractArgs {
        contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
        executable: ContractExecutable::StellarAsset,
    });
    send(writer, simulate(node, deploy)?.1).map(drop)
}

/// Brings an account or a contract up to the starting balance, in a ledger that closes at once.
pub fn fund(node: &Node, address: &str) -> Checked<Applied, ()> {
    let writer = node.writer()?;
    let tx = match address.parse() {
        Ok(ScAddress::Account(account)) => to_account(&writer.base, account)?,
        Ok(contract @ ScAddress::Contract(_)) => to_contract(node, contract)?,
        _ => return refuse((), "addr must be an account's address (G...) or a contract's (C...)"),
    };
    Ok(send(writer, tx)?)
}

fn to_account(base: &Snapshot, destination: AccountId) -> Checked<Transaction, ()> {
    let body = match next_draft(base).account(&destination)? {
        None => {
            OperationBody::CreateAccount(CreateAccountOp { destination, starting_balance: STARTING_BALANCE })
        }
        Some(existing) => OperationBody::Payment(PaymentOp {
            destination: destination.into(),
            asset: Asset::Native,
            amount: shortfall(existing.balance)?,
        }),
    };
    Ok(transaction(base, body)?)
}

fn to_contract(node: &Node, contract: ScAddress) -> Checked<Transaction, ()> {
    let contract = ScVal::Address(contract);
    let (balance, _) = simulate(node, native_asset_call("balance", vec![contract.clone()])?)?;
    let balance = i128::try_from(balance).ok().and_then(|stroops| i64::try_from(stroops).ok());
    let amount = shortfall(balance.context("a contract's balance is not an amount of lumens")?)?;
    let arguments = vec![ScVal::Address(ScAddress::Account(id())), contract, i128::from(amount).into()];
    Ok(simulate(node, native_asset_call("transfer", arguments)?)?.1)
}

fn shortfall(balance: i64) -> Checked<i64, ()> {
    require(balance < STARTING_BALANCE, (), ALREADY_FUNDED)?;
    Ok(STARTING_BALANCE - balance)
}

fn native_asset_call(function: &str, arguments: Vec<ScVal>) -> Result<HostFunction> {
    let contract_id = codec::hash(&HashIdPreimage::ContractId(HashIdPreimageContractId {
        network_id: Hash(network_id()),
        contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
    }))?;
    Ok(HostFunction::InvokeContract(InvokeContractArgs {
        contract_address: ScAddress::Contract(ContractId(contract_id)),
        function_name: ScSymbol(function.try_into()?),
        args: arguments.try_into()?,
    }))
}

/// What the function would return in the next ledger, and the transaction that would run it.
fn simulate(node: &Node, host_function: HostFunction) -> Result<(ScVal, Transaction)> {
    let base = node.snapshot()?;
    let simulator = Simulator::new(node.snapshot()?, next_draft(&base).info(&node.settings), &node.settings);
    let mut call = InvokeHostFunctionOp { host_function, auth: VecM::default() };
    let outcome = simulator.call(&call, &id(), &Choices::default())?;
    let returned = outcome.invoke_result?;
    call.auth = outcome.auth.try_into()?;
    let mut tx = transaction(&base, OperationBody::InvokeHostFunction(call))?;
    tx.ext = TransactionExt::V1(outcome.transaction_data.context("a sound call has no price")?);
    Ok((returned, tx))
}

fn key() -> SigningKey {
    SigningKey::from_bytes(&Sha256::digest("dots-devnet friendbot").into())
}

fn id() -> AccountId {
    AccountId(PublicKey::PublicKeyTypeEd25519(Uint256(key().verifying_key().to_bytes())))
}

fn transaction(base: &Snapshot, body: OperationBody) -> Result<Transaction> {
    let own = next_draft(base).account(&id())?.context("friendbot's account is gone")?;
    Ok(Transaction {
        source_account: own.account_id.into(),
        // Only a bid: what is charged is the least that the ledger takes.
        fee: u32::MAX,
        seq_num: SequenceNumber(own.seq_num.0 + 1),
        operations: [Operation { source_account: None, body }].try_into()?,
        ..Transaction::default()
    })
}

fn send(writer: Writer, tx: Transaction) -> Result<Applied> {
    let key = key();
    let [.., a, b, c, d] = key.verifying_key().to_bytes();
    let signature = Signature(key.sign(&tx.hash(network_id())?).to_bytes().try_into()?);
    let signatures = [DecoratedSignature { hint: SignatureHint([a, b, c, d]), signature }].try_into()?;
    let envelope = TransactionEnvelope::Tx(TransactionV1Envelope { tx, signatures });
    let applied = match writer.close_with(&Submitted::new(envelope)?) {
        Ok(applied) => applied,
        Err(Stop::Refused(_, reason)) => bail!("friendbot's transaction was refused: {reason}"),
        Err(Stop::Fault(error)) => return Err(error),
    };
    ensure!(
        applied.succeeded(),
        "friendbot's transaction failed: {:?}",
        applied.outcome.result.result.result
    );
    Ok(applied)
}
