//! A ledger on protocol 30, just large enough to run the built contracts. No SDK for that protocol fits them, so
//! arguments and results are XDR values. A failed call fails the test.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use soroban_env_host::budget::Budget;
use soroban_env_host::e2e_invoke::{RecordingInvocationAuthMode, invoke_host_function_in_recording_mode};
use soroban_env_host::storage::{EntryWithLiveUntil, SnapshotSource};
use soroban_env_host::xdr::*;
use soroban_env_host::{HostError, LedgerInfo};

pub const STARTING_BALANCE: i64 = 1_000_000_000;
pub const NOW: u64 = 1_800_000_000;

#[derive(Clone, Default)]
pub struct Ledger {
    entries: BTreeMap<LedgerKey, EntryWithLiveUntil>,
    calls: u32,
    /// Who had to sign the last call.
    pub signers: Vec<ScVal>,
}

impl SnapshotSource for Ledger {
    fn get(&self, key: &Rc<LedgerKey>) -> Result<Option<EntryWithLiveUntil>, HostError> {
        Ok(self.entries.get(key).cloned())
    }
}

impl Ledger {
    /// The address of a new account that holds [`STARTING_BALANCE`].
    pub fn account(&mut self, number: u8) -> ScVal {
        let account = AccountEntry {
            account_id: account_id(number),
            balance: STARTING_BALANCE,
            thresholds: Thresholds([1, 0, 0, 0]),
            ..AccountEntry::default()
        };
        let entry = LedgerEntry { data: LedgerEntryData::Account(account), ..LedgerEntry::default() };
        self.entries.insert(entry.to_key(), (Rc::new(entry), None));
        ScVal::Address(ScAddress::Account(account_id(number)))
    }

    /// The address of the native asset's contract.
    pub fn lumens(&mut self) -> ScVal {
        let create = CreateContractArgs {
            contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
            executable: ContractExecutable::StellarAsset,
        };
        self.run(HostFunction::CreateContract(create)).expect("the asset deploys")
    }

    /// The hash of a built contract, such as `connect_four`.
    pub fn upload(&mut self, name: &str) -> ScVal {
        let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/wasm32v1-none/release");
        let wasm = std::fs::read(built.join(name).with_extension("wasm")).expect("run make contracts first");
        self.run(HostFunction::UploadContractWasm(wasm.try_into().unwrap())).expect("the host takes the code")
    }

    pub fn deploy(&mut self, name: &str, arguments: &[ScVal]) -> ScVal {
        let ScVal::Bytes(hash) = self.upload(name) else { panic!("an upload gives a hash") };
        let hash = Hash(hash.as_slice().try_into().unwrap());
        let origin = ContractIdPreimageFromAddress {
            address: ScAddress::Account(account_id(0)),
            salt: Uint256(self.seed()),
        };
        let create = CreateContractArgsV2 {
            contract_id_preimage: ContractIdPreimage::Address(origin),
            executable: ContractExecutable::Wasm(hash),
            constructor_args: arguments.try_into().unwrap(),
        };
        self.run(HostFunction::CreateContractV2(create)).expect("the contract deploys")
    }

    pub fn call(&mut self, contract: &ScVal, function: &str, arguments: &[ScVal]) -> ScVal {
        self.try_call(contract, function, arguments).unwrap_or_else(|error| panic!("{function}: {error:?}"))
    }

    pub fn try_call(
        &mut self,
        contract: &ScVal,
        function: &str,
        arguments: &[ScVal],
    ) -> Result<ScVal, ScError> {
        let ScVal::Address(address) = contract else { panic!("a contract is named by its address") };
        self.run(HostFunction::InvokeContract(InvokeContractArgs {
            contract_address: address.clone(),
            function_name: function.try_into().unwrap(),
            args: arguments.try_into().unwrap(),
        }))
    }

    /// Account 0 sends every transaction, so each other signer shows in the recorded authorisations.
    fn run(&mut self, function: HostFunction) -> Result<ScVal, ScError> {
        self.calls += 1;
        let info = LedgerInfo {
            protocol_version: 30,
            sequence_number: self.calls,
            timestamp: NOW,
            network_id: [0; 32],
            base_reserve: 5_000_000,
            min_temp_entry_ttl: 17_280,
            min_persistent_entry_ttl: 2_073_600,
            max_entry_ttl: 3_110_400,
        };
        let outcome = invoke_host_function_in_recording_mode(
            &Budget::default(),
            false,
            &function,
            &account_id(0),
            RecordingInvocationAuthMode::recording(true, false),
            info,
            Rc::new(self.clone()),
            self.seed(),
            &mut Vec::new(),
        )
        .expect("the host runs");
        let returned = outcome.invoke_result.map_err(|failure| ScError::try_from(failure.error).unwrap())?;

        self.signers = outcome.auth.into_iter().filter_map(signer).collect();
        for change in outcome.ledger_changes.into_iter().filter(|change| !change.read_only) {
            let key = LedgerKey::from_xdr(change.encoded_key, Limits::none()).unwrap();
            let live_until = change.ttl_change.map(|lifetime| lifetime.new_live_until_ledger);
            match change.encoded_new_value.map(|bytes| LedgerEntry::from_xdr(bytes, Limits::none()).unwrap())
            {
                Some(entry) => self.entries.insert(key, (Rc::new(entry), live_until)),
                None => self.entries.remove(&key),
            };
        }
        Ok(returned)
    }

    /// Another for each call.
    fn seed(&self) -> [u8; 32] {
        std::array::from_fn(|index| self.calls.to_le_bytes()[index % 4])
    }
}

fn account_id(number: u8) -> AccountId {
    AccountId(PublicKey::PublicKeyTypeEd25519(Uint256([number; 32])))
}

fn signer(entry: SorobanAuthorizationEntry) -> Option<ScVal> {
    match entry.credentials {
        SorobanCredentials::Address(credentials) => Some(ScVal::Address(credentials.address)),
        _ => None,
    }
}
