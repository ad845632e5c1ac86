//! From a call to a transaction that is ready to sign.

use std::hash::{BuildHasher, RandomState};

use serde_json::Value;
use stellar_rpc_client::SimulateTransactionResponse;
use stellar_xdr::{
    ExtendFootprintTtlOp, ExtensionPoint, HostFunction, InvokeHostFunctionOp, LedgerKey, Operation,
    OperationBody, Preconditions, RestoreFootprintOp, ScAddress, SequenceNumber, SorobanAuthorizationEntry,
    SorobanAuthorizedFunction, SorobanAuthorizedInvocation, SorobanCredentials, SorobanTransactionData,
    TimeBounds, TimePoint, Transaction, TransactionExt, VecM,
};

use super::Failure;
use super::bid::{self, Bid};
use super::failure::TOO_POOR;
use crate::error::{Error, Result};
use crate::fee::Purpose;
use crate::rpc::value;
use crate::stellar::{Identity, Stellar};

/// How long a transaction is valid. One that gets no answer is in doubt for this long. It is not cut to a
/// match's deadline, since stellar-core refuses a transaction that expires within two ledgers.
pub(super) const LIFE_SECONDS: u64 = 30;
/// The same, when a person must confirm the signature.
pub(super) const SLOW_LIFE_SECONDS: u64 = 180;

/// One transaction that a command wants.
pub struct TransactionRequest<'a> {
    pub label: &'static str,
    operation: OperationBody,
    /// What an extension or a restoration is of. A call's footprint comes from its simulation.
    footprint: Option<LedgerKey>,
    pub purpose: Purpose,
    /// The only contract on which the signature may act.
    pub confined_to: Option<ScAddress>,
    /// The token that this contract may call once in the signer's name, to take a stake.
    pub staked_token: Option<ScAddress>,
    /// Its place in the account's queue, in Unix seconds.
    pub deadline: Option<u64>,
    /// Kept in the entry, for a later run of the same command.
    pub memo: Value,
    /// Has the last word before the signature. What it reads is no older than the simulation, or than the time
    /// from which the transaction's life is counted.
    pub check: Option<&'a dyn Fn() -> Result<()>>,
    explain: Box<dyn Fn(Failure) -> Error + 'a>,
}

/// A transaction that is ready to sign.
pub struct Draft {
    /// With a fee of 0 if its own is too large for the field, so that it needs a fee bump.
    pub transaction: Transaction,
    pub bid: Bid,
    pub since_ledger: u32,
    pub expected: Value,
}

/// What the call would give. It is free, and needs no account.
pub fn preview(stellar: &Stellar, request: &TransactionRequest) -> Result<Value> {
    let simulation = request.simulate(stellar, &request.transaction()?)?;
    Ok(outcome(&simulation)?.0)
}

/// The most that its resources would cost, in stroops.
pub fn price(stellar: &Stellar, request: &TransactionRequest) -> Result<i64> {
    let simulation = request.simulate(stellar, &request.transaction()?)?;
    Ok(simulation.transaction_data().or(Err(no_result()))?.resource_fee)
}

impl<'a> TransactionRequest<'a> {
    pub fn new(label: &'static str, host_function: HostFunction) -> Self {
        Self::of(
            label,
            OperationBody::InvokeHostFunction(InvokeHostFunctionOp { host_function, auth: VecM::default() }),
        )
    }

    /// Makes an entry live for this many more ledgers.
    pub fn extension(key: LedgerKey, ledgers: u32) -> Self {
        let extend = ExtendFootprintTtlOp { ext: ExtensionPoint::V0, extend_to: ledgers };
        Self { footprint: Some(key), ..Self::of("extend", OperationBody::ExtendFootprintTtl(extend)) }
    }

    /// Brings an archived entry back.
    pub fn restoration(key: LedgerKey) -> Self {
        let restore = RestoreFootprintOp { ext: ExtensionPoint::V0 };
        Self { footprint: Some(key), ..Self::of("restore", OperationBody::RestoreFootprint(restore)) }
    }

    fn of(label: &'static str, operation: OperationBody) -> Self {
        Self {
            label,
            operation,
            footprint: None,
            purpose: Purpose::Call,
            confined_to: None,
            staked_token: None,
            deadline: None,
            memo: Value::Null,
            check: None,
            explain: Box::new(Error::from),
        }
    }

    pub fn explained(self, explain: impl Fn(Failure) -> Error + 'a) -> Self {
        Self { explain: Box::new(explain), ..self }
    }

    /// For a transaction that failed in its ledger. An RPC need not keep diagnostics, but if the contract
    /// refused, a simulation says why.
    pub(super) fn explain_failed(&self, stellar: &Stellar, failure: Failure) -> Error {
        if failure.code.is_some() {
            return (self.explain)(failure);
        }
        preview(stellar, self).err().filter(|again| again.code().is_some()).unwrap_or(failure.into())
    }

    pub(super) fn draft(&self, stellar: &Stellar, signer: &Identity, expired_bid: u32) -> Result<Draft> {
        let (rpc, id) = (&stellar.rpc, signer.account()?);
        let read = rpc.account(&id)?;
        let missing = "That account is not on this network. Fund it: stellar keys fund NAME";
        let account = read.found.ok_or(Error::failed(missing))?;
        let mut transaction = Transaction {
            source_account: id.into(),
            seq_num: SequenceNumber(account.seq_num.0.saturating_add(1)),
            ..self.transaction()?
        };

        // Simulating adds the resources and their fee, which cover restoring whatever is archived.
        let simulation = self.simulate(stellar, &transaction)?;
        let (expected, authorisations) = outcome(&simulation)?;
        authorisations.iter().try_for_each(|entry| self.permit(entry))?;
        let resources = simulation.transaction_data().or(Err(no_result()))?;
        signer.fee_limit.check(&resources, self.purpose)?;
        let history = rpc.history()?;
        if let Some(check) = self.check {
            rpc.expect_ledger(simulation.latest_ledger.max(history.latest));
            check()?;
        }

        let now = history.close_time;
        let bid = Bid::opening(
            stellar,
            signer,
            self.deadline.map(|deadline| deadline.saturating_sub(now)),
            expired_bid,
        );
        let fee = resources.resource_fee.saturating_add(bid.stroops.into());
        if account.balance < fee {
            return Err(Error::failed(TOO_POOR));
        }
        let mut body = self.operation.clone();
        if let OperationBody::InvokeHostFunction(invocation) = &mut body {
            invocation.auth = authorisations.try_into()?;
        }
        transaction.operations = [Operation { source_account: None, body }].try_into()?;
        transaction.fee = fee.try_into().unwrap_or(0);
        transaction.ext = TransactionExt::V1(resources);
        transaction.cond = bounds(now, signer);
        Ok(Draft { transaction, bid, since_ledger: read.ledger, expected })
    }

    /// From the all-zero account.
    fn transaction(&self) -> Result<Transaction> {
        let operation = Operation { source_account: None, body: self.operation.clone() };
        let mut ext = TransactionExt::V0;
        if let Some(key) = &self.footprint {
            let mut data = SorobanTransactionData::default();
            let footprint = &mut data.resources.footprint;
            let writes = matches!(self.operation, OperationBody::RestoreFootprint(_));
            *(if writes { &mut footprint.read_write } else { &mut footprint.read_only }) =
                [key.clone()].try_into()?;
            ext = TransactionExt::V1(data);
        }
        Ok(Transaction {
            ext,
            fee: bid::LEAST,
            operations: [operation].try_into()?,
            ..Transaction::default()
        })
    }

    fn simulate(&self, stellar: &Stellar, transaction: &Transaction) -> Result<SimulateTransactionResponse> {
        let simulation = stellar.rpc.simulate(transaction)?;
        Failure::of_simulation(&simulation).map_or(Ok(simulation), |failure| Err((self.explain)(failure)))
    }

    /// Simulation lists whatever the contract asks to do in the signer's name, and the transaction's
    /// signature grants all of it. A match, an arena and its token can each be a stranger's.
    fn permit(&self, entry: &SorobanAuthorizationEntry) -> Result<()> {
        let root = &entry.root_invocation;
        let only_stakes = match (root.sub_invocations.as_slice(), &self.staked_token) {
            ([], _) => true,
            ([transfer], Some(token)) => calls(transfer, token) && transfer.sub_invocations.is_empty(),
            _ => false,
        };
        if !self.confined_to.as_ref().is_none_or(|contract| calls(root, contract) && only_stakes) {
            return Err(Error::failed(
                "That contract asks to act in your name on another, which no real match or arena does. Nothing was signed.",
            ));
        }
        if entry.credentials != SorobanCredentials::SourceAccount {
            return Err(Error::failed(
                "That call needs another account's signature too. Nothing was signed.",
            ));
        }
        Ok(())
    }
}

fn calls(invocation: &SorobanAuthorizedInvocation, contract: &ScAddress) -> bool {
    matches!(&invocation.function, SorobanAuthorizedFunction::ContractFn(call) if call.contract_address == *contract)
}

/// The lower bound is any moment long past. It keeps two machines from building the very same
/// transaction, which both would then report as their own.
fn bounds(now: u64, signer: &Identity) -> Preconditions {
    let life = if signer.is_slow.get() { SLOW_LIFE_SECONDS } else { LIFE_SECONDS };
    Preconditions::Time(TimeBounds {
        min_time: TimePoint(RandomState::new().hash_one(()) % (now / 2).max(1)),
        max_time: TimePoint(now.saturating_add(life)),
    })
}

fn outcome(simulation: &SimulateTransactionResponse) -> Result<(Value, Vec<SorobanAuthorizationEntry>)> {
    let result = simulation.results().or(Err(no_result()))?.pop();
    Ok(result.map(|result| (value::to_json(&result.xdr), result.auth)).unwrap_or_default())
}

fn no_result() -> Error {
    Error::failed("The RPC server's simulation cannot be read.")
}
