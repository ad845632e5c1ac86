//! Getting one call into a ledger, once.
//!
//! `stellar contract invoke` takes the RPC's TRY_AGAIN_LATER for acceptance, and waits some 40 seconds
//! for a transaction that the network never took: longer than the shortest clock. So we build, simulate,
//! sign and send as separate runs, and send the same signed bytes again while there is no verdict, which
//! cannot apply them twice. A new transaction is built only when the old one's sequence number has gone
//! to another.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::authority::Authority;
use super::failure::Failure;
use super::fee::Fee;
use super::{Identity, Run, Stellar, parse};
use crate::error::{Error, Result};

/// How long each sending waits for a verdict. A ledger takes about five seconds.
const SENDING_SECONDS: [u64; 6] = [7, 7, 7, 12, 12, 30];
const MOST_BUILDS: u32 = 3;
/// The CLI's own ways of naming a signer other than the source.
const SIGNER_VARIABLES: [&str; 3] =
    ["STELLAR_SIGN_WITH_KEY", "STELLAR_SIGN_WITH_LAB", "STELLAR_SIGN_WITH_LEDGER"];

enum Verdict {
    Applied {
        result: Value,
    },
    /// Another transaction took its sequence number, so it can never apply.
    Overtaken,
    Rejected(Failure),
}

/// `build` must print the unsigned transaction. Gives the call's result.
pub fn submit(
    stellar: &Stellar,
    build: impl Fn() -> Run,
    signer: &Identity,
    authority: Authority,
    explain: impl Fn(Failure) -> Error,
) -> Result<Value> {
    // Simulating adds the resources and their fee, which cover restoring whatever is archived.
    let simulate = |built: &str| {
        stellar.command(&["tx", "simulate", built]).option("source-account", &signer.address).stdout()
    };
    for _ in 0..MOST_BUILDS {
        let built = build().stdout().map_err(&explain)?;
        let simulated = simulate(&built).map_err(&explain)?;
        let decoded = stellar.decode(&simulated)?;
        authority.check(&decoded)?;
        let fee = Fee::of(&stellar.decode(&built)?, &decoded)?.within(signer.max_fee_xlm)?;
        let signed = sign(stellar, &simulated, signer)?;
        let envelope = match fee.bump(stellar, &signed, &signer.address)? {
            Some(bump) => sign(stellar, &bump, signer)?,
            None => signed.clone(),
        };
        // An RPC finds a fee bump by its inner transaction's hash too.
        let hash = || Ok(stellar.command(&["tx", "hash", &signed]).stdout()?);
        match send(stellar, &envelope, hash)? {
            Verdict::Applied { result } => return Ok(result),
            Verdict::Overtaken => {}
            Verdict::Rejected(failure) if failure.contract_code().is_some() => return Err(explain(failure)),
            // An RPC need not keep diagnostics. If the contract refused, a simulation says why.
            Verdict::Rejected(failure) => {
                let refusal = simulate(&built).err().filter(|again| again.contract_code().is_some());
                return Err(explain(refusal.unwrap_or(failure)));
            }
        }
    }
    Err(Error::Network("Other transactions from this account kept getting there first.".to_owned()))
}

fn sign(stellar: &Stellar, envelope: &str, signer: &Identity) -> Result<String> {
    let sign = stellar.command(&["tx", "sign", envelope]).unhurried();
    let has_own_signer = SIGNER_VARIABLES.iter().any(|name| std::env::var_os(name).is_some());
    Ok(if has_own_signer { sign } else { sign.option("sign-with-key", &signer.name) }.stdout()?)
}

fn send(stellar: &Stellar, signed: &str, hash: impl Fn() -> Result<String>) -> Result<Verdict> {
    for (earlier_sendings, patience) in SENDING_SECONDS.map(Duration::from_secs).into_iter().enumerate() {
        let started = Instant::now();
        let failure = match stellar.command(&["tx", "send", signed]).within(patience).stdout() {
            Ok(response) => return Ok(applied(&parse::<Value>(&response, "a transaction")?["result_meta"])),
            Err(failure) => failure,
        };
        if failure.is_rejection() {
            let is_number_taken = failure.mentions("TxBadSeq");
            if earlier_sendings == 0 && !is_number_taken {
                return Ok(Verdict::Rejected(failure));
            }
            // An earlier sending may have applied, or may be waiting to.
            match look_up(stellar, &hash()?) {
                Ok(Some(verdict)) => return Ok(verdict),
                Ok(None) if is_number_taken => return Ok(Verdict::Overtaken),
                _ => {}
            }
        }
        sleep((patience / 4).saturating_sub(started.elapsed()));
    }
    Err(Error::Network(format!(
        "The network has not confirmed transaction {}. It may still apply: look before you repeat it.",
        hash()?
    )))
}

/// None if no ledger has the transaction.
fn look_up(stellar: &Stellar, hash: &str) -> Result<Option<Verdict>> {
    let fetch = |part| stellar.command(&["tx", "fetch", part]).option("hash", hash).stdout();
    // The CLI reports an unknown transaction by an error on a named network, and by silence otherwise.
    let result = match fetch("result") {
        Err(failure) if failure.mentions("not found on") => String::new(),
        result => result?,
    };
    Ok(if result.is_empty() {
        None
    } else if result.contains("\"tx_success\"") {
        Some(applied(&parse(&fetch("meta")?, "a transaction")?))
    } else {
        Some(Verdict::Rejected(Failure::Said(format!("the transaction failed: {result}"))))
    })
}

fn applied(meta: &Value) -> Verdict {
    Verdict::Applied { result: meta["v4"]["soroban_meta"]["return_value"].clone() }
}
