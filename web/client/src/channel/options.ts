// Checks the options of instant play. The rest of it is loaded only for a match that uses it.

import { badInput, checkOptions, checkStore } from '../engine/input.ts';
import type { WasmSource } from '../engine/wasm.ts';
import { checkRelays } from '../relay/urls.ts';
import { lastingStores } from '../store/index.ts';
import type { ChannelStore, InstantMode, InstantOptions } from './api.ts';
import { memoryStore } from './store.ts';

export interface SeatStore {
  readonly store: ChannelStore;
  /** False for memory that nobody asked for. */
  readonly isFitForStakes: boolean;
}

export interface InstantSetup {
  readonly relays: readonly string[];
  /** Opened when it is first needed, and then always the same. */
  seatStore(): Promise<SeatStore>;
  readonly wasm: WasmSource | undefined;
  readonly mode: InstantMode;
}

export function instantModeOf(
  { relays, mode: usual }: Pick<InstantSetup, 'relays' | 'mode'>,
  given: unknown,
): InstantMode {
  const mode = given ?? usual;
  if (typeof mode !== 'boolean' && mode !== 'on-request') throw badInput('"instant" is true, false or "on-request".');
  if (mode === true && relays.length === 0) throw badInput('Instant play needs "relays" in the client\'s options.');
  return mode;
}

export function instantSetupOf(options: InstantOptions, passphrase: string, owner: string | undefined): InstantSetup {
  checkOptions(options, 'The options', ['relays', 'instant', 'channelStore', 'channelWasm']);
  const { channelStore: given, channelWasm: wasm } = options;
  checkStore(given, 'channelStore', ['get', 'put', 'delete']);
  const relays = checkRelays(options.relays ?? []);

  async function openStore(): Promise<SeatStore> {
    const store = given ?? (await lastingStores(passphrase, owner))?.channels;
    return { store: typeof store === 'object' ? store : memoryStore(), isFitForStakes: store !== undefined };
  }
  let opened: Promise<SeatStore> | undefined;
  const mode = instantModeOf({ relays, mode: relays.length > 0 }, options.instant);
  return { relays, wasm, mode, seatStore: () => (opened ??= openStore()) };
}
