// The store of the client's outbox. It keeps each signed transaction inside the journal's entry that it is for.

import type { OutboxEntry, OutboxStore } from 'dots-and-boxes-client';
import { exclusively } from 'dots-and-boxes-client/browser-store';

import type { Entry } from '../../store/journal-entry.ts';
import { changeEntry, deleteEntry, readEntry, readJournal } from '../../store/journal.ts';

export const UNRECORDED = 'This browser will not keep a record of what is paid for, so nothing was sent.';

const holderOf = async (id: string): Promise<Entry | undefined> =>
  (await readJournal()).find(({ transactions }) => transactions.some((each) => each.id === id));

const others = ({ transactions }: Entry, id: string): OutboxEntry[] => transactions.filter((each) => each.id !== id);

export const outboxStore: OutboxStore = {
  list: async () => (await readJournal()).flatMap(({ transactions }) => transactions),
  async put(transaction) {
    const { id, part, named, fate } = transaction;
    const step: Entry = { version: 1, id, kind: 'step', transactions: [] };
    const holder = (await holderOf(id)) ?? (named ? await readEntry(part?.of ?? id) : step);
    // A frozen tab can lose its lease, and another may since have told the player that this was never sent.
    const ended = new Error('Another tab has ended this action.');
    if (holder === undefined) throw ended;
    await changeEntry(holder, (entry) => {
      if (entry.outcome && fate === undefined) throw ended;
      return { ...entry, transactions: [...others(entry, id), transaction] };
    });
  },
  async delete(id) {
    const holder = await holderOf(id);
    if (holder?.kind === 'step') await deleteEntry(id);
    else if (holder) await changeEntry(holder, (entry) => ({ ...entry, transactions: others(entry, id) }));
  },
  exclusively,
};
