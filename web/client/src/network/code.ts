// Contracts' code: finding it, uploading it, and making contracts from it.

import { Address, Contract, hash, Operation, StrKey, xdr } from '@stellar/stellar-sdk';
import { Spec } from '@stellar/stellar-sdk/contract';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { SendOptions } from '../outbox/api.ts';
import { receiptOf, type Transactions } from '../outbox/outbox.ts';
import type { Bindings, Quote } from './api.ts';
import { fromHex, toHex } from './hex.ts';
import { accountOf, contractOf, hashOf } from './input.ts';
import type { Rpc } from './rpc.ts';
import { addressOf, type AnySigner, payerOf } from './signer.ts';
import type { Job } from './simulation.ts';
import { encodeArgs, specOf } from './spec.ts';

const MAX_WASM_BYTES = 128 << 10;
const WASM_MAGIC = '0061736d';
const SALT_BYTES = 32;
const CONSTRUCTOR = '__constructor';

export const codeKey = (wasmHash: string): xdr.LedgerKey =>
  xdr.LedgerKey.contractCode(new xdr.LedgerKeyContractCode({ hash: new xdr.Hash(fromHex(wasmHash)) }));

export const instanceKey = (address: string): xdr.LedgerKey => new Contract(address).getFootprint();

export function hashOfWasm(wasm: unknown): string {
  if (!(wasm instanceof Uint8Array) || wasm.length > MAX_WASM_BYTES || toHex(wasm.subarray(0, 4)) !== WASM_MAGIC) {
    throw badInput(`A contract's code is a Wasm file of at most ${MAX_WASM_BYTES >> 10} KiB.`);
  }
  return toHex(hash(wasm));
}

export async function wasmHashOf(rpc: Rpc, address: string): Promise<string | null> {
  const { entry } = await rpc.entry(instanceKey(contractOf(address)));
  if (entry?.type !== 'contractData' || entry.value.val.type !== 'scvContractInstance') {
    throw new ClientError('not-found', 'No contract on this network has that address.', { address });
  }
  const { executable } = entry.value.val.value;
  return executable.type === 'contractExecutableWasm' ? toHex(executable.value.value) : null;
}

export async function functionsOf(rpc: Rpc, wasmHash: string): Promise<string[]> {
  const { entry } = await rpc.entry(codeKey(hashOf(wasmHash)));
  if (entry?.type !== 'contractCode') throw new ClientError('not-found', 'No code on this network has that hash.');
  const functions = Spec.fromWasm(entry.value.code).funcs();
  return functions.map(({ name }) => name.toString());
}

export async function upload(
  transactions: Transactions,
  wasm: Uint8Array,
  signer: AnySigner,
  options?: SendOptions,
): Promise<string> {
  const wasmHash = hashOfWasm(wasm);
  const operation = async (rpc: Rpc): Promise<xdr.Operation | undefined> =>
    (await rpc.entry(codeKey(wasmHash))).entry ? undefined : Operation.uploadContractWasm({ wasm });
  await transactions.send({ purpose: 'upload', isNamed: true, operation }, signer, options);
  return wasmHash;
}

export async function quoteUpload(transactions: Transactions, wasm: Uint8Array, signer: AnySigner): Promise<Quote> {
  hashOfWasm(wasm);
  return transactions.quote({ purpose: 'upload', operation: Operation.uploadContractWasm({ wasm }) }, signer);
}

function saltOf(salt: unknown): Uint8Array {
  if (salt instanceof Uint8Array && salt.length === SALT_BYTES) return salt;
  throw badInput(`A salt is ${SALT_BYTES} bytes.`);
}

export function contractAddress(passphrase: string, payer: string, salt: Uint8Array): string {
  const address = new Address(accountOf(payer)).toScAddress();
  const origin = new xdr.ContractIdPreimageFromAddress({ address, salt: saltOf(salt) });
  const preimage = new xdr.HashIdPreimageContractId({
    networkId: hash(new TextEncoder().encode(passphrase)),
    contractIdPreimage: xdr.ContractIdPreimage.contractIdPreimageFromAddress(origin),
  });
  return StrKey.encodeContract(hash(xdr.HashIdPreimage.envelopeTypeContractId(preimage).toXdr()));
}

interface DeployJob extends Job {
  /** The contract's address, if the caller's salt fixes it. */
  readonly fixedAddress: string | undefined;
}

export async function deployJob(
  rpc: Rpc,
  bindings: Bindings<unknown>,
  { wasmHash, args, salt }: { readonly wasmHash: string; readonly args: unknown; readonly salt?: Uint8Array },
  signer: AnySigner,
): Promise<DeployJob> {
  const spec = specOf(bindings, rpc);
  const hasConstructor = spec.funcs().some(({ name }) => name.toString() === CONSTRUCTOR);
  const payer = await addressOf(payerOf(signer));
  const fixedAddress = salt === undefined ? undefined : contractAddress(rpc.passphrase, payer, salt);
  const operation = Operation.createCustomContract({
    address: new Address(payer),
    wasmHash: fromHex(hashOf(wasmHash)),
    salt: salt ?? crypto.getRandomValues(new Uint8Array(SALT_BYTES)),
    constructorArgs: hasConstructor ? encodeArgs(spec, CONSTRUCTOR, args) : [],
  });
  return { purpose: 'create', operation, spec, fixedAddress };
}

export async function deploy(
  transactions: Transactions,
  { fixedAddress, ...job }: DeployJob,
  signer: AnySigner,
  options?: SendOptions,
): Promise<string> {
  if (fixedAddress !== undefined) {
    // This is asked before each try, since a transaction of an interrupted run may land first.
    const operation = async (rpc: Rpc): Promise<xdr.Operation | undefined> =>
      (await rpc.entry(instanceKey(fixedAddress))).entry ? undefined : job.operation;
    await transactions.send({ ...job, operation }, signer, options);
    return fixedAddress;
  }
  const { value, hash: sent } = receiptOf(await transactions.send(job, signer, options));
  if (value?.type !== 'scvAddress') {
    throw new ClientError('unconfirmed', "The RPC did not give the new contract's address.", { hash: sent });
  }
  return Address.fromScVal(value).toString();
}
