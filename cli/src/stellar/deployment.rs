//! Deploying a contract, once.

use std::time::SystemTime;

use dots_match::Call;

use super::contract::append_arguments;
use super::process::Printed;
use super::{Code, Identity, Stellar};
use crate::error::Result;
use crate::output;

const MOST_ATTEMPTS: u32 = 3;

impl Stellar {
    /// Uploads the code if need be, and gives the new contract's address.
    ///
    /// Every attempt has the same salt, and so the same address: if one that seemed lost did apply, the
    /// next finds the address taken, and no second contract is paid for.
    pub fn deploy(&self, code: &Code, constructor: &Call, signer: &Identity) -> Result<String> {
        let nanoseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let salt = format!("{nanoseconds:048x}{:016x}", std::process::id());
        let salted = |words| self.command(words).option("salt", &salt).option("source-account", &signer.name);
        let mut attempt = 1;
        loop {
            let deploy = code.append_to(salted(&["contract", "deploy"])).unhurried().word("--");
            let failure = match append_arguments(constructor, deploy).printed() {
                Ok(Printed { stdout: address, stderr }) => {
                    // An upload's rent is the one fee that the CLI warns of, and worth hearing about.
                    stderr.lines().filter(|line| line.contains("due to a fee of")).for_each(output::note);
                    return Ok(address);
                }
                Err(failure) => failure,
            };
            if attempt > 1 && failure.mentions("Error(Storage, ExistingValue)") {
                return Ok(salted(&["contract", "id", "wasm"]).stdout()?);
            }
            if attempt == MOST_ATTEMPTS || !(failure.is_unanswered() || failure.mentions("TxBadSeq")) {
                return Err(code.explain(self, failure));
            }
            attempt += 1;
        }
    }

    /// Like `stellar contract deploy --alias`, this replaces an alias of the same name.
    pub fn save_alias(&self, alias: &str, address: &str) -> Result<()> {
        let add = self.command(&["contract", "alias", "add", "--overwrite"]).option("id", address);
        add.word("--").word(alias).stdout()?;
        Ok(())
    }
}
