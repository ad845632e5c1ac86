// Connect Four's opening book, which is fetched only on request.

import { ClientError } from './errors.ts';
import { loadEngine } from './load.ts';
import { searches } from './modules.ts';
import { askWasm, fetchable } from './wasm.ts';

let loading: Promise<void> | undefined;
let loaded: Uint8Array | undefined;

/** The book's bytes, once `loadBook` is done. */
export const loadedBook = (): Uint8Array | undefined => loaded;

async function bytesOf(given?: URL | string | Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const source = await fetchable(given ?? (await import('dots-and-boxes-client/wasm-source/book')).default());
  if (source instanceof Uint8Array) return source;
  const response = await fetch(source as URL | string);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Loads Connect Four's opening book of 1.8 MB, once. With it the `perfect` bot, hints, the solver and reviews are
 * exact from the first move. Give `source` only if your bundler does not carry `book.bin` along. A load that failed
 * can be tried again.
 */
export function loadBook(source?: URL | string | Uint8Array<ArrayBuffer>): Promise<void> {
  loading ??= Promise.all([bytesOf(source), loadEngine()])
    .then(([bytes]) => {
      askWasm(searches().provide_book, bytes);
      loaded = bytes;
    })
    .catch((cause: unknown) => {
      loading = undefined;
      throw new ClientError('no-engine', 'The opening book could not be loaded.', { cause });
    });
  return loading;
}
