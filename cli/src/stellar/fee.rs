//! What a simulated transaction may cost. The CLI decodes and encodes the XDR.

use serde_json::{Value, json};

use super::Stellar;
use crate::error::{Error, Result};

const STROOPS_PER_XLM: u64 = 10_000_000;

/// In stroops.
pub struct Fee {
    inclusion: u64,
    resources: u64,
}

impl Fee {
    /// Before simulation, a transaction's fee is its bid for inclusion alone.
    pub fn of(built: &Value, simulated: &Value) -> Result<Self> {
        let inclusion = stroops(&built["tx"]["tx"]["fee"])?;
        let resources = stroops(&simulated["tx"]["tx"]["ext"]["v1"]["resource_fee"])?;
        Ok(Self { inclusion, resources })
    }

    pub fn within(self, max_xlm: u32) -> Result<Self> {
        let xlm = self.resources.div_ceil(STROOPS_PER_XLM);
        if xlm <= max_xlm.into() {
            return Ok(self);
        }
        Err(Error::Failed(format!(
            "This could cost up to {xlm} XLM, so nothing was sent. A call is that dear when it must restore \
             an archived contract. To pay it, add --max-fee {xlm}."
        )))
    }

    /// A transaction's own fee stops at 429 XLM. Past that it needs this unsigned fee bump around it.
    pub fn bump(&self, stellar: &Stellar, signed: &str, payer: &str) -> Result<Option<String>> {
        if self.resources.saturating_add(self.inclusion) <= u32::MAX.into() {
            return Ok(None);
        }
        // The wrapper counts as a second operation.
        let fee = self.resources.saturating_add(2 * self.inclusion).to_string();
        let bump = json!({"fee_source": payer, "fee": fee, "inner_tx": stellar.decode(signed)?, "ext": "v0"});
        let envelope = json!({"tx_fee_bump": {"tx": bump, "signatures": []}});
        Ok(Some(stellar.command(&["tx", "encode", &envelope.to_string()]).stdout()?))
    }
}

/// XDR's JSON has 64-bit numbers as text.
fn stroops(value: &Value) -> Result<u64> {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .ok_or(Error::failed("The transaction has no fee."))
}
