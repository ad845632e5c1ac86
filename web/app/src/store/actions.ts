// The outbox's paid actions, other than moves, and what became of each. They are in IndexedDB, where a write is
// visible to the next tab that is granted a lock.

import { database } from 'dots-and-boxes-client/browser-store';
import { del, set, values } from 'idb-keyval';
import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { GUEST } from './matches.ts';

const CHANNEL = 'dots-and-boxes:actions';

const COLLECTING = v.object({ arena: v.string(), player: v.string() });

const ACTION = v.object({
  version: v.literal(1),
  id: v.string(),
  /** The network's passphrase. */
  network: v.string(),
  /** The tab in which the player decided on it. */
  tab: v.string(),
  /** Begins a sentence, as in `Your challenge (Dots 6×6 · 5 XLM)`. */
  name: v.string(),
  /** Of the actions with one topic, only one is under way at a time. */
  topic: v.string(),
  /** The same terms, asked for again in the same tab, are the same action. */
  terms: v.string(),
  /** What has to follow it. */
  sequel: v.object({
    type: v.picklist(['match', 'challenge', 'cancel', 'top-up', 'payout', 'score', 'none']),
    /** For the tile on the home page. */
    title: v.optional(v.string()),
    guest: v.optional(GUEST),
    botLevel: v.optional(v.string()),
    challenge: v.optional(v.string()),
    token: v.optional(v.object({ address: v.string(), symbol: v.string(), decimals: v.number() })),
    /** For a payout whose steps can be taken up again. */
    collect: v.optional(COLLECTING),
  }),
  /** Missing until its fate is proved. */
  outcome: v.optional(
    v.object({
      applied: v.boolean(),
      /** Nobody can tell whether it applied. */
      inDoubt: v.optional(v.boolean()),
      text: v.string(),
      /** The page of what it made. */
      route: v.optional(v.string()),
      /** In Unix milliseconds. */
      at: v.number(),
      /** Whether the player has been told. */
      seen: v.boolean(),
    }),
  ),
});

export type Action = v.InferOutput<typeof ACTION>;
export type Collecting = v.InferOutput<typeof COLLECTING>;
export type Outcome = NonNullable<Action['outcome']>;

export const isAction = (stored: unknown): stored is Action => v.is(ACTION, stored);

/** As last read. Whoever decides something under a lock reads afresh. */
export const actions = cell<readonly Action[]>([]);

const table = database('actions');
let channel: BroadcastChannel | undefined;

/** One that cannot be read, such as a later version's, is left where it is. */
export async function readActions(): Promise<readonly Action[]> {
  const read = (await values(table)).filter(isAction);
  actions.set(read);
  return read;
}

async function announce(): Promise<void> {
  channel?.postMessage(null);
  await readActions();
}

export const putAction = (action: Action): Promise<void> => set(action.id, action, table).then(announce);

export const deleteAction = (id: string): Promise<void> => del(id, table).then(announce);

export async function markSeen({ outcome, ...action }: Action): Promise<void> {
  if (outcome?.seen === false) await putAction({ ...action, outcome: { ...outcome, at: Date.now(), seen: true } });
}

/** Keeps `actions` up to date with other tabs. A browser that refuses IndexedDB has none. */
export function followActions(): void {
  const read = (): void => void readActions().catch(() => undefined);
  channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = read;
  read();
}
