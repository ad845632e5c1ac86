// The matches played in this browser, and the challenges posted from it.

import * as v from 'valibot';

import { clockSlots } from './clocks.ts';
import { CHALLENGE, CONTRACT, ifReadable, SECRET, WHOLE } from './schemas.ts';
import { slots } from './slot.ts';
import { SEAT, SUMMARY } from './summary.ts';

/** Beyond this the player chooses which goes. A match on chain is paid for, so it is always kept. */
export const MAX_UNFINISHED_LOCAL = 40;
export const MAX_FINISHED = 200;

/** On a test network the second seat can be a throwaway key, for a bot or for whoever gets the invite link. */
export const GUEST = v.object({ secret: SECRET, holder: v.picklist(['friend', 'bot', 'me']) });

/** How far an instant match had come when it was last before the player's eyes. */
const SEEN = v.object({ firstSeat: SEAT, moves: WHOLE, isOnChain: v.boolean(), isOver: v.boolean() });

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
    /** A match on chain, as it was last seen here, and the seat that was held. */
    state: ifReadable(SUMMARY),
    seat: ifReadable(SEAT),
    seen: ifReadable(SEEN),
    /** Whether the link for the opponent has been copied or sent. */
    isShared: ifReadable(v.boolean()),
  }),
  v.check(({ id, local }) => (local === undefined ? v.is(CONTRACT, id) || isChallenge(id) : /^\w{1,32}$/.test(id))),
);

export type Guest = v.InferOutput<typeof GUEST>;
export type Seen = v.InferOutput<typeof SEEN>;
export type SavedMatch = v.InferOutput<typeof MATCH>;

export const matchSlots = slots('match', MATCH);

/** Newest first. */
export const savedMatches = (): SavedMatch[] => matchSlots.all().sort((one, other) => other.savedAt - one.savedAt);

export const savedMatch = (id: string): SavedMatch | undefined => matchSlots.at(id).read();

export function forgetMatch(id: string): void {
  matchSlots.at(id).remove();
  clockSlots.at(id).remove();
}

/** Newest first. */
export const unfinishedLocalMatches = (): SavedMatch[] =>
  savedMatches().filter(({ local, over }) => local !== undefined && !over);

/** Only a finished match ever goes by itself. */
function trimHistory(): void {
  for (const { id } of savedMatches()
    .filter(({ over }) => over)
    .slice(MAX_FINISHED))
    forgetMatch(id);
}

let savedAt = 0;

/** Adds or changes a match. False when the browser refuses to store it. */
export function saveMatch(id: string, change: Partial<SavedMatch>): boolean {
  const before = savedMatch(id);
  savedAt = Math.max(Date.now(), savedAt + 1);
  const after = { id, title: '', summary: '', over: false, ...before, ...change, savedAt };
  const isStored = matchSlots.at(id).write(after);
  if (after.over && !before?.over) trimHistory();
  return isStored;
}
