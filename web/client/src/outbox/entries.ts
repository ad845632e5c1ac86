// A store's entries for one network, within a limit.

import { ClientError, isKind } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { isForeign } from '../network/clock.ts';
import { toHex } from '../network/hex.ts';
import type { Rpc } from '../network/rpc.ts';
import type { Fate, Outbox, OutboxEntry, OutboxStore } from './api.ts';

export const MAX_ENTRIES = 256;
/** No action's id holds U+241F, so the ids that `identityOf` makes with it are never a caller's. */
const ID = /^[^\u241f]{1,128}$/u;

class OutboxFull extends ClientError {
  constructor() {
    super('bad-input', `The outbox holds ${MAX_ENTRIES} actions. Forget those that are done.`);
  }
}

/** Whether an action was not sent because it could not be recorded. */
export const isUnrecorded = (error: unknown): boolean => error instanceof OutboxFull || isKind(error, 'bad-save');

/** How an action's transaction is listed. A store needs a distinct id for each, but only `part` says whose it is. */
export const identityOf = (action: string, index: number): Pick<OutboxEntry, 'id' | 'part'> =>
  index === 0 ? { id: action } : { id: `${action}\u241f${index}`, part: { of: action, index } };

/** Entries that were stored before there was a `part` have it only in their id. */
function withPart(entry: OutboxEntry): OutboxEntry {
  const [, action, index] = /^(.+)\u241f(\d+)$/su.exec(entry.id) ?? [];
  return entry.part || action === undefined ? entry : { ...entry, part: { of: action, index: Number(index) } };
}

/** A store holds one entry under an id. Where another server's has it, ours gets this ending, and `part` tells its id. */
const BESIDE = /\u241f#\w+$/u;

function asListed(entry: OutboxEntry): OutboxEntry {
  const { part, ...rest } = entry;
  return part && BESIDE.test(entry.id) ? { ...rest, ...identityOf(part.of, part.index) } : withPart(entry);
}

export const freshId = (): string => toHex(crypto.getRandomValues(new Uint8Array(16)));

export function idOf(id: unknown): string {
  if (typeof id !== 'string' || !ID.test(id))
    throw badInput("An action's id is text of 1 to 128 characters, without U+241F.");
  return id;
}

/** For a step that prepares an action. Its doubt is told under the action's id, which is the one to repeat. */
export function asStepOf(id: string | undefined): (error: unknown) => never {
  return (error) => {
    if (!isKind(error, 'unconfirmed')) throw error;
    const { message, address, hash, cause } = error;
    throw new ClientError('unconfirmed', message, { address, hash, cause, id: id ?? freshId() });
  };
}

/** Whether an earlier call with this id sent something that is not proved to have failed. */
export async function mayHaveApplied(outbox: Outbox, id: string | undefined): Promise<boolean> {
  return id !== undefined && (await outbox.list()).some((entry) => entry.id === id && entry.fate?.type !== 'failed');
}

export function memoryStore(): OutboxStore {
  const entries = new Map<string, OutboxEntry>();
  return {
    list: () => [...entries.values()],
    put: (entry) => entries.set(entry.id, entry),
    delete: (id) => entries.delete(id),
  };
}

export async function stored<Result>(use: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (cause) {
    throw new ClientError('bad-save', 'The record of pending transactions cannot be read or written.', { cause });
  }
}

export class Entries {
  readonly #store: OutboxStore;
  readonly #rpc: Rpc;

  constructor(store: OutboxStore, rpc: Rpc) {
    this.#store = store;
    this.#rpc = rpc;
  }

  async all(): Promise<OutboxEntry[]> {
    return (await this.#current()).filter((entry) => this.#isOurs(entry));
  }

  /** An id that a later version or another network holds is refused, since its action may have been paid for. */
  async find(id: string): Promise<OutboxEntry | undefined> {
    const entry = (await this.#current()).find((each) => each.id === id);
    if (entry === undefined || this.#isOurs(entry)) return entry;
    throw new ClientError('bad-save', 'That action was recorded by a later version, or for another network.', { id });
  }

  /** Before anything is sent. Only a proved entry that nobody named makes room. */
  async record(entry: OutboxEntry): Promise<void> {
    const others = (await this.all()).filter(({ id }) => id !== entry.id);
    if (others.length >= MAX_ENTRIES) {
      const spare = others.find(({ named, fate }) => !named && fate !== undefined);
      if (spare === undefined) throw new OutboxFull();
      await this.#delete(spare);
    }
    await this.#put(entry);
  }

  /** Moves one player's action here from another store. It is written before it is deleted, so it is never in neither. */
  async adopt(other: OutboxStore, id: string, player: string): Promise<void> {
    const others = new Entries(other, this.#rpc);
    for (const entry of await others.parts(id)) {
      if (entry.player !== player || (await this.find(entry.id))) continue;
      await this.record(entry);
      await others.#delete(entry);
    }
  }

  /** An entry that nobody named goes once its fate is reported. */
  async conclude(entry: OutboxEntry, fate: Fate, isReported: boolean): Promise<void> {
    await (isReported && !entry.named ? this.#delete(entry) : this.#put({ ...entry, fate }));
  }

  /** The transactions of one action, in the order sent. Any id that is listed will do, though no action could take it. */
  async parts(id: string): Promise<OutboxEntry[]> {
    const parts = (await this.all()).filter((entry) => entry.id === id || entry.part?.of === id);
    if (parts.length === 0) idOf(id);
    return parts.sort((one, other) => (one.part?.index ?? 0) - (other.part?.index ?? 0));
  }

  async forget(id: string): Promise<boolean> {
    const parts = await this.parts(id);
    if (parts.some(({ fate }) => fate === undefined)) return false;
    for (const part of parts.reverse()) await this.#delete(part);
    return true;
  }

  #isOurs({ version, network }: { version: number; network: string }): boolean {
    return version === 1 && network === this.#rpc.passphrase;
  }

  /**
   * From before a test network was reset, or of another server with its passphrase. The two look alike, and the other
   * server may still need its own, so they stay in the store.
   */
  #isForeign(entry: OutboxEntry): boolean {
    return this.#isOurs(entry) && isForeign(entry, this.#rpc.oldest);
  }

  #current(): Promise<OutboxEntry[]> {
    return stored(async () => (await this.#store.list()).filter((entry) => !this.#isForeign(entry)).map(asListed));
  }

  /** The id that the store has this entry under, or else one that is free. */
  async #placeOf({ id, envelopes }: OutboxEntry): Promise<string> {
    const namesakes = (await this.#store.list()).filter((each) => asListed(each).id === id);
    const own = namesakes.find((each) => !this.#isForeign(each) || each.envelopes[0] === envelopes[0]);
    return own?.id ?? (namesakes.length === 0 ? id : `${id}\u241f#${freshId()}`);
  }

  #put(entry: OutboxEntry): Promise<unknown> {
    return stored(async () => {
      const id = await this.#placeOf(entry);
      return this.#store.put(
        id === entry.id ? entry : { ...entry, id, part: entry.part ?? { of: entry.id, index: 0 } },
      );
    });
  }

  #delete(entry: OutboxEntry): Promise<unknown> {
    return stored(async () => this.#store.delete(await this.#placeOf(entry)));
  }
}
