// A table in a page: one IndexedDB database.

import { del, get, values } from 'idb-keyval';

import { database, exclusively, putExclusively } from './browser.ts';
import { LAYOUT, type Table } from './table.ts';

/** Rejects where the browser refuses IndexedDB. */
export async function openDatabaseTable<Value>(passphrase: string, table: string): Promise<Table<Value>> {
  const kept = database(`${LAYOUT}:${table}:${passphrase}`);
  await get('', kept);
  return {
    get: (name) => get<Value>(name, kept),
    values: () => values<Value>(kept),
    put: (name, value) => putExclusively(name, value, kept),
    delete: (name) => del(name, kept),
    exclusively: (name, task) => exclusively(`${LAYOUT}:${passphrase}:${name}`, task),
  };
}
