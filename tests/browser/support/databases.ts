// The app's IndexedDB databases, as a page of its origin sees them.

import type { Page } from 'playwright-core';

/** Puts the values under their keys and deletes those that are null. Gives all that the database then holds. */
export function useDatabase<Value>(page: Page, name: string, changes: Record<string, unknown> = {}): Promise<Value[]> {
  async function use([database, given]: readonly [string, Record<string, unknown>]): Promise<Value[]> {
    const opening = indexedDB.open(`dots-and-boxes:${database}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore('values');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('values', 'readwrite');
    const store = transaction.objectStore('values');
    for (const [key, value] of Object.entries(given)) {
      if (value === null) store.delete(key);
      else store.put(value, key);
    }
    const all = store.getAll();
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    opening.result.close();
    return all.result as Value[];
  }
  return page.evaluate(use, [name, changes] as const);
}

export interface JournalEntry {
  id: string;
  kind: string;
  transactions: unknown[];
  outcome?: { applied: boolean; seen: boolean; at: number };
}

export const journalOf = (page: Page): Promise<JournalEntry[]> => useDatabase(page, 'journal');
