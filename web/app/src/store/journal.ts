// The one record of what this browser pays for. An entry goes through these stages, each of them one atomic write:
//
//   1. `addEntry`     what the player wants and what must follow, before anything is signed
//   2. `changeEntry`  the signed bytes, before they are sent (see chain/outbox/transactions.ts)
//   3. `conclude`     the outcome, which takes the place of the bytes once their fate is proved
//   4. `markSeen`     that the player has been told; a later `conclude` then clears the entry away
//
// It is in IndexedDB, where a write is visible to the next tab that is granted a lock.

import { database } from 'dots-and-boxes-client/browser-store';
import { del, update, values } from 'idb-keyval';

import { cell } from '../base/cell.ts';
import { isEntry, type Action, type Entry, type Outcome, type Verdict } from './journal-entry.ts';
import { deleteOldEntry, oldEntries, tellOldTabs } from './journal-upgrade.ts';
import { draftRuns, type SavedRun } from './runs.ts';
import { noteSlotChange } from './slot.ts';
import { noteUnreadable } from './unreadable.ts';

/** Tabs of earlier releases use this name too. */
const CHANNEL = 'dots-and-boxes:actions';
/** Long enough for every tab that waits on an entry to read its outcome. */
const KEEP_SEEN_MILLISECONDS = 60_000;

/** As last read. Whoever decides something under a lock reads afresh. */
export const journal = cell<readonly Entry[]>([]);

const table = database('journal');
let channel: BroadcastChannel | undefined;

/** An entry that cannot be read, such as a later version's, is left where it is. */
export async function readJournal(): Promise<readonly Entry[]> {
  const [stored, old] = await Promise.all([values(table), oldEntries()]);
  const own = stored.filter(isEntry);
  const others = stored.filter((each) => !own.includes(each as Entry));
  if (others.length > 0) noteUnreadable('dots-and-boxes:journal', JSON.stringify(others));
  const entries = [...own, ...old.filter(({ id }) => !own.some((entry) => entry.id === id))];
  if (JSON.stringify(entries) !== JSON.stringify(journal.get())) journal.set(entries);
  return entries;
}

export const readEntry = async (id: string): Promise<Entry | undefined> =>
  (await readJournal()).find((entry) => entry.id === id);

/** A failure must not pass for that of the write before it. Whoever next depends on a read reports it. */
const refresh = (): Promise<unknown> => readJournal().catch(() => undefined);

async function announce(): Promise<void> {
  channel?.postMessage(null);
  await refresh();
}

/** No other write comes between what `change` is given and what it gives. `initial` stands in for a missing entry. */
export async function changeEntry(initial: Entry, change: (entry: Entry) => Entry): Promise<void> {
  const changed = (stored: unknown = initial): Entry => {
    if (!isEntry(stored)) throw new Error('A later version of the app has recorded this.');
    return change(stored);
  };
  await update<unknown>(initial.id, changed, table);
  await announce();
}

/** An entry that is there already stays as it is. */
export const addEntry = (entry: Entry): Promise<void> => changeEntry(entry, (stored) => stored);

export async function deleteEntry(id: string): Promise<void> {
  await deleteOldEntry(id);
  await del(id, table);
  await announce();
}

async function setOutcome(entry: Entry, outcome: Outcome): Promise<void> {
  await tellOldTabs(entry.id, outcome);
  await changeEntry(entry, (stored) => ({
    ...stored,
    outcome,
    transactions: stored.transactions.filter(({ fate }) => fate === undefined),
  }));
}

/** A transaction whose fate is not proved is never forgotten, whatever the player was told. */
const isSpent = ({ outcome, transactions }: Entry): boolean =>
  outcome?.seen === true &&
  Date.now() - outcome.at > KEEP_SEEN_MILLISECONDS &&
  transactions.every(({ fate }) => fate !== undefined);

export async function conclude(entry: Entry, verdict: Verdict, seen: boolean): Promise<void> {
  await setOutcome(entry, { ...verdict, at: Date.now(), seen });
  for (const { id } of journal.get().filter(isSpent)) await deleteEntry(id);
}

export async function markSeen(entry: Entry): Promise<void> {
  if (entry.outcome?.seen === false) await setOutcome(entry, { ...entry.outcome, at: Date.now(), seen: true });
}

/** Moves that their match has yet to take, oldest first: those in the journal, and drafts on their way into it. */
export function pendingRuns(): SavedRun[] {
  const recorded = journal.get().flatMap((entry) => (entry.kind === 'run' && !entry.outcome ? [entry] : []));
  const drafts = draftRuns.all().filter(({ id }) => !recorded.some((entry) => entry.id === id));
  return [...recorded, ...drafts].sort((one, other) => one.madeAt - other.madeAt);
}

export const pendingActions = (): Action[] =>
  journal.get().flatMap((entry) => (entry.kind === 'action' && !entry.outcome ? [entry] : []));

/** Keeps `journal` up to date with other tabs. A browser that refuses IndexedDB has an empty one. */
export function followJournal(): void {
  channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = refresh;
  // Whoever shows pending moves then has one thing to watch, for drafts and entries alike.
  journal.watch(noteSlotChange);
  void refresh();
}
