//! The network's identity, limits and fee rates: mainnet's, as soroban-sdk 28 records them.

use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use soroban_env_host::budget::Budget;
use soroban_env_host::storage::{EntryWithLiveUntil, SnapshotSource};
use soroban_env_host::{HostError, LedgerInfo};
use soroban_simulation::NetworkConfig;
use stellar_xdr::{
    ConfigSettingContractBandwidthV0, ConfigSettingContractComputeV0, ConfigSettingContractEventsV0,
    ConfigSettingContractHistoricalDataV0, ConfigSettingContractLedgerCostExtV0,
    ConfigSettingContractLedgerCostV0, ConfigSettingEntry, LedgerEntry, LedgerEntryData, LedgerEntryExt,
    LedgerKey, StateArchivalSettings,
};

use crate::cost_model;

/// The passphrase of the Stellar CLI's built-in `local` network.
pub const PASSPHRASE: &str = "Standalone Network ; February 2017";
pub const PROTOCOL: u32 = soroban_env_host::meta::INTERFACE_VERSION.protocol;

pub const STROOPS_PER_LUMEN: i64 = 10_000_000;
pub const TOTAL_STROOPS: i64 = 100_000_000_000 * STROOPS_PER_LUMEN;
pub const BASE_FEE: u32 = 100;
pub const BASE_RESERVE: u32 = 5_000_000;

pub const MAX_INSTRUCTIONS: u32 = 400_000_000;
pub const MAX_MEMORY_BYTES: u32 = 40 << 20;
pub const MAX_FOOTPRINT_ENTRIES: u32 = 400;
pub const MAX_DISK_READ_ENTRIES: u32 = 200;
pub const MAX_DISK_READ_BYTES: u32 = 200_000;
pub const MAX_WRITE_ENTRIES: u32 = 200;
pub const MAX_WRITE_BYTES: u32 = 132_096;
/// A call's events and its return value together.
pub const MAX_EVENT_BYTES: u32 = 16_384;
pub const MAX_TRANSACTION_BYTES: u32 = 132_096;
pub const MAX_KEY_BYTES: u32 = 250;
pub const MAX_ENTRY_BYTES: u32 = 65_536;
pub const MAX_WASM_BYTES: u32 = 131_072;

const LEDGERS_PER_DAY: u32 = 17_280;
pub const MAX_LIFETIME_LEDGERS: u32 = 180 * LEDGERS_PER_DAY;
/// How long ledgers, transactions and events can be read: stellar-rpc's default.
pub const RETENTION_LEDGERS: u32 = 7 * LEDGERS_PER_DAY;
/// The most transactions that wait for a ledger, and so the most in one.
pub const MAX_PENDING: u32 = 1_000;
/// For this long after it was applied or dropped, a transaction that is sent again is put off.
pub const BAN_LEDGERS: u32 = 10;

/// The rent rates that the devnet takes. The host charges no less than the lowest.
pub const RENT_RATES: RangeInclusive<i64> = 1_000..=1_000_000;

/// The public network whose shortest lifetimes new entries get.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Lifetimes {
    /// 120 days, or one for a temporary entry
    #[default]
    Mainnet,
    /// 7 days, or an hour for a temporary entry
    Testnet,
}

impl Lifetimes {
    /// In ledgers: of a temporary entry, and of a persistent one.
    fn shortest(self) -> (u32, u32) {
        match self {
            Self::Mainnet => (LEDGERS_PER_DAY, 120 * LEDGERS_PER_DAY),
            Self::Testnet => (LEDGERS_PER_DAY / 24, 7 * LEDGERS_PER_DAY),
        }
    }
}

/// The terms on which the network stores entries. Start from `Terms::default()`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Terms {
    /// Stroops for each KiB, within [`RENT_RATES`].
    pub rent_rate: i64,
    pub lifetimes: Lifetimes,
}

impl Default for Terms {
    fn default() -> Self {
        Self { rent_rate: 12_000, lifetimes: Lifetimes::Mainnet }
    }
}

pub fn network_id() -> [u8; 32] {
    Sha256::digest(PASSPHRASE).into()
}

pub struct Settings {
    /// As clients read them, with `getLedgerEntries`.
    pub entries: SettingEntries,
    /// As the host and simulation take them.
    pub config: NetworkConfig,
}

impl Settings {
    pub fn new(terms: Terms) -> Result<Self> {
        let (lowest, highest) = RENT_RATES.into_inner();
        ensure!(RENT_RATES.contains(&terms.rent_rate), "the rent rate must be from {lowest} to {highest}");
        let entries = SettingEntries(setting_entries(terms)?);
        Ok(Self { config: NetworkConfig::load_from_snapshot(&entries)?, entries })
    }

    /// A ledger, as the host is told of it.
    pub fn ledger_info(&self, sequence: u32, close_time: u64) -> LedgerInfo {
        LedgerInfo {
            protocol_version: PROTOCOL,
            sequence_number: sequence,
            timestamp: close_time,
            network_id: network_id(),
            base_reserve: BASE_RESERVE,
            min_temp_entry_ttl: self.config.min_temp_entry_ttl,
            min_persistent_entry_ttl: self.config.min_persistent_entry_ttl,
            max_entry_ttl: MAX_LIFETIME_LEDGERS,
        }
    }

    /// Diagnostics draw on a second allowance, which stays whole however few instructions are declared.
    pub fn budget(&self, instructions: u32) -> Result<Budget> {
        Ok(Budget::try_from_configs_with_shadow_limits(
            instructions.into(),
            MAX_MEMORY_BYTES.into(),
            MAX_INSTRUCTIONS.into(),
            MAX_MEMORY_BYTES.into(),
            self.config.cpu_cost_params.clone(),
            self.config.memory_cost_params.clone(),
        )?)
    }
}

pub struct SettingEntries(Vec<ConfigSettingEntry>);

impl SettingEntries {
    pub fn find(&self, key: &LedgerKey) -> Option<LedgerEntry> {
        let LedgerKey::ConfigSetting(key) = key else { return None };
        let setting = self.0.iter().find(|setting| setting.discriminant() == key.config_setting_id)?;
        Some(LedgerEntry {
            last_modified_ledger_seq: 1,
            data: LedgerEntryData::ConfigSetting(setting.clone()),
            ext: LedgerEntryExt::V0,
        })
    }
}

impl SnapshotSource for SettingEntries {
    fn get(&self, key: &Rc<LedgerKey>) -> Result<Option<EntryWithLiveUntil>, HostError> {
        Ok(self.find(key).map(|entry| (Rc::new(entry), None)))
    }
}

/// A ledger has no limits of its own here, so each is given as what a full queue could use.
fn setting_entries(terms: Terms) -> Result<Vec<ConfigSettingEntry>> {
    use ConfigSettingEntry as Setting;
    let (min_temporary_ttl, min_persistent_ttl) = terms.lifetimes.shortest();
    let (cpu, memory) = cost_model::parameters()?;
    Ok(vec![
        Setting::ContractMaxSizeBytes(MAX_WASM_BYTES),
        Setting::ContractDataKeySizeBytes(MAX_KEY_BYTES),
        Setting::ContractDataEntrySizeBytes(MAX_ENTRY_BYTES),
        Setting::ContractCostParamsCpuInstructions(cpu),
        Setting::ContractCostParamsMemoryBytes(memory),
        Setting::ContractComputeV0(ConfigSettingContractComputeV0 {
            ledger_max_instructions: i64::from(MAX_INSTRUCTIONS) * i64::from(MAX_PENDING),
            tx_max_instructions: MAX_INSTRUCTIONS.into(),
            fee_rate_per_instructions_increment: 7,
            tx_memory_limit: MAX_MEMORY_BYTES,
        }),
        Setting::ContractLedgerCostV0(ConfigSettingContractLedgerCostV0 {
            ledger_max_disk_read_entries: MAX_DISK_READ_ENTRIES * MAX_PENDING,
            ledger_max_disk_read_bytes: MAX_DISK_READ_BYTES * MAX_PENDING,
            ledger_max_write_ledger_entries: MAX_WRITE_ENTRIES * MAX_PENDING,
            ledger_max_write_bytes: MAX_WRITE_BYTES * MAX_PENDING,
            tx_max_disk_read_entries: MAX_DISK_READ_ENTRIES,
            tx_max_disk_read_bytes: MAX_DISK_READ_BYTES,
            tx_max_write_ledger_entries: MAX_WRITE_ENTRIES,
            tx_max_write_bytes: MAX_WRITE_BYTES,
            fee_disk_read_ledger_entry: 1_563,
            fee_write_ledger_entry: 2_500,
            fee_disk_read1_kb: 447,
            // Equal ends make rent one price, whatever the size of the state.
            soroban_state_target_size_bytes: 3_000_000_000,
            rent_fee1_kb_soroban_state_size_low: terms.rent_rate,
            rent_fee1_kb_soroban_state_size_high: terms.rent_rate,
            soroban_state_rent_fee_growth_factor: 0,
        }),
        Setting::ContractLedgerCostExtV0(ConfigSettingContractLedgerCostExtV0 {
            tx_max_footprint_entries: MAX_FOOTPRINT_ENTRIES,
            fee_write1_kb: 875,
        }),
        Setting::ContractHistoricalDataV0(ConfigSettingContractHistoricalDataV0 {
            fee_historical1_kb: 4_059,
        }),
        Setting::ContractEventsV0(ConfigSettingContractEventsV0 {
            tx_max_contract_events_size_bytes: MAX_EVENT_BYTES,
            fee_contract_events1_kb: 5_000,
        }),
        Setting::ContractBandwidthV0(ConfigSettingContractBandwidthV0 {
            ledger_max_txs_size_bytes: MAX_TRANSACTION_BYTES * MAX_PENDING,
            tx_max_size_bytes: MAX_TRANSACTION_BYTES,
            fee_tx_size1_kb: 406,
        }),
        Setting::StateArchival(StateArchivalSettings {
            max_entry_ttl: MAX_LIFETIME_LEDGERS,
            min_temporary_ttl,
            min_persistent_ttl,
            persistent_rent_rate_denominator: 1_215,
            temp_rent_rate_denominator: 2_430,
            ..StateArchivalSettings::default()
        }),
        Setting::LiveSorobanStateSizeWindow([0].try_into()?),
    ])
}
