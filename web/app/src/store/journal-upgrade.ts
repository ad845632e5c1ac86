// Earlier releases kept an action and its transaction in two databases, under one id. Here they are read as entries of
// the journal, which takes an entry over when it first changes it.
//
// They are not all moved at the start, because a tab of such a release may still be open. A copy made while that tab
// waits for a signature would lack the transaction, and so pass for an action that was never sent.

import { database } from 'dots-and-boxes-client/browser-store';
import { del, get, set, values } from 'idb-keyval';

import { isEntry, type Entry, type Outcome } from './journal-entry.ts';

type Stored = { id?: unknown; sequel?: unknown } | null;

const oldActions = database('actions');
const oldTransactions = database('transactions');

/** A transaction that has no action is a step. So is a move's, which is then found by its contract. */
export function upgrade(actions: readonly Stored[], transactions: readonly Stored[]): Entry[] {
  const upgraded = actions.map((action) => {
    const { sequel: followUp, ...rest } = action ?? {};
    return { ...rest, kind: 'action', followUp, transactions: transactions.filter((each) => each?.id === rest.id) };
  });
  const steps = transactions
    .filter((each) => !actions.some((action) => action?.id === each?.id))
    .map((each) => ({ version: 1, id: each?.id, kind: 'step', transactions: [each] }));
  return [...upgraded, ...steps].flatMap((entry) => (isEntry(entry) ? [entry] : []));
}

export const oldEntries = async (): Promise<Entry[]> =>
  upgrade(...(await Promise.all([values<Stored>(oldActions), values<Stored>(oldTransactions)])));

/** An old tab that sees the outcome neither sends the action after all, nor lets the player pay for it again. */
export async function tellOldTabs(id: string, outcome: Outcome): Promise<void> {
  const action = await get<object>(id, oldActions);
  if (action) await set(id, { ...action, outcome }, oldActions);
}

export async function deleteOldEntry(id: string): Promise<void> {
  for (const table of [oldTransactions, oldActions]) if (await get(id, table)) await del(id, table);
}
