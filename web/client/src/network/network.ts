import { badInput, checkOptions } from '../engine/input.ts';
import { balanceOf, requestAirdrop } from './accounts.ts';
import type { Network, NetworkOptions } from './api.ts';
import { deploy, deployJob, upload, wasmHashOf } from './code.ts';
import { openContract } from './contract.ts';
import { Rpc } from './rpc.ts';
import { Transactions } from './transactions.ts';

export async function openTransactions(options: NetworkOptions): Promise<Transactions> {
  checkOptions(options, 'The options');
  if (options.confirmFee !== undefined && typeof options.confirmFee !== 'function') {
    throw badInput('"confirmFee" must be a function.');
  }
  return new Transactions(await Rpc.open(options), options);
}

export function networkOf(transactions: Transactions): Network {
  const { rpc } = transactions;
  return {
    passphrase: rpc.passphrase,
    now: () => rpc.clock.now(),
    balance: (address) => balanceOf(rpc, address),
    requestAirdrop: (address) => requestAirdrop(rpc, address),
    contract: (bindings, address) => openContract(transactions, bindings, address),
    wasmHashOf: (address) => wasmHashOf(rpc, address),
    upload: (wasm, signer) => upload(transactions, wasm, signer),
    async deploy(bindings, deployment, signer) {
      return deploy(transactions, await deployJob(rpc, bindings, deployment, signer), signer);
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
