// Where the checkout is, and what `make` builds in it. Each variable points the tests at another build.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const CLIENT_DIR = join(ROOT, 'web/client');
export const BUILT_SITE = process.env.DOTS_SITE ?? join(ROOT, 'web/app/dist');
export const DEVNET_BINARY = process.env.DOTS_DEVNET ?? join(ROOT, 'target/debug/dots-devnet');
export const PLUGIN_BINARY = process.env.DOTS_PLUGIN ?? join(ROOT, 'target/debug/stellar-dots');
export const WASM_DIR = process.env.DOTS_WASM_DIR ?? join(ROOT, 'target/wasm32v1-none/release');

/** The built file of a contract, such as `connect-four`. */
export function wasmPath(contract: string): string {
  return join(WASM_DIR, `${contract.replaceAll('-', '_')}.wasm`);
}

/** The first release's file of a contract, from before there were channels. */
export function firstWasmPath(contract: string): string {
  return join(ROOT, 'tests/contracts/samples', `${contract.replaceAll('-', '_')}-v1.wasm`);
}

/** The second release's file of a contract, from before the answer window. Only two games changed in it. */
export function secondWasmPath(contract: string): string {
  const first = firstWasmPath(contract);
  return /(^dots|four)$/.test(contract) ? first.replace(/v1\.wasm$/, 'v2.wasm') : first;
}

/** A text file, by its path from the top of the checkout. */
export function readSource(path: string): string {
  return readFileSync(join(ROOT, path), 'utf8');
}
