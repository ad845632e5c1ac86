import { checkOptions, checkStore } from '../engine/input.ts';
import type { OutboxStore } from '../outbox/api.ts';
import { feeOptionsOf } from '../outbox/approval.ts';
import { memoryStore } from '../outbox/entries.ts';
import { Transactions } from '../outbox/outbox.ts';
import { lastingStores } from '../store/index.ts';
import { balanceOf, friendbotUrlOf, requestAirdrop } from './accounts.ts';
import type { Network, NetworkOptions } from './api.ts';
import { contractAddress, deploy, deployJob, functionsOf, quoteUpload, upload, wasmHashOf } from './code.ts';
import { openContract, temporaryBytes } from './contract.ts';
import { accountOf } from './input.ts';
import { lifetimesOf } from './lifetime.ts';
import { mergeAccount } from './merge.ts';
import { Rpc } from './rpc.ts';

/** The default store is the `owner`'s alone, so that two accounts' ids never meet. */
export async function openTransactions(options: NetworkOptions, owner?: string): Promise<Transactions> {
  checkOptions(options, 'The options', [
    'allowHttp',
    'confirmFee',
    'maxFee',
    'pollMilliseconds',
    'headers',
    'outboxStore',
  ]);
  const { outboxStore: given } = options;
  const fees = feeOptionsOf(options);
  checkStore(given, 'outboxStore', ['list', 'put', 'delete']);
  const rpc = await Rpc.open(options);
  const store = given ?? (await lastingStores(rpc.passphrase, owner))?.outbox ?? 'memory';
  // A signer can be given to the client or to the call, and an id must mean the same action either way.
  async function otherStores(player: string): Promise<OutboxStore[]> {
    const owners = store === 'memory' ? [] : [undefined, player].filter((each) => each !== owner);
    const stores = await Promise.all(owners.map((each) => lastingStores(rpc.passphrase, each)));
    return stores.flatMap((each) => each?.outbox ?? []);
  }
  return new Transactions(rpc, store === 'memory' ? memoryStore() : store, fees, given ? undefined : otherStores);
}

export function networkOf(transactions: Transactions): Network {
  const { rpc } = transactions;
  return {
    passphrase: rpc.passphrase,
    outbox: {
      list: () => transactions.list(),
      settle: (id) => transactions.settle(id),
      forget: (id) => transactions.forget(id),
    },
    lifetimes: lifetimesOf(transactions),
    now: () => rpc.clock.now(),
    readTime: () => rpc.latestLedger().then(() => rpc.clock.now()),
    pause: (signal) => rpc.pause(1, signal),
    balance: (address) => balanceOf(rpc, address),
    friendbotUrl: () => friendbotUrlOf(rpc),
    requestAirdrop: (address) => requestAirdrop(rpc, address),
    closeAccount: async (key, destination) => mergeAccount(transactions, key.publicKey(), accountOf(destination), key),
    contract: (bindings, address) => openContract(transactions, bindings, address),
    wasmHashOf: (address) => wasmHashOf(rpc, address),
    functionsOf: (wasmHash) => functionsOf(rpc, wasmHash),
    temporaryBytes: (address, key) => temporaryBytes(rpc, address, key),
    upload: (wasm, signer, options) => upload(transactions, wasm, signer, options),
    quoteUpload: (wasm, signer) => quoteUpload(transactions, wasm, signer),
    contractAddress: (payer, salt) => contractAddress(rpc.passphrase, payer, salt),
    async deploy(bindings, deployment, signer, options) {
      return deploy(transactions, await deployJob(rpc, bindings, deployment, signer), signer, options);
    },
    async quoteDeploy(bindings, deployment, signer) {
      return transactions.quote(await deployJob(rpc, bindings, deployment, signer), signer);
    },
  };
}

/** Reaches an RPC and checks that it serves the network named. For any contract; `createClient` adds the games. */
export async function connect(options: NetworkOptions): Promise<Network> {
  return networkOf(await openTransactions(options));
}
