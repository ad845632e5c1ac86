// Moves on chain that no tab has begun to send. Such a draft becomes an entry of the journal before it is signed.
//
// Drafts are in localStorage because only that is written at once: a page that is closing cannot wait for IndexedDB.
// A draft is never rewritten. A longer one takes its place under a new id, so no tab can undo another's move.

import type { Move } from 'dots-and-boxes-client/engine';
import * as v from 'valibot';

import { CONTRACT, WHOLE } from './schemas.ts';
import { slots } from './slot.ts';

/** Moves that the player has made and the match has not yet taken. */
export const RUN = v.object({
  /** The position that they were made on: its revision, and how many moves it had. */
  revision: WHOLE,
  after: WHOLE,
  /** The engine judges them when the run is taken up again. */
  moves: v.custom<readonly Move[]>(Array.isArray),
});

export const SAVED_RUN = v.object({
  id: v.string(),
  match: CONTRACT,
  /** The tab that made it, and when, in Unix milliseconds. */
  tab: v.string(),
  madeAt: v.number(),
  /** Captures wait for the end of the turn, but no longer than this. 0 for moves that go at once. */
  heldUntil: v.number(),
  run: RUN,
});

export type Run = v.InferOutput<typeof RUN>;
export type SavedRun = v.InferOutput<typeof SAVED_RUN>;

export const draftRuns = slots('run', SAVED_RUN);
