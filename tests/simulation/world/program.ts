// The built client as one function, so that each simulated process gets modules and Wasm instances of its own.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';

import * as sdk from '@stellar/stellar-sdk';
import * as sdkContract from '@stellar/stellar-sdk/contract';
import type * as Client from 'dots-and-boxes-client';
import type * as Arena from 'dots-and-boxes-client/arena';
import type * as Live from 'dots-and-boxes-client/live';
import type * as Rated from 'dots-and-boxes-client/rated';
import type * as Watchtower from 'dots-and-boxes-client/watchtower';
import * as nostr from 'nostr-tools/wasm';
import { initNostrWasm } from 'nostr-wasm';
import { rolldown } from 'rolldown';

import { CLIENT_DIR } from '../../support/paths.ts';
import { DIST, type Edit, edited } from './edits.ts';

export type Library = typeof Client & typeof Arena & typeof Live & typeof Rated & typeof Watchtower;
/** Loads the client afresh. It takes `host` for Node's `process`. */
export type Program = (host: object) => Library;

const ENTRIES = ['index.js', 'arena/index.js', 'live/index.js', 'rated/index.js', 'watchtower/index.js'];
const WASM_SOURCE = 'dots-and-boxes-client/wasm-source/';
/** Nostr's signatures come from libsecp256k1, which is many times quicker than the client's JavaScript. */
const SHARED: Record<string, unknown> = {
  '@stellar/stellar-sdk': sdk,
  '@stellar/stellar-sdk/contract': sdkContract,
  'nostr-tools/pure': nostr,
};

/** The real `instantiate` resolves in real time. */
const WASM_AT_ONCE = Object.create(WebAssembly, {
  instantiate: {
    value: (module: WebAssembly.Module, imports: WebAssembly.Imports) =>
      Promise.resolve(new WebAssembly.Instance(module, imports)),
  },
}) as object;

export async function loadProgram(edits: readonly Edit[]): Promise<Program> {
  nostr.setNostrWasm(await initNostrWasm());
  const files = edited(edits);
  files.set('entry', ENTRIES.map((entry) => `export * from ${JSON.stringify(join(DIST, entry))};`).join('\n'));
  const bundle = await rolldown({
    input: 'entry',
    logLevel: 'silent',
    external: (name) => name in SHARED || name.startsWith(WASM_SOURCE),
    plugins: [
      { name: 'edits', resolveId: (name) => (name === 'entry' ? name : null), load: (path) => files.get(path) },
    ],
  });
  const { output } = await bundle.generate({ format: 'cjs', codeSplitting: false, esModule: false });
  await bundle.close();
  const run = compileFunction(output[0].code, ['exports', 'require', 'process', 'WebAssembly'], { filename: 'client' });

  const modules = new Map<string, WebAssembly.Module>();
  function wasmModule(name: string): WebAssembly.Module {
    const module = modules.get(name) ?? new WebAssembly.Module(readFileSync(join(CLIENT_DIR, `wasm/${name}_bg.wasm`)));
    modules.set(name, module);
    return module;
  }
  const require = (name: string): unknown => SHARED[name] ?? (() => wasmModule(name.slice(WASM_SOURCE.length)));
  return (host) => {
    const library = {};
    Reflect.apply(run, undefined, [library, require, host, WASM_AT_ONCE]);
    return library as Library;
  };
}
