//! The operations that the devnet runs. Each is checked for form on submission, and applied in a ledger.

mod accounts;
mod assets;
mod invoke;
mod lifetime;
mod modules;
mod signers;

use stellar_xdr::{
    AccountId, AccountMergeResult, ChangeTrustResult, ContractEvent, CreateAccountResult, DiagnosticEvent,
    ExtendFootprintTtlResult, Hash, InvokeHostFunctionResult, OperationBody as Body, OperationResult,
    OperationResultTr as Typed, PaymentResult, RestoreFootprintResult, ScVal, SetOptionsOp, SetOptionsResult,
    SorobanTransactionData,
};

pub use self::lifetime::{archived, is_persistent};
pub use self::modules::Modules;
use crate::ledger::Draft;
use crate::refusal::{Checked, at_most, refuse};
use crate::settings::Settings;

/// What a Soroban operation runs under, and what it leaves besides its writes.
pub struct Soroban<'a> {
    pub settings: &'a Settings,
    pub modules: &'a mut Modules,
    pub declared: &'a SorobanTransactionData,
    pub prng_seed: Hash,
    /// What is left of the declared fee to pay for rent and events.
    pub refundable_fee: i64,
    pub effects: Effects,
}

#[derive(Default)]
pub struct Effects {
    pub return_value: Option<ScVal>,
    pub events: Vec<ContractEvent>,
    pub diagnostics: Vec<DiagnosticEvent>,
    pub rent_fee: i64,
    pub events_fee: i64,
}

impl Soroban<'_> {
    fn charge<Code>(&mut self, rent_fee: i64, events_fee: i64, code: Code) -> Checked<(), Code> {
        at_most(rent_fee.saturating_add(events_fee), self.refundable_fee, code, "fee for rent and events")?;
        (self.effects.rent_fee, self.effects.events_fee) = (rent_fee, events_fee);
        Ok(())
    }
}

pub fn is_soroban(body: &Body) -> bool {
    matches!(body, Body::InvokeHostFunction(_) | Body::ExtendFootprintTtl(_) | Body::RestoreFootprint(_))
}

/// Checks what needs no ledger. A sound operation gives a blank success, for when another one is unsound.
pub fn check(
    body: &Body,
    source: &AccountId,
    declared: Option<&SorobanTransactionData>,
) -> Checked<OperationResult, OperationResult> {
    match (body, declared) {
        (Body::CreateAccount(op), _) => typed(
            Typed::CreateAccount,
            accounts::check_create(op, source).and(Ok(CreateAccountResult::Success)),
        ),
        (Body::AccountMerge(to), _) => typed(
            Typed::AccountMerge,
            accounts::check_merge(to, source).and(Ok(AccountMergeResult::Success(0))),
        ),
        (Body::Payment(op), _) => {
            typed(Typed::Payment, assets::check_payment(op).and(Ok(PaymentResult::Success)))
        }
        (Body::ChangeTrust(op), _) => {
            typed(Typed::ChangeTrust, assets::check_trust(op, source).and(Ok(ChangeTrustResult::Success)))
        }
        (Body::SetOptions(op), _) => match signers::only_change(op) {
            Some(signer) => {
                typed(Typed::SetOptions, signers::check(signer, source).and(Ok(SetOptionsResult::Success)))
            }
            None => {
                refuse(OperationResult::OpNotSupported, "the devnet sets no option but an Ed25519 signer")
            }
        },
        (Body::InvokeHostFunction(op), Some(_)) => typed(
            Typed::InvokeHostFunction,
            invoke::check(op).and(Ok(InvokeHostFunctionResult::Success(Hash::default()))),
        ),
        (Body::ExtendFootprintTtl(op), Some(declared)) => typed(
            Typed::ExtendFootprintTtl,
            lifetime::check_extend(op, &declared.resources.footprint)
                .and(Ok(ExtendFootprintTtlResult::Success)),
        ),
        (Body::RestoreFootprint(_), Some(declared)) => typed(
            Typed::RestoreFootprint,
            lifetime::check_restore(&declared.resources.footprint).and(Ok(RestoreFootprintResult::Success)),
        ),
        _ => unsupported(body),
    }
}

/// Applies an operation that passed [`check`]. On a refusal, the caller discards what it wrote.
pub fn apply(
    draft: &mut Draft,
    body: &Body,
    source: &AccountId,
    soroban: Option<&mut Soroban>,
) -> Checked<OperationResult, OperationResult> {
    let Some(account) = draft.account(source)? else {
        return refuse(OperationResult::OpNoAccount, "the operation's source account does not exist");
    };
    match (body, soroban) {
        (Body::CreateAccount(op), _) => typed(Typed::CreateAccount, accounts::create(draft, op, account)),
        (Body::AccountMerge(to), _) => typed(Typed::AccountMerge, accounts::merge(draft, to, account)),
        (Body::Payment(op), _) => typed(Typed::Payment, assets::pay(draft, op, source)),
        (Body::ChangeTrust(op), _) => typed(Typed::ChangeTrust, assets::trust(draft, op, account)),
        (Body::SetOptions(SetOptionsOp { signer: Some(signer), .. }), _) => {
            typed(Typed::SetOptions, signers::set(draft, signer, account))
        }
        (Body::InvokeHostFunction(op), Some(soroban)) => {
            typed(Typed::InvokeHostFunction, invoke::apply(draft, op, source, soroban))
        }
        (Body::ExtendFootprintTtl(op), Some(soroban)) => {
            typed(Typed::ExtendFootprintTtl, lifetime::extend(draft, op, soroban))
        }
        (Body::RestoreFootprint(_), Some(soroban)) => {
            typed(Typed::RestoreFootprint, lifetime::restore(draft, soroban))
        }
        _ => unsupported(body),
    }
}

fn typed<Code>(
    kind: fn(Code) -> Typed,
    outcome: Checked<Code, Code>,
) -> Checked<OperationResult, OperationResult> {
    let widen = |code| OperationResult::OpInner(kind(code));
    outcome.map(widen).map_err(|stop| stop.map(widen))
}

fn unsupported(body: &Body) -> Checked<OperationResult, OperationResult> {
    refuse(OperationResult::OpNotSupported, format!("the devnet does not run {} operations", body.name()))
}
