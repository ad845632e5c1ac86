// Loading a Wasm module in Node or a browser, and turning what it throws into errors.

import { ClientError, type ErrorKind, Refusal, type RefusalText } from './errors.ts';

export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

type Init = (options: { module_or_path: WasmSource }) => Promise<unknown>;
type Failure = ({ kind: 'refused' } & RefusalText) | { kind: Exclude<ErrorKind, 'refused'>; message: string };

const loading = new WeakMap<Init, Promise<void>>();

/** A module's load, if it is under way or done. */
export const loadingOf = (init: Init): Promise<void> | undefined => loading.get(init);

/** Runs a wasm-bindgen module's `init`, once. A load that failed can be tried again. */
export function loadWasm(init: Init, source: WasmSource): Promise<void> {
  const started = loading.get(init) ?? instantiate(init, source);
  loading.set(init, started);
  return started;
}

async function instantiate(init: Init, source: WasmSource): Promise<void> {
  try {
    await init({ module_or_path: await fetchable(source) });
  } catch (cause) {
    loading.delete(init);
    throw new ClientError('no-engine', 'The rules of the game could not be loaded.', { cause });
  }
}

/** Node's `fetch` reads no files. An import of `node:fs`, even a lazy one, would trouble bundlers. */
export function fetchable(source: WasmSource): WasmSource | Promise<WasmSource> {
  const isFile = source instanceof URL && source.protocol === 'file:';
  return isFile ? process.getBuiltinModule('node:fs/promises').readFile(source) : source;
}

/** Calls a function of the Wasm's that answers in JSON. */
export function askWasm<Args extends unknown[]>(question: (...args: Args) => string, ...args: Args): unknown {
  return JSON.parse(callWasm(() => question(...args)));
}

/** Calls into Wasm, which throws its failures as JSON text. */
export function callWasm<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof ClientError) throw thrown;
    if (typeof thrown !== 'string') throw new ClientError('no-engine', 'The engine failed.', { cause: thrown });
    const failure = JSON.parse(thrown) as Failure;
    throw failure.kind === 'refused' ? new Refusal(failure) : new ClientError(failure.kind, failure.message);
  }
}
