//! A contract's Wasm, and the interface that ships in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};
use stellar_xdr::{Hash, LedgerEntryData, LedgerKey, LedgerKeyContractCode, ScSpecEntry};

use crate::error::{Error, Result};
use crate::files;
use crate::outbox::Failure;
use crate::output::printable;
use crate::stellar::Stellar;

/// Well over what any network takes.
const MOST_WASM_BYTES: u64 = 1 << 20;

pub struct Code {
    pub hash: Hash,
    pub wasm: Vec<u8>,
    interface: Vec<ScSpecEntry>,
}

impl Code {
    fn new(wasm: Vec<u8>) -> Self {
        let interface = soroban_spec::read::from_wasm(&wasm).unwrap_or_default();
        Self { hash: Hash(Sha256::digest(&wasm).into()), wasm, interface }
    }

    pub fn in_file(path: &Path) -> Result<Self> {
        let mut wasm = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_WASM_BYTES + 1).read_to_end(&mut wasm));
        let length = read.map_err(files::cannot("read", path))?;
        if !wasm.starts_with(b"\0asm") {
            return Err(Error::failed("That file is not Wasm."));
        }
        if length as u64 > MOST_WASM_BYTES {
            return Err(Error::failed("That file is over 1 MiB, which is too large for a contract."));
        }
        Ok(Self::new(wasm))
    }

    pub fn uploaded(stellar: &Stellar, hash: Hash) -> Result<Self> {
        match stellar.rpc.entry(&code_key(hash))?.found.map(|stored| stored.data) {
            Some(LedgerEntryData::ContractCode(stored)) => Ok(Self::new(stored.code.into())),
            _ => Err(Error::failed("This network has no code with that hash. Upload it with --wasm FILE.")),
        }
    }

    pub fn key(&self) -> LedgerKey {
        code_key(self.hash.clone())
    }

    pub fn has_function(&self, name: &str) -> bool {
        let is_it =
            |entry: &_| matches!(entry, ScSpecEntry::FunctionV0(it) if it.name.as_slice() == name.as_bytes());
        self.interface.iter().any(is_it)
    }

    /// Puts a refusal into words: the rules' own, or else those that ship in the code.
    pub fn explain(&self, failure: Failure) -> Error {
        let Some(code) = failure.code else { return failure.into() };
        let mut cases = self.interface.iter().flat_map(|entry| match entry {
            ScSpecEntry::UdtErrorEnumV0(errors) => errors.cases.as_slice(),
            _ => &[],
        });
        match (
            dots_match::Error::from_code(code),
            cases.find(|case| case.value == code && !case.doc.is_empty()),
        ) {
            (Some(refusal), _) => refusal.into(),
            (None, Some(case)) => {
                Error::Refused { code, message: printable(&case.doc.to_utf8_string_lossy()) }
            }
            (None, None) => failure.into(),
        }
    }
}

pub fn code_key(hash: Hash) -> LedgerKey {
    LedgerKey::ContractCode(LedgerKeyContractCode { hash })
}
