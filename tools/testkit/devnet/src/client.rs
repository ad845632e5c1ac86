//! JSON-RPC calls, and accounts that build and sign transactions.

use dots_devnet::{Network, PASSPHRASE};
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use stellar_xdr::{
    AccountEntry, AccountId, DecoratedSignature, HostFunction, InvokeContractArgs, InvokeHostFunctionOp,
    LedgerEntryData, LedgerKey, LedgerKeyAccount, Limits, Operation, OperationBody, PublicKey, ReadXdr,
    ScAddress, ScSymbol, ScVal, SequenceNumber, Signature, SignatureHint, SorobanAuthorizationEntry,
    SorobanTransactionData, Transaction, TransactionEnvelope, TransactionExt, TransactionV1Envelope, Uint256,
    WriteXdr,
};

/// The whole JSON-RPC response.
pub fn ask(network: &Network, method: &str, params: Value) -> Value {
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    serde_json::from_slice(&network.answer(request.to_string().as_bytes())).unwrap()
}

pub fn result(network: &Network, method: &str, params: Value) -> Value {
    let response = ask(network, method, params);
    assert_eq!(response["error"], Value::Null);
    response["result"].clone()
}

pub fn base64(value: &impl WriteXdr) -> String {
    value.to_xdr_base64(Limits::none()).unwrap()
}

pub fn parse<T: ReadXdr>(text: &Value) -> T {
    T::from_xdr_base64(text.as_str().unwrap(), Limits::none()).unwrap()
}

pub fn call(contract: &ScAddress, function: &str, arguments: Vec<ScVal>) -> OperationBody {
    let host_function = HostFunction::InvokeContract(InvokeContractArgs {
        contract_address: contract.clone(),
        function_name: ScSymbol(function.try_into().unwrap()),
        args: arguments.try_into().unwrap(),
    });
    OperationBody::InvokeHostFunction(InvokeHostFunctionOp { host_function, auth: Default::default() })
}

pub struct Player(SigningKey);

impl Player {
    /// The key whose 32 seed bytes are all this one.
    pub fn new(seed: u8) -> Self {
        Self(SigningKey::from_bytes(&[seed; 32]))
    }

    pub fn funded(network: &Network, seed: u8) -> Self {
        let player = Self::new(seed);
        network.fund(&player.id().to_string()).unwrap();
        player
    }

    pub fn id(&self) -> AccountId {
        AccountId(PublicKey::PublicKeyTypeEd25519(Uint256(self.0.verifying_key().to_bytes())))
    }

    pub fn address(&self) -> ScVal {
        ScVal::Address(ScAddress::Account(self.id()))
    }

    pub fn key(&self) -> String {
        base64(&LedgerKey::Account(LedgerKeyAccount { account_id: self.id() }))
    }

    pub fn account(&self, network: &Network) -> Option<AccountEntry> {
        let found = result(network, "getLedgerEntries", json!({ "keys": [self.key()] }));
        match parse(&found["entries"].get(0)?["xdr"]) {
            LedgerEntryData::Account(account) => Some(account),
            other => panic!("an account's key gave {other:?}"),
        }
    }

    /// The account's next transaction.
    pub fn draft(&self, network: &Network, body: OperationBody) -> Transaction {
        Transaction {
            source_account: self.id().into(),
            fee: 1_000_000_000,
            seq_num: SequenceNumber(self.account(network).unwrap().seq_num.0 + 1),
            operations: [Operation { source_account: None, body }].try_into().unwrap(),
            ..Transaction::default()
        }
    }

    /// A contract call, with the resources and the auth that simulation gives it.
    pub fn prepare(&self, network: &Network, mut body: OperationBody) -> Transaction {
        let trial = TransactionEnvelope::from(self.draft(network, body.clone()));
        let simulated = result(network, "simulateTransaction", json!({ "transaction": base64(&trial) }));
        assert_eq!(simulated["error"], Value::Null);
        if let OperationBody::InvokeHostFunction(InvokeHostFunctionOp { auth, .. }) = &mut body {
            let recorded = simulated["results"][0]["auth"].as_array().unwrap();
            *auth =
                recorded.iter().map(parse).collect::<Vec<SorobanAuthorizationEntry>>().try_into().unwrap();
        }
        let declared: SorobanTransactionData = parse(&simulated["transactionData"]);
        Transaction { ext: TransactionExt::V1(declared), ..self.draft(network, body) }
    }

    /// The `params` of `sendTransaction`.
    pub fn sign(&self, tx: Transaction) -> Value {
        let hash = tx.hash(Sha256::digest(PASSPHRASE).into()).unwrap();
        let signature = DecoratedSignature {
            hint: SignatureHint(*self.0.verifying_key().as_bytes().last_chunk().unwrap()),
            signature: Signature(self.0.sign(&hash).to_bytes().try_into().unwrap()),
        };
        let envelope = TransactionV1Envelope { tx, signatures: [signature].try_into().unwrap() };
        json!({ "transaction": base64(&TransactionEnvelope::Tx(envelope)) })
    }
}
