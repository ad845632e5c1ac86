// The contracts that the devnet's tests run: Dots, probe.wat and account.wat.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { Address, Contract, Operation, hash, scValToNative, xdr, type Keypair } from '@stellar/stellar-sdk';

import { wasmPath } from '../../support/paths.ts';
import type { Chain } from './chain.ts';

export type Dot = [x: number, y: number];
export type Edge = [from: Dot, to: Dot];

export const DOTS_WASM = wasmPath('dots');

export const u32 = (value: number): xdr.ScVal => xdr.ScVal.scvU32(value);
export const symbol = (name: string): xdr.ScVal => xdr.ScVal.scvSymbol(name);
export const address = (key: Keypair): xdr.ScVal => new Address(key.publicKey()).toScVal();

export async function upload(chain: Chain, source: Keypair, wasm: Uint8Array): Promise<Uint8Array> {
  await chain.invoke(source, Operation.uploadContractWasm({ wasm }));
  return hash(wasm);
}

export async function deploy(
  chain: Chain,
  source: Keypair,
  wasmHash: Uint8Array,
  constructorArgs: xdr.ScVal[] = [],
): Promise<Contract> {
  const creation = Operation.createCustomContract({
    address: new Address(source.publicKey()),
    wasmHash,
    constructorArgs,
  });
  const { returnValue } = await chain.invoke(source, creation);
  assert.ok(returnValue);
  return new Contract(Address.fromScVal(returnValue).toString());
}

/** What a call would return. */
export async function read<Value>(chain: Chain, source: Keypair, call: xdr.Operation): Promise<Value> {
  const { result } = await chain.simulate(await chain.build(source, [call]));
  assert.ok(result);
  return scValToNative(result.retval) as Value;
}

/** Assembles a contract in this folder. */
function assemble(file: string): Uint8Array {
  const text = fileURLToPath(new URL(file, import.meta.url));
  const code = execFileSync('wasm-opt', [text, '--mvp-features', '--quiet', '--output', '-']);
  // The custom section in which a contract names its protocol, here 28.
  const name = Buffer.from('contractenvmetav0');
  const protocol = Buffer.from('00000000' + '0000001c' + '00000000', 'hex');
  const header = Buffer.of(0, 1 + name.length + protocol.length, name.length);
  return Buffer.concat([code, header, name, protocol]);
}

export async function deployProbe(chain: Chain, source: Keypair): Promise<Contract> {
  return deploy(chain, source, await upload(chain, source, assemble('probe.wat')));
}

/** `publicKey` is an uncompressed secp256r1 point. */
export async function deployAccount(chain: Chain, source: Keypair, publicKey: Uint8Array): Promise<Contract> {
  return deploy(chain, source, await upload(chain, source, assemble('account.wat')), [xdr.ScVal.scvBytes(publicKey)]);
}

export function uploadDots(chain: Chain, source: Keypair): Promise<Uint8Array> {
  return upload(chain, source, readFileSync(DOTS_WASM));
}

/** A square match with no clock. */
export function deployMatch(
  chain: Chain,
  wasmHash: Uint8Array,
  dots: number,
  [one, two]: [Keypair, Keypair],
): Promise<Contract> {
  const none = xdr.ScVal.scvVoid();
  const terms = [u32(dots), address(one), address(two), xdr.ScVal.scvString('match-1'), none, none, none];
  return deploy(chain, one, wasmHash, terms);
}

export function play(match: Contract, player: Keypair, edge: Edge): xdr.Operation {
  return match.call('play', address(player), ...edge.map((dot) => xdr.ScVal.scvVec(dot.map(u32))));
}

/** Every edge of a square board: the horizontal ones, which close nothing, and then the vertical. */
export function allEdges(dots: number): Edge[] {
  const horizontal: Edge[] = [];
  const vertical: Edge[] = [];
  for (let line = 0; line < dots; line++) {
    for (let step = 0; step < dots - 1; step++) {
      horizontal.push([
        [step, line],
        [step + 1, line],
      ]);
      vertical.push([
        [line, step],
        [line, step + 1],
      ]);
    }
  }
  return [...horizontal, ...vertical];
}
