// What the journal holds of one thing that the player pays for. samples/browser-journal-v1.json has one of each kind.

import type { OutboxEntry } from 'dots-and-boxes-client';
import * as v from 'valibot';

import { GUEST } from './matches.ts';
import { SAVED_RUN } from './runs.ts';

/** What the app does once an action has applied. chain/outbox/follow-ups.ts carries it out. */
const FOLLOW_UP = v.object({
  type: v.picklist(['match', 'challenge', 'cancel', 'top-up', 'payout', 'score', 'none']),
  /** For the tile on the home page. */
  title: v.optional(v.string()),
  guest: v.optional(GUEST),
  botLevel: v.optional(v.string()),
  challenge: v.optional(v.string()),
  token: v.optional(v.object({ address: v.string(), symbol: v.string(), decimals: v.number() })),
  /** For a payout whose steps can be taken up again. */
  collect: v.optional(v.object({ arena: v.string(), player: v.string() })),
});

const OUTCOME = v.object({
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
});

const COMMON = {
  version: v.literal(1),
  id: v.string(),
  /** The signed bytes, as the client's outbox records them. The client checks the rest of each. */
  transactions: v.array(v.custom<OutboxEntry>((stored) => v.is(v.object({ id: v.string() }), stored))),
  /** Missing until its fate is proved. */
  outcome: v.optional(OUTCOME),
};

/** Anything but a move, such as a challenge or a payout. */
const ACTION = v.object({
  ...COMMON,
  kind: v.literal('action'),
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
  followUp: FOLLOW_UP,
});

/** The moves of one turn. */
const RUN = v.object({ ...COMMON, ...SAVED_RUN.entries, kind: v.literal('run') });

/** A transaction that the client sends with no id of the app's, such as a restoration. Nobody awaits news of it. */
const STEP = v.object({ ...COMMON, kind: v.literal('step') });

const ENTRY = v.variant('kind', [ACTION, RUN, STEP]);

export type Entry = v.InferOutput<typeof ENTRY>;
export type Action = v.InferOutput<typeof ACTION>;
export type Outcome = v.InferOutput<typeof OUTCOME>;
export type Verdict = Omit<Outcome, 'at' | 'seen'>;

export const isEntry = (stored: unknown): stored is Entry => v.is(ENTRY, stored);
