// The outbox's moves. They are in localStorage, which is written at once, so a tap just before a reload counts.
// A saved run is never rewritten: a longer one takes its place under a new id, so no tab can undo another's move.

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

const SAVED_RUN = v.object({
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

export const runSlots = slots('run', SAVED_RUN);

/** Oldest first. */
export const savedRuns = (): SavedRun[] => runSlots.all().sort((one, other) => one.madeAt - other.madeAt);
