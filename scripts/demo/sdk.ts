// The demo through Stellar's JS SDK, with two new keys.

import { readFile } from 'node:fs/promises';

import {
  BASE_FEE,
  contract,
  hash,
  Keypair,
  Operation,
  rpc,
  Transaction,
  TransactionBuilder,
  xdr,
} from '@stellar/stellar-sdk';

import { PLAYERS, type Arguments, type Player, type Route } from './route.ts';

type Call = contract.AssembledTransaction<unknown>;
type Functions = Record<string, ((args?: Arguments) => Promise<Call>) | undefined>;

/** `signAndSend` alone resolves even if the transaction fails. */
async function applied<Value>(call: contract.AssembledTransaction<Value>): Promise<Value> {
  const sent = await call.signAndSend();
  if (sent.getTransactionResponse?.status !== rpc.Api.GetTransactionStatus.SUCCESS)
    throw new Error('a transaction failed');
  return sent.result;
}

/** An upload's rent is more than a transaction's own fee can hold, so this leaves it all to a fee bump. */
function withRentUnpaid(draft: Transaction, simulation: rpc.Api.SimulateTransactionSuccessResponse): Transaction {
  const ext = xdr.TransactionExt.sorobanData(simulation.transactionData.build()).toXdrObject();
  const plain = draft.toEnvelope();
  if (plain.type !== 'envelopeTypeTx') throw new Error(`the SDK built an ${plain.type}`);
  const tx = xdr.Transaction.fromXdrObject({ ...plain.value.tx.toXdrObject(), ext });
  const envelope = xdr.TransactionEnvelope.envelopeTypeTx(new xdr.TransactionV1Envelope({ tx, signatures: [] }));
  return new Transaction(envelope, draft.networkPassphrase);
}

export async function openSdk(rpcUrl: string, networkPassphrase: string): Promise<Route> {
  const server = new rpc.Server(rpcUrl, { allowHttp: true });
  const keys = { alice: Keypair.random(), bob: Keypair.random() };
  for (const player of PLAYERS) await server.fundAddress(keys[player].publicKey());
  let match: contract.Client | undefined;

  function optionsOf(player: Player) {
    const signer = contract.basicNodeSigner(keys[player], networkPassphrase);
    return { rpcUrl, networkPassphrase, allowHttp: true, publicKey: keys[player].publicKey(), ...signer };
  }

  /** The SDK wants addresses, and every argument named, even one that is left out. */
  function inFull(spec: contract.Spec, name: string, args: Arguments): Arguments {
    const inputs = spec.getFunc(name).inputs.map((input) => input.name.toString());
    const addressOr = (value: unknown): unknown =>
      value === 'alice' || value === 'bob' ? keys[value].publicKey() : value;
    return Object.fromEntries(inputs.map((input) => [input, addressOr(args[input] ?? null)]));
  }

  function simulate(player: Player, name: string, args?: Arguments): Promise<Call> {
    if (!match) throw new Error('no match is deployed');
    const client = new contract.Client(match.spec, { ...optionsOf(player), contractId: match.options.contractId });
    const method = (client as unknown as Functions)[name];
    if (!method) throw new Error(`the match has no function ${name}`);
    return method(args && inFull(match.spec, name, args));
  }

  return {
    address: (player) => Promise.resolve(keys[player].publicKey()),
    balance: async (player) => (await server.getAccountEntry(keys[player].publicKey())).balance,
    async upload(file) {
      const wasm = await readFile(file);
      const draft = new TransactionBuilder(await server.getAccount(keys.alice.publicKey()), {
        fee: BASE_FEE,
        networkPassphrase,
      })
        .addOperation(Operation.uploadContractWasm({ wasm }))
        .setTimeout(contract.DEFAULT_TIMEOUT)
        .build();
      const simulation = await server.simulateTransaction(draft);
      if (rpc.Api.isSimulationError(simulation)) throw new Error(simulation.error);
      const inner = withRentUnpaid(draft, simulation);
      inner.sign(keys.alice);
      const bump = TransactionBuilder.buildFeeBumpTransaction(keys.alice, BASE_FEE, inner, networkPassphrase);
      bump.sign(keys.alice);
      const { status } = await server.pollTransaction((await server.sendTransaction(bump)).hash);
      if (status !== rpc.Api.GetTransactionStatus.SUCCESS) throw new Error(`the upload ended as ${status}`);
      return Buffer.from(hash(wasm)).toString('hex');
    },
    async deploy(wasmHash, args) {
      const spec = contract.Spec.fromWasm(await server.getContractWasmByHash(wasmHash, 'hex'));
      const terms = inFull(spec, '__constructor', args);
      match = await applied(await contract.Client.deploy(terms, { ...optionsOf('alice'), wasmHash }));
    },
    async send(player, name, args) {
      console.log(`> match.${name}(${JSON.stringify(args)})`);
      const answer = (await applied(await simulate(player, name, args))) as contract.Result<unknown>;
      console.log(JSON.stringify(answer.unwrap()));
    },
    read: async (name) => (await simulate('alice', name)).result,
  };
}
