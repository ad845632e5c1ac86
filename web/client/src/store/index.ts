// The stores that a client has when it is given none: files under Node, and IndexedDB in a page.

import type { ChannelStore } from '../channel/api.ts';
import type { OutboxEntry, OutboxStore } from '../outbox/api.ts';
import { openDatabaseTable } from './database-table.ts';
import { FileTable } from './file-table.ts';
import { fileNameOf, stateFolder, warn } from './node.ts';
import type { Table } from './table.ts';

export interface LastingStores {
  readonly outbox: OutboxStore;
  readonly channels: ChannelStore;
}

/** By the place, network and table. Those who share a store queue by the object, so there must be only one. */
const opened = new Map<string, Promise<unknown>>();

/** A bundler may give a page a `process`, but not this function. */
const isNode = (): boolean => typeof process !== 'undefined' && 'getBuiltinModule' in process;

export const isText = (read: unknown): read is string => typeof read === 'string';
/** The outbox checks the version, since it must know of an id that a later version has used. */
const isEntry = (read: unknown): read is OutboxEntry => isText((read as { id?: unknown } | null)?.id);

function once<Store>(key: unknown[], open: () => Promise<Store>): Promise<Store> {
  const name = JSON.stringify([isNode() && stateFolder(), ...key]);
  const store =
    (opened.get(name) as Promise<Store> | undefined) ??
    open().catch((error: unknown) => {
      opened.delete(name);
      throw error;
    });
  opened.set(name, store);
  return store;
}

/** One network's table of this kind, or one owner's there. Rejects where nothing lasting can be had. */
export async function lastingTable<Value>(
  passphrase: string,
  kind: string,
  owner: string | undefined,
  isValue: (read: unknown) => read is Value,
): Promise<Table<Value>> {
  if (!isNode()) return openDatabaseTable(passphrase, owner === undefined ? kind : `${kind}-${owner}`, isValue);
  return new FileTable(stateFolder(), passphrase, owner === undefined ? kind : `${kind}-${fileNameOf(owner)}`, isValue);
}

async function openOutbox(passphrase: string, owner: string | undefined): Promise<OutboxStore> {
  const table = await lastingTable(passphrase, 'outbox', owner, isEntry);
  return {
    list: () => table.values(),
    put: (entry) => table.put(entry.id, entry),
    delete: (id) => table.delete(id),
    exclusively: (name, task) => table.exclusively(name, task),
  };
}

/** Where nothing lasting can be had, it warns of the reason and gives nothing. */
async function orWarn<Store>(open: () => Promise<Store>): Promise<Store | undefined> {
  try {
    return await open();
  } catch (error) {
    (isNode() ? warn : console.warn)(
      'Nothing can be stored here, so what is pending will not survive a restart.',
      error,
    );
    return undefined;
  }
}

const openChannels = (passphrase: string): Promise<ChannelStore> =>
  once([passphrase, 'channels'], () => lastingTable(passphrase, 'channels', undefined, isText));

/**
 * The outbox is the owner's alone, so that two accounts' ids never meet. The channels are the network's. Equal
 * arguments give the same stores.
 */
export function lastingStores(passphrase: string, owner: string | undefined): Promise<LastingStores | undefined> {
  return orWarn(async () => ({
    outbox: await once([passphrase, 'outbox', owner], () => openOutbox(passphrase, owner)),
    channels: await openChannels(passphrase),
  }));
}

/** Casual games belong to no network. */
export const lastingCasualStore = (): Promise<ChannelStore | undefined> => orWarn(() => openChannels('casual'));
