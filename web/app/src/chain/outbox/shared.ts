// What the tabs of a browser share on chain: the client's signed transactions, and which key is the key.

import type { OutboxEntry, OutboxStore } from 'dots-and-boxes-client';
import { database, exclusively } from 'dots-and-boxes-client/browser-store';
import { del, set, update, values } from 'idb-keyval';

import { readActions } from '../../store/actions.ts';

const [transactions, keys] = [database('transactions'), database('keys')];

export const outboxStore: OutboxStore = {
  list: () => values<OutboxEntry>(transactions),
  async put(entry) {
    // A frozen tab can lose its lease, and another may since have told the player that this was never sent.
    const isConcluded =
      entry.fate === undefined && (await readActions()).some(({ id, outcome }) => id === entry.id && outcome);
    if (isConcluded) throw new Error('Another tab has ended this action.');
    await set(entry.id, entry, transactions);
  },
  delete: (id) => del(id, transactions),
  exclusively,
};

/** The first secret that any tab proposed under this name. Two tabs that each made one would fund a key that is lost. */
export async function agreedSecret(name: string, proposed: string): Promise<string> {
  let secret = proposed;
  const agree = (old = { version: 1, secret }): typeof old => {
    ({ secret } = old);
    return old;
  };
  // Without IndexedDB nothing can be paid for, so there is nothing to lose.
  await update(name, agree, keys).catch(() => undefined);
  return secret;
}
