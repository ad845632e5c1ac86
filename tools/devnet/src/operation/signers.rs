//! Setting an account's options, of which the devnet has only its Ed25519 signers.

use stellar_xdr::{AccountEntry, AccountId, SetOptionsOp, SetOptionsResult as Code, Signer, SignerKey};

use crate::ledger::{Draft, account};
use crate::refusal::{Checked, refuse, require};
use crate::settings::BASE_RESERVE;

/// The signer, if the operation does nothing but add, change or remove that key.
pub fn only_change(op: &SetOptionsOp) -> Option<&Signer> {
    let rest = SetOptionsOp { signer: None, ..op.clone() };
    let signer = op.signer.as_ref()?;
    (rest == SetOptionsOp::default() && matches!(signer.key, SignerKey::Ed25519(_))).then_some(signer)
}

pub fn check(signer: &Signer, source: &AccountId) -> Checked<(), Code> {
    let is_own = matches!(&signer.key, SignerKey::Ed25519(key) if key.0 == *account::public_key(source));
    require(!is_own, Code::BadSigner, "an account's own key cannot be added to it")?;
    require(signer.weight <= u8::MAX.into(), Code::BadSigner, "a signer's weight is at most 255")
}

/// A weight of 0 removes the signer.
pub fn set(draft: &mut Draft, signer: &Signer, mut source: AccountEntry) -> Checked<Code, Code> {
    let mut signers = source.signers.to_vec();
    signers.retain(|each| each.key != signer.key);
    if signer.weight > 0 {
        signers.push(signer.clone());
        signers.sort();
    }
    let (before, after) = (source.signers.len() as u32, signers.len() as u32);
    let Ok(signers) = signers.try_into() else {
        return refuse(Code::TooManySigners, "an account has at most 20 signers");
    };
    let is_covered = after <= before || account::spendable(&source) >= BASE_RESERVE.into();
    require(is_covered, Code::LowReserve, "the account cannot hold another signer's reserve")?;
    source.signers = signers;
    source.num_sub_entries = source.num_sub_entries + after - before;
    draft.put_account(source)?;
    Ok(Code::Success)
}
