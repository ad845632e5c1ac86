//! Damaging sound transactions, and signing them afterwards so that they get past the signature check.

use dots_devnet::{Network, PASSPHRASE};
use serde_json::json;
use sha2::{Digest, Sha256};
use stellar_xdr::{
    AlphaNum4, Asset, AssetCode4, ChangeTrustAsset, ChangeTrustOp, ContractId, ContractIdPreimage,
    CreateAccountOp, ExtendFootprintTtlOp, ExtensionPoint, Hash, HashIdPreimage, HashIdPreimageContractId,
    LedgerFootprint, Limits, OperationBody as Body, PaymentOp, ReadXdr, ScAddress, Transaction,
    TransactionExt, TransactionResult, WriteXdr,
};
use tempfile::TempDir;

use crate::client::{Player, call, parse, result};
use crate::sample::{SAMPLE, state_with, third_move};

/// Which 32-bit word of a transaction's XDR to overwrite, modulo their number, and with what.
pub type Edit = (usize, u32);

/// The sample's network, and one transaction of each kind that would succeed on it.
pub struct Trial {
    pub network: Network,
    sender: Player,
    sound: Vec<Transaction>,
    _folder: TempDir,
}

impl Trial {
    pub fn start() -> Self {
        let (folder, path) = state_with(SAMPLE);
        let network = Network::open(Some(&path)).unwrap();
        let sender = Player::new(1);
        let sound = sound_transactions(&network, &sender, &Player::new(2));
        Self { network, sender, sound, _folder: folder }
    }

    /// Sends a damaged transaction, checks what it cost, and gives REFUSED, FAILED or SUCCESS.
    /// Gives nothing if the edits leave no transaction.
    pub fn send(&self, kind: usize, edits: &[Edit]) -> Option<String> {
        let Self { network, sender, sound, .. } = self;
        let mut expected = sender.account(network).unwrap();
        let mut tx = sound[kind % sound.len()].clone();
        tx.seq_num.0 = expected.seq_num.0 + 1;
        let params = sender.sign(damage(&tx, edits)?);

        result(network, "simulateTransaction", params.clone());
        let sent = result(network, "sendTransaction", params);
        if sent["status"] != "PENDING" {
            assert_eq!(sender.account(network).unwrap(), expected);
            return Some("REFUSED".into());
        }
        let found = result(network, "getTransaction", json!({ "hash": sent["hash"] }));
        if found["status"] != "SUCCESS" {
            expected.balance -= parse::<TransactionResult>(&found["resultXdr"]).fee_charged;
            expected.seq_num.0 += 1;
            // The extension notes when that number was used.
            let account = sender.account(network).unwrap();
            expected.ext = account.ext.clone();
            assert_eq!(account, expected);
        }
        found["status"].as_str().map(Into::into)
    }
}

fn damage(tx: &Transaction, edits: &[Edit]) -> Option<Transaction> {
    let mut bytes = tx.to_xdr(Limits::none()).unwrap();
    let (words, _) = bytes.as_chunks_mut();
    for &(index, value) in edits {
        words[index % words.len()] = value.to_be_bytes();
    }
    Transaction::from_xdr(&bytes, Limits::len(bytes.len())).ok()
}

fn native_asset() -> ScAddress {
    let preimage = HashIdPreimage::ContractId(HashIdPreimageContractId {
        network_id: Hash(Sha256::digest(PASSPHRASE).into()),
        contract_id_preimage: ContractIdPreimage::Asset(Asset::Native),
    });
    ScAddress::Contract(ContractId(Hash(Sha256::digest(preimage.to_xdr(Limits::none()).unwrap()).into())))
}

fn sound_transactions(network: &Network, alice: &Player, bob: &Player) -> Vec<Transaction> {
    let line =
        ChangeTrustAsset::CreditAlphanum4(AlphaNum4 { asset_code: AssetCode4(*b"DOTS"), issuer: bob.id() });
    let classic = [
        Body::Payment(PaymentOp { destination: bob.id().into(), asset: Asset::Native, amount: 5 }),
        Body::CreateAccount(CreateAccountOp { destination: Player::new(3).id(), starting_balance: 1 << 24 }),
        Body::ChangeTrust(ChangeTrustOp { line, limit: 5 }),
    ];
    let transfer = call(&native_asset(), "transfer", vec![alice.address(), bob.address(), 5_i128.into()]);
    let mut sound = Vec::from(classic.map(|body| alice.draft(network, body)));
    let play = alice.prepare(network, third_move(network));
    let TransactionExt::V1(declared) = &play.ext else { panic!("a prepared call declares its resources") };
    let instance = &declared.resources.footprint.read_write;
    let extension =
        Body::ExtendFootprintTtl(ExtendFootprintTtlOp { ext: ExtensionPoint::V0, extend_to: 1 << 21 });
    let rent = [
        (extension, LedgerFootprint { read_only: instance.clone(), ..Default::default() }),
        (
            Body::RestoreFootprint(Default::default()),
            LedgerFootprint { read_write: instance.clone(), ..Default::default() },
        ),
    ];
    for (body, footprint) in rent {
        let mut declared = declared.clone();
        declared.resources.footprint = footprint;
        declared.resource_fee = 100_000_000;
        sound.push(Transaction { ext: TransactionExt::V1(declared), ..alice.draft(network, body) });
    }
    sound.extend([play, alice.prepare(network, transfer)]);
    sound
}
