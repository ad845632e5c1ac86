// The matches played in this browser, and the challenges posted from it.

import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { clockSlots } from './clocks.ts';
import { CHALLENGE, CONTRACT, ifReadable, SECRET } from './schemas.ts';
import { slots } from './slot.ts';

export const MAX_SAVED_MATCHES = 40;

/** On a test network the second seat can be a throwaway key, for a bot or for whoever gets the invite link. */
export const GUEST = v.object({ secret: SECRET, holder: v.picklist(['friend', 'bot', 'me']) });

export const isChallenge = (id: string): boolean => v.is(CHALLENGE, id);

export const MATCH = v.pipe(
  v.object({
    /** A random name for a local match; the contract's address for one on chain; a challenge's own id. */
    id: v.string(),
    /** In Unix milliseconds. */
    savedAt: v.fallback(v.number(), 0),
    title: v.fallback(v.string(), ''),
    summary: v.fallback(v.string(), ''),
    over: v.fallback(v.boolean(), false),
    /** The engine's own save of a local match. */
    local: ifReadable(v.string()),
    /** The level of the bot in the second seat. */
    botLevel: ifReadable(v.string()),
    guest: ifReadable(GUEST),
  }),
  v.check(({ id, local }) => (local === undefined ? v.is(CONTRACT, id) || isChallenge(id) : /^\w{1,32}$/.test(id))),
);

export type Guest = v.InferOutput<typeof GUEST>;
export type SavedMatch = v.InferOutput<typeof MATCH>;

export const matchSlots = slots('match', MATCH);

/** The title of the unfinished match that last had to make room, until the player has been told. */
export const droppedMatch = cell<string | undefined>(undefined);

/** Newest first. */
export const savedMatches = (): SavedMatch[] => matchSlots.all().sort((one, other) => other.savedAt - one.savedAt);

export const savedMatch = (id: string): SavedMatch | undefined => matchSlots.at(id).read();

export function forgetMatch(id: string): void {
  matchSlots.at(id).remove();
  clockSlots.at(id).remove();
}

/** A finished match makes room first, then a local one: a match on chain may hold the only key to a seat. */
function makeRoom(): void {
  const matches = savedMatches();
  const least =
    matches.findLast(({ over }) => over) ?? matches.findLast(({ local }) => local !== undefined) ?? matches.at(-1);
  if (least === undefined || matches.length < MAX_SAVED_MATCHES) return;
  forgetMatch(least.id);
  if (!least.over) droppedMatch.set(least.title);
}

let savedAt = 0;

/** Adds or changes a match. False when the browser refuses to store it. */
export function saveMatch(id: string, change: Partial<SavedMatch>): boolean {
  const before = savedMatch(id);
  if (before === undefined) makeRoom();
  savedAt = Math.max(Date.now(), savedAt + 1);
  return matchSlots.at(id).write({ id, title: '', summary: '', over: false, ...before, ...change, savedAt });
}
