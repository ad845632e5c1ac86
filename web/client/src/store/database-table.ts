// A table in a page: one IndexedDB database.

import { del, entries, get } from 'idb-keyval';

import { database, exclusively, putExclusively } from './browser.ts';
import { LAYOUT, type Table } from './table.ts';

/** Rejects where the browser refuses IndexedDB. */
export async function openDatabaseTable<Value>(
  passphrase: string,
  table: string,
  isValue: (read: unknown) => read is Value,
): Promise<Table<Value>> {
  const kept = database(`${LAYOUT}:${table}:${passphrase}`);
  await get('', kept);
  const reported = new Set<string>();
  const damaged = (name: string): string => `The record ${name} of ${table} cannot be read, and is left as it is.`;

  async function read(name: string): Promise<Value | undefined> {
    const value: unknown = await get(name, kept);
    if (value === undefined || isValue(value)) return value;
    throw new Error(damaged(name));
  }

  function readOrReport([name, value]: [string, unknown]): Value[] {
    if (isValue(value)) return [value];
    if (!reported.has(name)) console.warn(damaged(name));
    reported.add(name);
    return [];
  }

  // A record that cannot be read may tell of a payment or hold a key, so it is neither replaced nor removed.
  return {
    get: read,
    values: async () => (await entries<string, unknown>(kept)).flatMap(readOrReport),
    put: (name, value) => read(name).then(() => putExclusively(name, value, kept)),
    delete: (name) => read(name).then(() => del(name, kept)),
    exclusively: (name, task) => exclusively(`${LAYOUT}:${passphrase}:${name}`, task),
  };
}
